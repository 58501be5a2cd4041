"""OpenAI, and any server that speaks its protocol."""

import asyncio
import json
import os
import re
from email.utils import parsedate_to_datetime
from time import time
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from unrote.core.errors import UnroteError
from unrote.core.model import Completion, Request, RequestFailed, TryAgain, Unreachable

_OPENAI = "https://api.openai.com/v1"
_TIMEOUT = aiohttp.ClientTimeout(total=1800, sock_connect=10)

# Left to itself, the completions route stops after 16 tokens.
_COMPLETION_TOKENS = 256

# `transformers serve` ignores the temperature of a model whose own configuration does not sample, so
# every trial would be the same one. It also applies a top-k cut that nobody asked for.
_SAMPLING = json.dumps({"do_sample": True, "top_k": 0, "top_p": 1.0})

_NO_SUCH_MODEL = re.compile(r"(?i)is pinned to|model_not_found|(?:invalid|unknown|not a valid) model")


class OpenAIModel:
    concurrency = 16

    def __init__(self, name: str, base_url: str | None) -> None:
        self._name = name
        self._url = (base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI).rstrip("/")
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._server = _without_secrets(self._url)
        if self._url == _OPENAI and not self._key:
            raise UnroteError(f"openai/{name} needs a key. Set OPENAI_API_KEY, or give --base-url for your own server.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise UnroteError("OPENAI_API_KEY holds a line break or another character that no key has.")
        if self._key and urlsplit(self._url).username:
            raise UnroteError("Both --base-url and OPENAI_API_KEY hold credentials. Give them in one place.")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=_TIMEOUT,
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
        )
        self._must_ask_to_sample: bool | None = False if self._url == _OPENAI else None
        self._probing = asyncio.Lock()

    async def aclose(self) -> None:
        await self._session.close()

    async def complete(self, request: Request) -> Completion:
        settings = await self._settings(request)
        body: dict[str, Any] = {"model": self._name, **settings}
        if request.chat:
            body["messages"] = [message._asdict() for message in request.messages]
        else:
            body["prompt"] = request.messages[0].content
        route = "chat/completions" if request.chat else "completions"
        status, text, retry_after = await self._send("POST", route, body)
        if status != 200:
            raise self._failure(status, text, retry_after)
        try:
            return _completion(json.loads(text), {**settings, "server": self._server})
        except (ValueError, LookupError, TypeError, AttributeError):
            raise TryAgain(f"{self._server} sent something other than a completion: {self._quote(text)}") from None

    async def _settings(self, request: Request) -> dict[str, Any]:
        """No seed is sent: some servers would then give every trial the same sample."""
        asked = request.settings
        limit = "max_completion_tokens" if request.chat and self._url == _OPENAI else "max_tokens"
        settings: dict[str, Any] = {
            "temperature": asked.temperature,
            "top_p": asked.top_p,
            limit: asked.max_tokens or (None if request.chat else _COMPLETION_TOKENS),
            "stop": list(request.stop) or None,
        }
        if asked.temperature > 0 and await self._is_transformers_serve():
            settings["generation_config"] = _SAMPLING
        return {name: value for name, value in settings.items() if value is not None}

    async def _is_transformers_serve(self) -> bool:
        async with self._probing:
            if self._must_ask_to_sample is None:
                _, text, _ = await self._send("GET", "models")
                try:
                    first = json.loads(text)["data"][0]
                    self._must_ask_to_sample = "value" in first["status"]
                except (ValueError, LookupError, TypeError):
                    self._must_ask_to_sample = False
            return self._must_ask_to_sample

    async def _send(self, method: str, route: str, body: object = None) -> tuple[int, str, str | None]:
        try:
            async with self._session.request(method, f"{self._url}/{route}", json=body) as response:
                text = (await response.read()).decode(errors="replace")
                return response.status, text, response.headers.get("Retry-After")
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            cause = os.strerror(error.errno) if (error.errno or 0) > 0 and error.errno else error.strerror
            raise Unreachable(f"Cannot reach {self._server}: {cause or 'no answer'}.") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise TryAgain(f"The connection to {self._server} broke ({type(error).__name__}).") from None

    def _failure(self, status: int, text: str, retry_after: str | None) -> Exception:
        said = f"{self._server} answered {status}: {self._quote(text)}"
        if status in (401, 403):
            fix = "Check OPENAI_API_KEY." if self._key else "It needs a key: set OPENAI_API_KEY."
            return UnroteError(f"{said} {fix}")
        if status == 402 or "insufficient_quota" in text:
            return UnroteError(f"{said} The account has no credit left.")
        if status in (404, 405) or (status == 400 and _NO_SUCH_MODEL.search(text)):
            return UnroteError(
                f"{said} Check the model's name ('{self._name}') and --base-url, which usually ends in /v1."
            )
        if status in (408, 409, 429) or status >= 500:
            return TryAgain(said, _seconds(retry_after))
        return RequestFailed(said)

    def _quote(self, text: str) -> str:
        """The server's own words, shortened, and without the key that some servers repeat."""
        try:
            said = json.loads(text)
            while isinstance(said, dict):
                said = said.get("error") or said.get("message") or said["detail"]
            text = str(said)
        except (ValueError, KeyError):
            pass
        if self._key:
            text = text.replace(self._key, "[key]")
        return f"“{' '.join(text.split())[:300]}”"


def _completion(reply: dict[str, Any], sent: dict[str, Any]) -> Completion:
    choice, usage = reply["choices"][0], reply.get("usage") or {}
    message = choice.get("message") or {"content": choice["text"]}
    return Completion(
        text=str(message.get("content") or message.get("refusal") or ""),
        truncated=choice.get("finish_reason") == "length",
        reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
        input_tokens=int(usage.get("prompt_tokens") or 0),
        output_tokens=int(usage.get("completion_tokens") or 0),
        sent=sent,
    )


def _without_secrets(url: str) -> str:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UnroteError("--base-url must be an address such as http://127.0.0.1:8000/v1.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _seconds(retry_after: str | None) -> float | None:
    """`Retry-After` is a number of seconds or a date."""
    if retry_after is None:
        return None
    try:
        return float(retry_after)
    except ValueError:
        try:
            return parsedate_to_datetime(retry_after).timestamp() - time()
        except ValueError:
            return None
