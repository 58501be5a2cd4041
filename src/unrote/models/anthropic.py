"""Anthropic's Messages API, through its SDK."""

import json
import os
from dataclasses import replace
from typing import Any

import anthropic
import httpx2
from anthropic.types import Message

from unrote.core.model import Access, Request, RequestFailed
from unrote.models import faults
from unrote.models.dialect import Dialect
from unrote.models.endpoint import Endpoint, base_address
from unrote.models.parts import Limits, Media, parts_of, spoken_turns
from unrote.models.served import Reply, ServedModel
from unrote.models.transport import NO_KEY, connection_fault, http_client

_HOST = "api.anthropic.com"
_DEFAULT_TOKENS = 32_000

# The SDK expects 128,000 tokens an hour, and wants a stream for whatever may take ten minutes.
_MOST_UNSTREAMED = 128_000 // 6


class AnthropicModel(ServedModel):
    provider = "anthropic"
    takes_native_video = False

    def __init__(self, name: str, access: Access) -> None:
        address = base_address(access, "ANTHROPIC_BASE_URL", f"https://{_HOST}")
        # The SDK sends these by itself. They are read here too, so that they count as secrets.
        lines = [line.split(":", 1) for line in os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines()]
        access = replace(access, headers={line[0].strip(): line[1] for line in lines if line[1:]} | access.headers)
        super().__init__(
            name,
            Endpoint(address, ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"], access),
            Dialect(limits=["max_tokens"], stop="stop_sequences"),
            needs_key=address.hostname == _HOST,
        )
        # Models with a smaller context take only 100 images, and say so themselves.
        self.limits = Limits(images=600, megabytes=32, side_of_many=(20, 2000)) if address.hostname == _HOST else None

    def _connect(self) -> None:
        endpoint = self.endpoint
        is_token = endpoint.key_variable == "ANTHROPIC_AUTH_TOKEN"
        # The SDK insists on a key, and would send the stand-in beside one that came in a header.
        unsent = {} if endpoint.key or "authorization" in endpoint.headers else {"Authorization": anthropic.omit}
        self._client = anthropic.AsyncAnthropic(
            api_key=None if is_token else endpoint.key or NO_KEY,
            auth_token=endpoint.key if is_token else None,
            base_url=endpoint.url,
            default_headers=endpoint.headers | unsent if endpoint.has_credentials else endpoint.headers,  # type: ignore[arg-type]
            default_query=endpoint.query,
            timeout=None,
            max_retries=0,
            http_client=http_client(endpoint),
        )

    async def aclose(self) -> None:
        await self._client.close()

    def _default_limit(self, request: Request) -> int:
        """The API demands a limit, and one above any budget for thinking."""
        match request.settings.param:
            case {"thinking": {"budget_tokens": int(budget)}}:
                return _DEFAULT_TOKENS + budget
        return _DEFAULT_TOKENS

    def _path(self, request: Request) -> str:
        return "v1/messages"

    def _body(self, request: Request, settings: dict[str, Any]) -> dict[str, Any]:
        turns = [
            {"role": each.role, "content": list(map(_block, parts_of(each, request))) if each.video else each.content}
            for each in spoken_turns(request)
        ]
        body = {"model": self.name, "messages": turns, **settings}
        if system := [message.content for message in request.messages if message.role == "system"]:
            body["system"] = "\n\n".join(system)
        if settings["max_tokens"] > _MOST_UNSTREAMED:
            body["stream"] = True
        return body

    async def _ask(self, request: Request, body: dict[str, Any]) -> Reply:
        try:
            return self._read(await self._message(body))
        except anthropic.APIStatusError as error:
            said = error.body if isinstance(error.body, str) else json.dumps(error.body)
            raise faults.ErrorReply(error.status_code, said, error.response.headers) from None
        except anthropic.APIConnectionError as error:
            raise connection_fault(self.endpoint, error.__cause__ or error) from None
        except httpx2.RequestError as error:
            raise connection_fault(self.endpoint, error) from None
        # The SDK does not check a reply, so a malformed one fails wherever it is first used.
        except (anthropic.APIError, ValueError, LookupError, TypeError, AttributeError, AssertionError, RuntimeError):
            raise faults.malformed(self.endpoint) from None

    async def _message(self, body: dict[str, Any]) -> Message:
        """The SDK has no argument for a temperature, though other servers of this protocol need one."""
        named = {name: body[name] for name in ("model", "messages", "max_tokens")}
        rest = {name: value for name, value in body.items() if name not in named}
        if body.get("stream"):
            async with self._client.messages.stream(**named, extra_body=rest) as stream:
                return await stream.get_final_message()
        message: Message = await self._client.messages.create(**named, extra_body=rest)
        return message

    def _read(self, message: Message) -> Reply:
        if error := getattr(message, "error", None):
            raise faults.ErrorReply(200, json.dumps(error), {})
        if message.stop_reason is None:
            raise faults.unfinished(self.endpoint, "no stop reason")
        if message.stop_reason in ("pause_turn", "schema_enforcement_failed"):
            raise RequestFailed(f"{self.endpoint.shown} did not finish the response ({message.stop_reason}).")
        text = "".join(block.text for block in message.content if block.type == "text")
        reasoning = "\n\n".join(block.thinking for block in message.content if block.type == "thinking")
        if message.stop_reason == "refusal":
            # What was written before a refusal is kept, but is no answer.
            text, reasoning = "", "\n\n".join(filter(None, (reasoning, text, "[The response ended in a refusal.]")))
        usage = message.usage
        cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return Reply(
            text=text,
            reasoning=reasoning,
            truncated=message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
            input_tokens=(usage.input_tokens or 0) + cached,
            output_tokens=usage.output_tokens or 0,
            snapshot=message.model,
        )


def _block(part: str | Media) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image", "source": {"type": "base64", "media_type": part.mime, "data": part.base64}}
