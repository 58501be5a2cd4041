"""Measurements as questions in QuantiPhy's layout, with where each answer came from."""

import json
from collections.abc import Iterator, Mapping

import numpy as np

from unrote.core.problem import pick
from unrote.core.seeds import digest
from unrote.core.version import __version__
from unrote.measuring.analysis import Analysis
from unrote.measuring.marks import Marked
from unrote.measuring.phrases import name_of
from unrote.measuring.quantities import Quantity
from unrote.measuring.spaces import Deep, Flat
from unrote.measuring.summaries import Results
from unrote.video.figures import figure
from unrote.video.wording import depth_of

WORST = 0.05
"""A measurement with a larger relative uncertainty could not tell a right answer from a wrong one."""
COLUMNS = (
    "id video video_id video_source video_type fps inference_type question ground_truth_prior depth_info "
    "ground_truth_posterior ground_truth_sd provenance"
).split()


def questions(analysis: Analysis, results: Results, video: str) -> Iterator[dict[str, object]]:
    """If the user's own prior cannot be put into words, the first sure measurement is the prior for the rest."""
    brief, clip = analysis.brief, analysis.frames.clip
    sure = [(quantity, value) for quantity, value in results if value.relative <= WORST and not quantity.by_guess]
    if analysis.known and analysis.names_its_prior:
        prior, given = analysis.known
    elif sure:
        prior, (given, _) = sure[0]
    else:
        return
    known = f"{name_of(prior, brief.lang)} = {figure(given)} {prior.unit}"
    for target, (value, sd) in sure:
        name = name_of(target, brief.lang)
        if name == name_of(prior, brief.lang) or (prior.kind, target.kind) == ("gravity", "acceleration"):
            continue
        depths = "\n".join(_notes(analysis, prior, target))
        several = len({*prior.things, *target.things}) > 1
        yield {
            "id": f"{clip.id[:8]}-{digest(name_of(prior, brief.lang), name)[:6]}",
            "video": video,
            "video_id": f"clip-{clip.id[:8]}",
            "video_source": "measured",
            "video_type": f"{'SVA'[prior.order]}{3 if depths else 2}{'M' if several else 'S'}?",
            "fps": clip.fps,
            "inference_type": "".join("D" if each.order else "S" for each in (prior, target)),
            "question": pick(brief.lang, f"What is the {name} in {target.unit}?", f"{name}是多少 {target.unit}？"),
            "ground_truth_prior": known,
            "depth_info": depths,
            "ground_truth_posterior": figure(value),
            "ground_truth_sd": figure(sd, 2),
            "provenance": _provenance(analysis),
        }


def footing(row: Mapping[str, object]) -> list[object]:
    """What a question's answer rests on, other than the marks."""
    try:
        record = json.loads(str(row["provenance"]))
        return [round(float(str(row["fps"])), 2), *map(record.get, ("scale", "prior", "focal_length", "offsets"))]
    except (ValueError, AttributeError):
        return []


def _provenance(analysis: Analysis) -> str:
    brief = analysis.brief
    flags = {
        name: getattr(brief, name)
        for name in ("track", "correct", "span", "scale", "prior", "depth", "focal_length", "offsets")
    }
    clips = {each.clip.name: each.clip.id for each in (analysis.frames, *analysis.others)}
    method = "several cameras" if analysis.others else "depth stream" if brief.depth_stream else "one camera"
    record = {"unrote": __version__, "method": method, "sha256": clips} | {
        name: each for name, each in flags.items() if each
    }
    return json.dumps(record, ensure_ascii=False)


def _notes(analysis: Analysis, *quantities: Quantity) -> Iterator[str]:
    """The user's own notes if there are any, and otherwise the distances that were measured."""
    space, lang = analysis.space, analysis.brief.lang
    if isinstance(space, Flat | Deep):
        yield from analysis.brief.depth
        return
    for marked in dict.fromkeys(thing for each in quantities for thing in each.things):
        subject = depth_of(marked.name, lang)
        if marked.mark.form == "ends":
            yield f"{subject} = {figure(np.linalg.norm(space.ends(marked).mean(axis=0)))} m"
            continue
        times = {time for each in quantities if marked in each.things for time in _noted(analysis, marked, each)}
        for time in sorted(times):
            distance = space.path(marked).at(time).length.value
            yield f"t={figure(time, 9)}s{pick(lang, ', ', '，')}{subject} = {figure(distance, 5)} m"


def _noted(analysis: Analysis, marked: Marked, quantity: Quantity) -> list[float]:
    """Enough times to follow its depth through the quantity."""
    start, end = analysis.space.path(marked).times[[0, -1]]
    times = np.array(quantity.times or [marked.time])
    if quantity.order or quantity.kind == "path":
        reach = 3 / marked.frames.fps * np.array([-1, 0, 1])
        first, last = quantity.times if quantity.times[1:] else (start, end)
        times = times + reach if len(quantity.times) == 1 else np.linspace(first, last, 5)
    return [marked.frames.rounded(each) for each in times.clip(start, end)]
