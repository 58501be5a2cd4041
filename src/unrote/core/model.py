"""A model is one asynchronous call from messages and settings to a completion."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from unrote.core.clip import Clip, Shown, VideoMode
from unrote.core.errors import UnroteError, require_positive

DEFAULT_MODEL = "hf/HuggingFaceTB/SmolLM2-135M-Instruct"
LOCAL_TOKENS = 1024
"""The longest response of a model in this process, unless the user says otherwise."""
TIMEOUT = 1800.0


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str
    video: Clip | None = None
    """Shown before the content."""

    @property
    def text_only(self) -> dict[str, str]:
        return {"role": self.role, "content": self.content}


@dataclass(frozen=True, slots=True)
class Settings:
    temperature: float = 1.0
    top_p: float | None = None
    max_tokens: int | None = None
    param: dict[str, Any] | None = field(default=None, hash=False)
    """Further fields of the request, in the provider's own terms."""
    video: VideoMode | None = None
    frame_rate: float | None = None
    max_frames: int | None = None
    frame_size: int | None = None
    """These four say how a clip is shown. The size is that of its shorter side, in pixels."""

    def check_sampling(self) -> None:
        require_positive(max_tokens=self.max_tokens, top_p=self.top_p)
        if not 0 <= self.temperature < float("inf"):
            raise UnroteError(f"temperature must be 0 or more, not {self.temperature}.")
        if self.top_p is not None and self.top_p > 1:
            raise UnroteError(f"top-p must be at most 1, not {self.top_p}.")


@dataclass(frozen=True, kw_only=True)
class Access:
    """How a model is reached. It may hold secrets, so it is neither stored nor shown."""

    base_url: str | None = field(default=None, repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    proxy: str | None = field(default=None, repr=False)
    timeout: float = TIMEOUT
    """Seconds that one request may take."""
    device: str | None = None


@dataclass(frozen=True, slots=True)
class Request:
    messages: tuple[Message, ...]
    settings: Settings = Settings()
    seed: int = 0
    """Different for every call of a run, so that each trial is a separate sample."""
    chat: bool = True
    """If false, the one message is text to continue."""
    stop: tuple[str, ...] = ()
    shown: dict[Clip, Shown] = field(default_factory=dict, hash=False)
    """Each clip of the messages, ready to send, so that a model never opens a file."""

    @property
    def prefix(self) -> str | None:
        """If the last message is the model's own, it is a partial answer, and the completion is what comes next."""
        return self.messages[-1].content if self.messages[-1].role == "assistant" else None

    @property
    def conversation(self) -> tuple[Message, ...]:
        """The messages before any prefix."""
        return self.messages if self.prefix is None else self.messages[:-1]


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    truncated: bool = False
    reasoning: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    sent: dict[str, Any] = field(default_factory=dict, hash=False)
    """The settings that were really used, which a provider may have had to adapt.

    Under "omitted" are the names of any in `Settings` that the model does not take, and under "discarded_tokens"
    the cost of earlier replies that had to be asked for again.
    """
    paused: bool | None = False
    """Whether a partial answer broke off at a stop string, and did not end. None if the server does not say."""


class Model(Protocol):
    @property
    def concurrency(self) -> int:
        """How many requests to keep in flight unless the user says otherwise."""

    async def complete(self, request: Request) -> Completion:
        """Raises `RequestFailed` for a fault of this request, and `UnroteError` for one of every request."""

    async def aclose(self) -> None: ...


def cannot_continue(model: str, cause: str) -> UnroteError:
    return UnroteError(
        f"{model} cannot continue a partial answer: {cause}. beam, mcts, think and rollouts need that, and hf/ models "
        "can. vote, best-of-n, weighted-vote and revise work with any model."
    )


class OutOfQuota(UnroteError):
    """No further request will be taken for now, but those in flight have been, and are paid for."""


class RequestFailed(Exception):
    """This request failed, but others may succeed."""


class ClipFailed(RequestFailed):
    """Its clip could not be sent, which says nothing of the model or the server."""


class TryAgain(RequestFailed):
    """The same request may succeed later."""

    def __init__(self, message: str, after: float | None = None) -> None:
        super().__init__(message)
        self.after = after


class Throttled(TryAgain):
    """The server asks for fewer requests."""


class Unreachable(TryAgain):
    """No connection could be made. If that lasts, the run stops."""

    def fatal(self) -> UnroteError:
        return UnroteError(f"{self} Check that the server is running and that --base-url is right.")
