"""`unrote.measure` and `unrote.calibrate`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Any

from unrote.core.errors import UnroteError, require_positive, unknown
from unrote.core.keywords import StrPath, several
from unrote.core.problem import LANGS, Lang

Paths = StrPath | Sequence[StrPath]
Texts = str | Sequence[str]

_CALIBRATIONS = ".yml", ".yaml", ".xml", ".json"
_MOST_ERROR = 1.0


def measure(
    clip: Paths,
    *,
    track: Texts = (),
    correct: Texts = (),
    span: Texts = (),
    scale: str | None = None,
    prior: str | None = None,
    ask: Texts = (),
    fps: float | None = None,
    depth: Texts = (),
    focal_length: float | None = None,
    calibration: Paths = (),
    calibration_unit: str = "m",
    offset: float | Sequence[float] = (),
    view: int = 1,
    depth_stream: StrPath | None = None,
    depth_unit: str | None = None,
    lang: Lang = "en",
    out: StrPath | None = None,
) -> dict[str, Any]:
    """Tracks and measures what is pointed at, and returns what `--json` prints.

    The arguments are the flags of `unrote measure`. Several clips are several cameras' views of one event.
    """
    from unrote.measuring.analysis import Brief, analyse
    from unrote.measuring.paths import Unmeasurable
    from unrote.measuring.phrases import quantity_named
    from unrote.measuring.proposals import proposed
    from unrote.measuring.quantities import measured
    from unrote.measuring.rigs.files import read_cameras
    from unrote.measuring.summaries import summary

    require_positive(fps=fps, focal_length=focal_length)
    if not isfinite(focal_length or 0):
        raise UnroteError("--focal-length must be a finite number of pixels.")
    if lang not in LANGS:
        raise unknown("language", lang, LANGS)
    brief = Brief(
        clips=_paths(clip),
        fps=fps,
        track=_listed(track),
        correct=_listed(correct),
        span=_listed(span),
        scale=scale,
        prior=prior,
        depth=_listed(depth),
        focal_length=focal_length,
        cameras=read_cameras(_paths(calibration), _unit("--calibration-unit", calibration_unit)),
        offsets=_listed(offset),
        view=view,
        depth_stream=None if depth_stream is None else Path(depth_stream).expanduser(),
        depth_unit=None if depth_unit is None else _unit("--depth-unit", depth_unit),
        lang=lang,
    )
    path = None if out is None else _out(Path(out).expanduser(), bool(brief.track))
    analysis = analyse(brief)
    asked = [quantity_named(text, analysis.things) for text in several(ask)]
    results = [(each, measured(each, analysis.space)) for each in asked]
    for each in () if asked else proposed(analysis):
        with suppress(Unmeasurable):
            if not analysis.known or each != analysis.known[0]:
                results.append((each, measured(each, analysis.space)))
    found = summary(analysis, results)
    if path is None:
        return found
    from unrote.reports.measured import write_analysis

    return found | {"files": list(map(str, write_analysis(analysis, results, found, path)))}


def calibrate(
    clip: Paths,
    out: StrPath,
    *,
    board: str,
    square: str | float,
    charuco: str | None = None,
    marker: str | float | None = None,
    offset: float | Sequence[float] = (),
    fps: float | None = None,
) -> dict[str, Any]:
    """Calibrates a camera for each clip of a board, writes them to `out`, and returns what `--json` prints."""
    from unrote.measuring.analysis import every_offset
    from unrote.measuring.notation import read_length
    from unrote.measuring.rigs import calibrating
    from unrote.measuring.rigs.boards import Board
    from unrote.measuring.rigs.files import write_cameras
    from unrote.video.files import clip_at

    if (path := Path(out).expanduser()).suffix.lower() not in _CALIBRATIONS:
        raise UnroteError(f"--out must end in one of {', '.join(_CALIBRATIONS)}.")
    if not (squares := re.fullmatch(r"\s*(\d{1,4})\s*[xX×*]\s*(\d{1,4})\s*", board)):
        raise UnroteError(f"--board takes the squares across and down, such as 10x7, not '{board[:40]}'.")
    if (charuco is None) != (marker is None):
        raise UnroteError("A ChArUco board needs both --charuco, such as 4X4_50, and --marker.")
    side = read_length("--square", str(square))
    markers = (charuco.upper().removeprefix("DICT_"), read_length("--marker", str(marker)) / side) if charuco else ()
    clips = [clip_at(each, fps) for each in _paths(clip)]
    offsets = every_offset(_listed(offset), len(clips))
    found = calibrating.calibrate(clips, Board(int(squares[1]), int(squares[2]), side, *markers), offsets)
    write_cameras(path, [each.camera for each in found], [each.error for each in found])
    cameras = [
        {
            "clip": clip.name,
            "views": each.views,
            "reprojection_px": each.error,
            "position": each.camera.position.tolist(),
        }
        | {"focal_length_px": {"value": each.camera.focal, "sd": each.focal_sd}}
        for clip, each in zip(clips, found, strict=True)
    ]
    advice = "Keep the board flat and move it slowly" + ", and check --offset" * bool(clips[1:])
    poor = [
        f"{clip.name} fits poorly. {advice}."
        for clip, each in zip(clips, found, strict=True)
        if each.error > _MOST_ERROR
    ]
    return {"path": str(path), "cameras": cameras, "warnings": poor}


def _out(path: Path, has_tracks: bool) -> Path:
    suffix = path.suffix.lower()
    if suffix == ".csv" and not has_tracks:
        raise UnroteError("A .csv file holds tracks, and there is no --track. Give --out a .json file or a folder.")
    is_file = path.is_file() or (re.fullmatch(r"\.[a-z]{2}[a-z\d]{1,2}", suffix) and not path.is_dir())
    if is_file and suffix not in (".json", ".csv"):
        raise UnroteError(f"--out takes a .json or .csv file, or a folder for the plot and the clip, not {path.name}.")
    return path


def _listed(given: Any) -> list[Any]:
    """Unlike names, marks and offsets may repeat."""
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]


def _paths(given: Paths) -> list[Path]:
    return [Path(each).expanduser() for each in _listed(given)]


def _unit(flag: str, text: str) -> float:
    from unrote.measuring.notation import read_length

    return read_length(flag, text if text[:1].isdigit() else f"1 {text}")
