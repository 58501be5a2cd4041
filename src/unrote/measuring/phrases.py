"""Reading a quantity from words such as `speed of the ball at 0.5 s`, and putting one into words."""

import re
from collections.abc import Sequence

from unrote.answers.patterns import pattern
from unrote.benchmarks.quantiphy.figures import blanked
from unrote.benchmarks.quantiphy.kinds import kind_named
from unrote.benchmarks.quantiphy.statements import refuse_long
from unrote.benchmarks.quantiphy.times import When, times_in, when_of
from unrote.core.problem import Lang, pick
from unrote.measuring.marks import Marked
from unrote.measuring.paths import Unmeasurable
from unrote.measuring.quantities import SIZES, Kind, Quantity
from unrote.video.figures import figure

UNNAMED, UNNAMED_SPAN = ("object", "物体"), ("span", "线段")
"""What a mark is called if it is given no name."""

_SIZES: dict[Kind, str] = {
    "diameter": "diamet|直径",
    "radius": "radius|半径",
    "height": "height|tall|high|高",
    "width": "width|wide|breadth|宽",
}
_GRAVITY = r"(?i)^g\b|gravit|重力"
_NOT_MEASURED = pattern(
    r"\b(?:(?:horizontal|vertical)(?:ly)?|(?:up|down)wards?|sideways|component|along the)\b",
    r"\b(?:[xyz](?=[ -])|radial|tangential|centripetal|relative|change|difference|above|below|how high)\b",
    r"\b(?:max|min)im(?:um|al)\b|\b(?:max|min(?= [a-z]{5})|peak|top(?= speed)|(?:high|low|great|fast|slow)est)\b",
    r"水平|竖直|垂直|分量|分速度|方向|切向|法向|向心|相对|变化|最[大小高低快慢]|[离距]地",
    ignore_case=True,
)
_NOT_OF_AN_OUTLINE = pattern(
    r"\b(?:circumference|perimeter|girth|diagonal|thick(?:ness)?|depth|wingspan)\b|周长|对角线|厚度|深度|翼展",
    ignore_case=True,
)
_SPEAKS_OF_A_TIME = pattern(
    r"\b(?:at|before|after|when|until|during|final|last)\b|(?<![s^\d])\d|(?<!小)时|[之以][前后]", ignore_case=True
)
_STRAY_NUMBER = pattern(r"(?i)(?<![a-z^_\d])(?<![s^]-)\d")
"""Beside a time that was read, as the first is in `from 0,5 to 1 s`."""
_HAS_OWNER = pattern(
    r"(?<!magnitude )\bof (?!the (?:video|clip))|(?<!what)['’]s\b|^[^在从\d]+的",
    r"\b(?!(?:the|is|its|and|average|mean|initial|final|instantaneous|constant|total|path|s) )[a-z]+ "
    r"(?:diameter|radius|length|width|height|displacement|speed|velocity|acceleration)\b",
    ignore_case=True,
)
_NAMES: dict[Kind, tuple[str, str]] = {
    "diameter": ("diameter of the {a}{when}", "{a}{when}的直径"),
    "radius": ("radius of the {a}{when}", "{a}{when}的半径"),
    "length": ("length of the {a}{when}", "{a}{when}的长度"),
    "width": ("width of the {a}{when}", "{a}{when}的宽度"),
    "height": ("height of the {a}{when}", "{a}{when}的高度"),
    "distance": ("distance between the {a} and the {b}{when}", "{a}与{b}{when}的距离"),
    "displacement": ("displacement of the {a}{when}", "{a}{when}的位移大小"),
    "path": ("path length of the {a}{when}", "{a}{when}的路程"),
    "speed": ("{mean}speed of the {a}{when}", "{a}{when}的{mean}速率"),
    "acceleration": ("{mean}acceleration of the {a}{when}", "{a}{when}的{mean}加速度大小"),
    "gravity": ("acceleration of gravity", "重力加速度"),
}


def quantity_named(text: str, things: Sequence[Marked], order: int | None = None) -> Quantity:
    """A name may be left out where only one thing could be meant. `order` is that of any unit that was given."""
    refuse_long(text)
    named, rest = _things_in(text, things)
    if not (kind := _kind(rest, order)):
        raise Unmeasurable(f"'{text}' names no size, distance, displacement, path length, speed or acceleration.")
    if word := _NOT_MEASURED.search(rest):
        raise Unmeasurable(
            f"'{text}' cannot be measured, because of '{word[0]}'. Components, extremes and heights above something "
            "can be read from the track, which --out writes."
        )
    named = named or _implied(text, kind, things)
    if kind == "length" and named[0].mark.form != "ends" and (word := _NOT_OF_AN_OUTLINE.search(rest)):
        raise Unmeasurable(
            f"An outline gives no {word[0]}, so '{text}' cannot be measured. Name its diameter, length, width or "
            "height, or mark two ends with --span."
        )
    times = _times(text, rest, kind, named[0])
    if kind == "height" and times and named[0].mark.form != "ends" and named[0].track.is_round:
        raise Unmeasurable(f"'{text}' may mean its place, which is the track's y. For its size, ask for its diameter.")
    return Quantity(kind, tuple(named), times)


def _implied(text: str, kind: Kind, things: Sequence[Marked]) -> list[Marked]:
    """What is meant by a text that names no mark. It may call a mark that has no name anything."""
    names = ", ".join(each.name for each in things)
    if kind != "gravity" and _HAS_OWNER.search(text):
        things = [each for each in things if each.name in (*UNNAMED, *UNNAMED_SPAN)]
        if not things:
            raise Unmeasurable(f"'{text}' is about something that is not marked. The marks are: {names}.")
    tracked = [each for each in things if each.mark.form != "ends"]
    spans = [each for each in things if each.name in UNNAMED_SPAN and kind in (*SIZES, "distance")]
    meant = tracked + spans if things[1:] else list(things)
    if len(meant) != 1 + (kind == "distance" and bool(tracked)) or (spans and tracked):
        raise Unmeasurable(f"'{text}' does not say which of these it means: {names}.")
    return meant


def _times(text: str, rest: str, kind: Kind, marked: Marked) -> tuple[float, ...]:
    """`rest` is the text without its names. A time that cannot be read must not pass for no time."""
    when, frames = when_of(rest), marked.frames
    # Gravity may be "at sea level", so only a number shows that it has a time.
    unread = _STRAY_NUMBER if when or kind == "gravity" else _SPEAKS_OF_A_TIME
    if unread.search(blanked(rest, times_in(rest)) if when else rest):
        raise Unmeasurable(f"The time in '{text}' cannot be read. Give it in seconds, as in 'at 0.5 s'.")
    if not when and kind == "speed" and re.search(r"(?i)average|mean|平均", rest):
        when = When(*marked.pixels.times[[0, -1]])
    end = float(frames.times[-1])
    times = tuple(dict.fromkeys(end if each == float("inf") else each + end * (each < 0) for each in when or ()))
    is_list = times_in(rest)[2:] or (times_in(rest)[1:] and re.search(r"(?i)\bat\b.*\d.*\band\b", rest))
    if is_list or (kind == "distance" and times[1:]):
        raise Unmeasurable(f"'{text}' has several times. Ask for one at a time.")
    if times and times[-1] > end + 1.5 / frames.fps:
        raise Unmeasurable(f"{times[-1]:g} s is outside {frames.clip.name}, which ends at {end:.3g} s.")
    if kind in ("displacement", "path") and len(times) == 1 and 0 < (first := marked.pixels.times[0]) < times[0]:
        return float(first), times[0]  # With one time, its name would say that it counts from the clip's start.
    return times


def _things_in(text: str, things: Sequence[Marked]) -> tuple[list[Marked], str]:
    """And the text without their names, which may hold numbers or words such as `high`."""
    found = {}
    for marked in sorted(things, key=lambda each: -len(each.name)):
        if match := re.search(rf"(?i)(?<![a-z\d]){re.escape(marked.name)}(?![a-z\d])", text):
            found[match.start()] = marked
            text = text[: match.start()] + "#" * len(match[0]) + text[match.end() :]
    return [found[start] for start in sorted(found)], text


def _kind(text: str, order: int | None) -> Kind | None:
    if re.search(_GRAVITY, text):
        return "gravity"
    if (kind := kind_named(text, order)) is None:
        return None if order is None else ("length", "speed", "acceleration")[order]
    if kind == "size":
        return next((each for each, words in _SIZES.items() if re.search(words, text.lower())), "length")
    return kind


def name_of(quantity: Quantity, lang: Lang = "en") -> str:
    times = [f"{figure(quantity.things[0].frames.rounded(each), 9)}s" for each in quantity.times]
    when = pick(lang, *(("", ""), (" at {}", "在 {} 时"), (" from {} to {}", "从 {} 到 {} "))[len(times)]).format(
        *times
    )
    a, b = quantity.things[0].name, quantity.things[-1].name
    mean = pick(lang, "average ", "平均") * (len(times) == 2)
    kind = "length" if quantity.kind == "distance" and quantity.by_ends else quantity.kind
    return pick(lang, *_NAMES[kind]).format(a=a, b=b, when=when, mean=mean)
