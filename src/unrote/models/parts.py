"""A message, and any clip that it shows, as the parts that each provider then writes in its own way."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from unrote.core.clip import Clip, Shown
from unrote.core.model import ClipFailed, Message, Request


class Media(NamedTuple):
    """A frame, or for native video the whole clip."""

    mime: str
    data: bytes

    @property
    def is_frame(self) -> bool:
        return self.mime == "image/jpeg"

    @property
    def base64(self) -> str:
        return b64encode(self.data).decode()

    @property
    def url(self) -> str:
        return f"data:{self.mime};base64,{self.base64}"


def spoken_turns(request: Request) -> list[Message]:
    """For providers that keep the system's messages apart, and refuse a blank turn.

    A refusal, or thinking that used up the token limit, leaves one. As an error, its trial would drop out of the score.
    """
    turns = (each for each in request.messages if each.role != "system")
    return [each if each.content.strip() else each._replace(content="...") for each in turns]


def parts_of(message: Message, request: Request) -> list[str | Media]:
    return [*(parts_shown(request.shown[message.video]) if message.video else ()), message.content]


def parts_shown(shown: Shown) -> Iterator[str | Media]:
    """The labels have few words, since they stand before questions in any language."""
    size = f"{shown.width}×{shown.height} px"
    frames = [Media("image/jpeg", jpeg) for jpeg in shown.jpegs]
    if shown.mp4:
        yield from (f"Video: {size}\n", Media("video/mp4", shown.mp4))
    elif shown.mode == "paper":
        yield from frames
    else:
        yield f"Video frames: {len(frames)}, {size}\n"
        decimals = _decimals(shown.times)
        for time, frame in zip(shown.times, frames, strict=True):
            yield from (f"t = {time:.{decimals}f} s", frame)


def _decimals(times: tuple[float, ...]) -> int:
    """Enough that rounding changes no interval by more than 2%."""
    shortest = min((after - before for before, after in pairwise(times)), default=1)
    return next((decimals for decimals in range(3, 12) if 10**-decimals <= shortest / 50), 12)


class Limits(NamedTuple):
    """What a provider's own service takes in one request."""

    images: int
    megabytes: int
    side_of_many: tuple[int, int] | None = None
    """With more images than the first number, no side may pass the second."""

    def check(self, request: Request, model: str) -> None:
        for clip, shown in request.shown.items():
            if not shown.mp4 and len(shown.jpegs) > self.images:
                raise _too_much(clip, f"{len(shown.jpegs):,} frames", f"{model} takes {self.images:,}")
            many, side = self.side_of_many or (self.images, 0)
            if side and len(shown.jpegs) > many and (longer := max(shown.width, shown.height)) > side:
                raise _too_much(clip, f"over {many} frames of {longer:,} pixels", f"{model} then takes {side:,}")
            # Base64 writes three bytes as four.
            if (size := sum(map(len, [shown.mp4] if shown.mp4 else shown.jpegs)) * 4 / 3e6) > self.megabytes:
                raise _too_much(clip, f"a request of {size:.1f} MB", f"{model} takes {self.megabytes} MB")


def _too_much(clip: Clip, amount: str, limit: str) -> ClipFailed:
    return ClipFailed(
        f"The clip {clip.name} gives {amount}, and {limit}. Use --video frames, with a lower --max-frames or "
        "--frame-size."
    )
