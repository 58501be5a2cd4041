"""Google's Gemini API, through its SDK."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

import httpx2
from google.genai import Client, errors, types

from unrote.core.errors import UnroteError
from unrote.core.model import Access, Message, Request
from unrote.models import faults
from unrote.models.dialect import Dialect
from unrote.models.endpoint import Endpoint, base_address
from unrote.models.param import check_param
from unrote.models.parts import Limits, parts_of, spoken_turns
from unrote.models.served import Reply, ServedModel
from unrote.models.transport import NO_KEY, connection_fault, http_client

_HOST = "generativelanguage.googleapis.com"
_BESIDE_THE_CONFIG = {"safetySettings", "tools", "toolConfig", "cachedContent", "serviceTier", "labels", "store"}
_MOST_FPS = 24.0
_AT_LIMIT = ("MAX_TOKENS", "CONTINUATION")
_BROKEN_OFF = re.compile("OTHER|FINISH_REASON_UNSPECIFIED|MALFORMED_.*|.*_TOOL_CALLS?")


class GoogleModel(ServedModel):
    provider = "google"

    def __init__(self, name: str, access: Access) -> None:
        if re.search(r"\.\.|[?&]", name):
            raise UnroteError(f"google/{name} cannot be a model's name, which has no '?', '&' or '..'.")
        address = base_address(access, "GOOGLE_GEMINI_BASE_URL", f"https://{_HOST}")
        super().__init__(
            name,
            Endpoint(address, ["GOOGLE_API_KEY", "GEMINI_API_KEY"], access),
            Dialect(limits=["maxOutputTokens"], stop="stopSequences", top_p="topP"),
            needs_key=address.hostname == _HOST,
        )
        self.limits = Limits(images=3600, megabytes=100) if address.hostname == _HOST else None
        version = os.environ.get("GOOGLE_GENAI_API_VERSION") or "v1"
        self._version = "v1beta" if version == "beta" else version

    def _connect(self) -> None:
        endpoint = self.endpoint
        self._http = http_client(endpoint)
        options = types.HttpOptions(
            base_url=endpoint.url,
            api_version=self._version,
            headers=endpoint.headers,
            retry_options=types.HttpRetryOptions(attempts=1),
            httpx_async_client=self._http,
        )
        # Left to the environment, the SDK could choose Vertex AI and search for cloud credentials.
        self._client = Client(vertexai=False, api_key=endpoint.key or NO_KEY, http_options=options)

    async def aclose(self) -> None:
        await self._http.aclose()
        self._client.close()

    def _further(self, request: Request) -> dict[str, Any]:
        param = _camel_cased(super()._further(request))
        config = param.pop("generationConfig", {})
        if not isinstance(config, dict):
            raise UnroteError("--param generationConfig must be a JSON object.")
        return param | _camel_cased(check_param(config))

    def _path(self, request: Request) -> str:
        collection = "" if self.name.startswith(("models/", "tunedModels/")) else "models/"
        return f"{self._version}/{collection}{self.name}:generateContent"

    def _body(self, request: Request, settings: dict[str, Any]) -> dict[str, Any]:
        body = {name: value for name, value in settings.items() if name in _BESIDE_THE_CONFIG}
        body["generationConfig"] = {name: value for name, value in settings.items() if name not in body}
        body["contents"] = [
            {"role": "user" if message.role == "user" else "model", "parts": list(_parts(message, request))}
            for message in spoken_turns(request)
        ]
        if system := [{"text": text} for role, text, _ in request.messages if role == "system"]:
            body["systemInstruction"] = {"parts": system}
        return body

    async def _ask(self, request: Request, body: dict[str, Any]) -> Reply:
        config = types.GenerateContentConfig(
            # As part of the body, a field that is newer than the SDK is still sent.
            http_options=types.HttpOptions(extra_body={name: body[name] for name in body if name != "contents"}),
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        try:
            models = self._client.aio.models
            return self._read(await models.generate_content(model=self.name, contents=body["contents"], config=config))
        except errors.APIError as error:
            raise faults.ErrorReply(error.code, json.dumps(error.details), error.response.headers) from None
        except httpx2.RequestError as error:
            raise connection_fault(self.endpoint, error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise faults.malformed(self.endpoint) from None

    def _read(self, response: types.GenerateContentResponse) -> Reply:
        if response.prompt_feedback and response.prompt_feedback.block_reason:
            raise faults.filtered(self.endpoint, response.prompt_feedback.block_reason.value)
        if not response.candidates:
            raise faults.malformed(self.endpoint)
        candidate = response.candidates[0]
        finish = (candidate.finish_reason or types.FinishReason.FINISH_REASON_UNSPECIFIED).value
        if _BROKEN_OFF.fullmatch(finish):
            raise faults.unfinished(self.endpoint, finish)
        if finish != "STOP" and finish not in _AT_LIMIT:
            raise faults.filtered(self.endpoint, finish)
        parts = (candidate.content.parts if candidate.content else None) or []
        usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
        return Reply(
            text="".join(part.text or "" for part in parts if not part.thought),
            reasoning="".join(part.text or "" for part in parts if part.thought),
            truncated=finish in _AT_LIMIT,
            input_tokens=usage.prompt_token_count or 0,
            output_tokens=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
            snapshot=response.model_version,
        )


def _parts(message: Message, request: Request) -> Iterator[dict[str, Any]]:
    for part in parts_of(message, request):
        if isinstance(part, str):
            yield {"text": part}
            continue
        media: dict[str, Any] = {"inlineData": {"mimeType": part.mime, "data": part.data}}
        if message.video and not part.is_frame:
            # Left to itself, Gemini looks at one frame a second.
            media["videoMetadata"] = {"fps": min(request.shown[message.video].fps, _MOST_FPS)}
        yield media


def _camel_cased(fields: dict[str, Any]) -> dict[str, Any]:
    return {re.sub(r"_(.)", lambda joint: joint[1].upper(), name): value for name, value in fields.items()}
