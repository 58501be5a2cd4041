"""A question and its working, in English and Chinese, by QuantiPhy's conventions."""

from collections.abc import Iterable, Iterator

from unrote.core.problem import Lang, pick
from unrote.video.figures import figure
from unrote.video.kinematics.quantities import Acceleration, AverageSpeed, Displacement, Distance, Quantity, Size, Speed
from unrote.video.kinematics.questions import Question
from unrote.video.kinematics.solids import FPS
from unrote.video.kinematics.tracks import Track
from unrote.video.things import COLOURS, THINGS
from unrote.video.wording import Wording, depth_of

_MEASURES = {"diameter": "直径", "length": "长度", "height": "高度"}
_NAMES: dict[type[Quantity], tuple[str, str]] = {
    Size: ("{measure} of the {a}{when}", "{a}{when}的{measure}"),
    Distance: ("distance between the centres of the {a} and the {b}{when}", "{a}与{b}{when}的中心距离"),
    Displacement: ("straight-line displacement of the {a}{when}", "{a}{when}的位移大小"),
    AverageSpeed: ("average speed of the {a} along its path{when}", "{a}{when}的平均速率"),
    Speed: ("speed of the {a}{when}", "{a}{when}的速率"),
    Acceleration: ("acceleration of the {a}{when}", "{a}{when}的加速度大小"),
}


def wording(question: Question, lang: Lang) -> Wording:
    prior, target = question.prior, question.target
    known = f"{_named(prior, question, lang)} = {figure(question.given)} {question.unit_of(prior)}"
    asked = _named(target, question, lang)
    if lang == "en" and isinstance(target, Acceleration):
        asked = f"magnitude of the {asked}"
    unit = question.unit_of(target)
    asking = pick(lang, f"What is the {asked} in {unit}?", f"{asked}是多少 {unit}？")
    return Wording(known, "\n".join(_notes(question, lang)), asking, lang)


def _notes(question: Question, lang: Lang) -> Iterator[str]:
    for track, depths in question.depths.items():
        subject = depth_of(_called(track, lang), lang)
        for frame in list(depths)[: 1 if track.still else None]:
            when = "" if track.still else f"t={_time(frame)}{pick(lang, ', ', '，')}"
            yield f"{when}{subject} = {figure(depths[frame], 7)}{question.unit.symbol}"


def working(question: Question, lang: Lang) -> str:
    return "\n".join(_triangulated(question, lang) if question.deep else _scaled(question, lang))


def _scaled(question: Question, lang: Lang) -> Iterator[str]:
    prior, target = question.prior, question.target
    known, asked = (float(figure(each.apparent)) for each in (prior, target))
    scale = float(figure(question.given / known))
    name, seen = _named(prior, question, lang), f"{figure(known)} px{prior.per}"
    division = f"{figure(question.given)} / {figure(known)} ≈ {figure(scale)} {question.unit.symbol}"
    yield pick(
        lang,
        f"In the frame, the {name} is {seen}, so one pixel is {division}.",
        f"在画面中，{name}为 {seen}，故每个像素对应 {division}。",
    )
    name, seen = _named(target, question, lang), f"{figure(asked)} px{target.per}"
    product = f"{figure(asked)} × {figure(scale)} ≈ {figure(asked * scale, 3)} {question.unit_of(target)}"
    yield pick(lang, f"The {name} is {seen}, which is {product}.", f"{name}为 {seen}，即 {product}。")


def _triangulated(question: Question, lang: Lang) -> Iterator[str]:
    prior, target = question.prior, question.target
    focal, place = prior.track.camera.focal_length, "r(u, v, f) / √(u² + v² + f²)"
    yield pick(
        lang,
        f"Let the focal length be f pixels. What appears at (u, v) from the centre of the frame, and is r from the "
        f"camera, lies at {place}.",
        f"设焦距为 f 像素，以画面中心为原点。成像于 (u, v)、到相机的距离为 r 的点位于 {place}。",
    )
    name, given = _named(prior, question, lang), f"{figure(question.given)} {question.unit_of(prior)}"
    yield from _sightings(prior, lang)
    yield pick(
        lang,
        f"With the distances given, the {name} comes to {given} when f ≈ {figure(focal, 3)}.",
        f"结合所给距离，由{name}为 {given}，解得 f ≈ {figure(focal, 3)}。",
    )
    name, found = _named(target, question, lang), figure(question.read(target, focal), 3)
    yield from _sightings(target, lang)
    yield pick(
        lang,
        f"With that f, the {name} is about {found} {question.unit_of(target)}.",
        f"代入 f，得{name}约为 {found} {question.unit_of(target)}。",
    )


def _sightings(quantity: Quantity, lang: Lang) -> Iterator[str]:
    for track in quantity.tracks:
        name, times = _called(track, lang), _listed(map(_time, quantity.noted), lang)
        places = _listed(("({:z.1f}, {:z.1f})".format(*track.pixels[frame]) for frame in quantity.noted), lang)
        more = ""
        if isinstance(quantity, Size):
            span, measure = figure(quantity.apparent), _measure(track, lang)
            more = pick(lang, f", with a {measure} of {span} px", f"，{measure}为 {span} px")
        elif quantity.order:
            more = pick(lang, ", and is followed through the frames between", "，其间的位置逐帧量取")
        yield pick(
            lang, f"At {times}, the {name} appears at {places}{more}.", f"{times} 时，{name}成像于 {places}{more}。"
        )


def _named(quantity: Quantity, question: Question, lang: Lang) -> str:
    times = [*map(_time, quantity.frames)]
    # In 3D a rate always has a time, which says where its depths are to be used.
    if quantity.constant and not (question.deep and quantity.order):
        when = ""
    elif len(times) == 1:
        when = pick(lang, " at {}", "在 {} 时").format(*times)
    else:
        when = pick(lang, " from {} to {}", "从 {} 到 {} ").format(*times)
    a, b = _called(quantity.tracks[0], lang), _called(quantity.tracks[-1], lang)
    return pick(lang, *_NAMES[type(quantity)]).format(a=a, b=b, when=when, measure=_measure(quantity.track, lang))


def _called(track: Track, lang: Lang) -> str:
    thing, colour = track.body.thing, track.body.colour
    if lang == "en":
        return f"{colour} {thing}" if colour else thing
    noun = THINGS[thing].chinese if thing in THINGS else "点"
    # A noun of one character takes a colour of one: 红球, but 红色轿车.
    return COLOURS[colour].chinese[: len(noun)] + noun if colour else noun


def _measure(track: Track, lang: Lang) -> str:
    measure = track.solid.measure
    return pick(lang, measure, "身高" if track.body.thing == "person" else _MEASURES.get(measure, ""))


def _listed(items: Iterable[str], lang: Lang) -> str:
    *others, last = items
    return pick(lang, f"{', '.join(others)} and {last}" if others else last, "、".join([*others, last]))


def _time(frame: int) -> str:
    return f"{frame / FPS}s"
