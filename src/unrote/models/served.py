"""What every model behind HTTP does alike: adapt to it, and record what was really sent."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

from unrote.core.errors import UnroteError
from unrote.core.model import Completion, Request
from unrote.models import faults
from unrote.models.dialect import Dialect
from unrote.models.endpoint import Endpoint
from unrote.models.param import check_param
from unrote.models.parts import Limits
from unrote.models.stops import cut, shows_reasoning

# Servers count closing tokens differently, and speculative decoding can run a few past the limit.
_LIMIT_SLACK = 16


class Reply(NamedTuple):
    text: str
    reasoning: str
    truncated: bool
    input_tokens: int
    output_tokens: int
    snapshot: str | None
    """The exact model that answered, if the server names it."""
    text_tokens: int = 0
    """How many of the output tokens are known not to be reasoning, which some servers leave out of the limit."""
    paused: bool | None = None
    """Whether it ended at a stop string, if the server says."""


class ServedModel(ABC):
    """Until it is opened, it needs no key, network or event loop."""

    concurrency = 16
    provider: str
    continues_text = False
    may_continue_answers = False
    takes_native_video = True
    limits: Limits | None = None
    """Known only for a provider's own service."""

    def __init__(self, name: str, endpoint: Endpoint, dialect: Dialect, *, needs_key: bool) -> None:
        self.name, self.endpoint = name, endpoint
        self._dialect, self._needs_key = dialect, needs_key

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _path(self, request: Request) -> str: ...

    @abstractmethod
    def _body(self, request: Request, settings: dict[str, Any]) -> dict[str, Any]: ...

    @abstractmethod
    async def _ask(self, request: Request, body: dict[str, Any]) -> Reply:
        """Raises `ErrorReply` for whatever error the server sends."""

    @abstractmethod
    async def aclose(self) -> None: ...

    def _default_limit(self, request: Request) -> int | None:
        return None

    def _further(self, request: Request) -> dict[str, Any]:
        """Fields that are sent as they are, and never dropped."""
        return check_param(request.settings.param)

    def open(self) -> Self:
        if self._needs_key and not self.endpoint.has_credentials:
            raise UnroteError(
                f"{self.provider}/{self.name} needs a key. Set {self.endpoint.key_variable}, "
                "or give --base-url for your own server."
            )
        self._connect()
        return self

    def preview(self, request: Request) -> dict[str, Any]:
        body = self._body(request, self._fields(request) | self._further(request))
        return {"url": self.endpoint.shown_route(self._path(request)), "body": self.endpoint.secrets.out_of_json(body)}

    async def complete(self, request: Request) -> Completion:
        """Sends again for as long as a reply teaches something that changes the request."""
        if self.limits:
            self.limits.check(request, f"{self.provider}/{self.name}")
        discarded = 0
        while True:
            fields = self._fields(request)
            settings = fields | self._further(request)
            try:
                async with asyncio.timeout(self.endpoint.timeout):
                    reply = await self._ask(request, self._body(request, settings))
            except TimeoutError:
                raise faults.timed_out(self.endpoint) from None
            except faults.ErrorReply as error:
                if error.may_concern_a_setting:
                    self._dialect.learn(error.message, fields)
                    if self._fields(request) != fields:
                        continue
                raise faults.fault(error, self.endpoint, self.name) from None
            if self._stands(reply, request, fields):
                return self._completion(reply, request, settings, discarded)
            discarded += reply.input_tokens + reply.output_tokens

    def _fields(self, request: Request) -> dict[str, Any]:
        if not (request.chat or self.continues_text):
            raise UnroteError(f"{self.provider}/ models only chat, so they cannot be asked with --style completion.")
        return self._dialect.fields(request, self._default_limit(request))

    def _stands(self, reply: Reply, request: Request, fields: dict[str, Any]) -> bool:
        """False if the reply shows that the server mishandled a setting, which is now sent another way."""
        limit = self._dialect.limit(fields)
        if limit and reply.text_tokens > limit + _LIMIT_SLACK:
            self._dialect.drop_limit_name(fields)
            if self._fields(request) == fields:
                raise UnroteError(
                    f"{self.endpoint.shown} ignores the token limit: it sent {reply.text_tokens} tokens when asked "
                    f"for at most {limit}. Leave out --max-tokens, or use another server."
                )
            return False
        if request.stop and request.prefix is None and (reply.reasoning or shows_reasoning(reply.text)):
            # Servers stop inside reasoning too. Keeping just the replies that escaped would favour short reasoning.
            self._dialect.drop_stop()
            return self._fields(request) == fields
        return True

    def _completion(self, reply: Reply, request: Request, settings: dict[str, Any], discarded: int) -> Completion:
        secrets = self.endpoint.secrets
        text, stopped = cut(reply.text, request)
        may_pause = request.prefix is not None and bool(request.stop)
        sent = {**secrets.out_of_json(settings), "server": self.endpoint.shown}
        if discarded:
            sent["discarded_tokens"] = discarded
        if reply.snapshot:
            sent["model"] = secrets.out_of_text(str(reply.snapshot))
        if omitted := self._dialect.omitted(request, settings):
            sent["omitted"] = omitted
        return Completion(
            text=secrets.out_of_text(text),
            truncated=reply.truncated and not stopped,
            reasoning=secrets.out_of_text(reply.reasoning),
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            sent=sent,
            paused=may_pause and (stopped or (not reply.truncated and reply.paused)),
        )
