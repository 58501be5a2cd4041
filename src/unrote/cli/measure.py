"""`unrote measure` and `unrote calibrate`, and their flags."""

import json
import sys
from collections.abc import Mapping
from math import floor, log10
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import unrote
from unrote.cli.flags import Json, Repeated, count

Fps = Annotated[float | None, Option(metavar="F", help="The true frame rate, if not the file's, as in slow motion.")]
Offset = Annotated[
    list[float] | None,
    Option(metavar="SECONDS", help="How much later than the first clip each other one started. Once for each."),
]

_UNCERTAINTY_IN_A_PLANE = (
    "Each ± is one standard uncertainty, from the track's noise, its smoothing and the pixels that give the scale.",
    "It leaves out perspective, lens distortion, and a wrong frame rate or known value, which may be far larger.",
)
_UNCERTAINTY_IN_DEPTH = (
    "Each ± is one standard uncertainty, from the track's noise, its smoothing and an allowance for the depths.",
    "It leaves out a wrong depth, lens, frame rate or known value, which may be far larger.",
)


def measure(
    clips: Annotated[list[Path], Argument(metavar="CLIP...", help="A clip, or one from each of several cameras.")],
    track: Annotated[
        Repeated,
        Option(
            metavar="[NAME=]X,Y@FRAME",
            help="A point on a thing to follow, or X1,Y1,X2,Y2 for a box around it. Pixels count from the top left, "
            "and frames from 0. Repeat it for each clip, and for each thing.",
        ),
    ] = None,
    correct: Annotated[
        Repeated, Option(metavar="[NAME=]X,Y@FRAME", help="Where a thing is, in a frame in which its track is wrong.")
    ] = None,
    span: Annotated[
        Repeated, Option(metavar="[NAME=]X1,Y1,X2,Y2[@FRAME]", help="The ends of a length to measure. Repeatable.")
    ] = None,
    scale: Annotated[
        str | None, Option(metavar="[NAME=]X1,Y1,X2,Y2=LENGTH", help="The ends of a known length, such as 30cm.")
    ] = None,
    prior: Annotated[
        str | None,
        Option(metavar="TEXT", help="Or what is known, as in 'gravity = 9.8 m/s^2' or 'length of the car = 4.5 m'."),
    ] = None,
    ask: Annotated[
        Repeated, Option(metavar="TEXT", help="What to measure, as in 'speed of the ball at 0.5 s'. Repeatable.")
    ] = None,
    fps: Fps = None,
    depth: Annotated[
        Repeated, Option(metavar="TEXT", help="A note such as 't=1s, distance_ball_camera = 1.8 m'. Repeatable.")
    ] = None,
    focal_length: Annotated[
        float | None, Option(metavar="PIXELS", help="With depths. By default, the scale or prior gives it.")
    ] = None,
    calibration: Annotated[
        list[Path] | None, Option(metavar="FILE", help="From `unrote calibrate` or from OpenCV. Repeatable.")
    ] = None,
    calibration_unit: Annotated[str, Option(metavar="UNIT", help="That of its translations.")] = "m",
    offset: Offset = None,
    view: Annotated[int, count("The clip whose times, axes and pixels are reported, and which questions show.")] = 1,
    depth_stream: Annotated[
        Path | None,
        Option(metavar="PATH", help="Aligned depths: a folder of 16-bit images, a .npy or a lossless video."),
    ] = None,
    depth_unit: Annotated[
        str | None, Option(metavar="UNIT", help="That of the stream. By default, mm for whole numbers and else m.")
    ] = None,
    lang: Annotated[str, Option(metavar="en|zh", help="The language of the questions.")] = "en",
    out: Annotated[
        Path | None,
        Option(metavar="PATH", help="A .json or .csv file, or a folder for those, a plot, a clip and questions."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Track things in a clip, and measure their sizes, speeds and accelerations."""
    found = unrote.measure(
        clips,
        track=track or (),
        correct=correct or (),
        span=span or (),
        scale=scale,
        prior=prior,
        ask=ask or (),
        fps=fps,
        depth=depth or (),
        focal_length=focal_length,
        calibration=calibration or (),
        calibration_unit=calibration_unit,
        offset=offset or (),
        view=view,
        depth_stream=depth_stream,
        depth_unit=depth_unit,
        lang=lang,  # type: ignore[arg-type]
        out=out,
    )
    lines = [_tracked(each, found["clip"]) for each in found["objects"]]
    if focal := found["focal_length_px"]:
        lines.append(f"focal length = {_stated(focal)} pixels")
    lines += [f"{each['name']} = {_stated(each)} {each['unit']}" for each in found["quantities"]]
    if focal or found["quantities"]:
        lines += _UNCERTAINTY_IN_DEPTH if focal else _UNCERTAINTY_IN_A_PLANE
    _show(found, [*lines, *(f"Wrote {path}" for path in found.get("files", ()))], as_json)


def calibrate(
    clips: Annotated[list[Path], Argument(metavar="CLIP...", help="One from each camera, of the same moving board.")],
    board: Annotated[str, Option(metavar="COLUMNSxROWS", help="Its squares, not its corners, such as 10x7.")],
    square: Annotated[str, Option(metavar="LENGTH", help="The side of a square, such as 25mm.")],
    out: Annotated[Path, Option(metavar="FILE", help="A .yml, .xml or .json file, in OpenCV's format.")],
    charuco: Annotated[str | None, Option(metavar="NAME", help="A ChArUco board's dictionary, such as 4X4_50.")] = None,
    marker: Annotated[str | None, Option(metavar="LENGTH", help="The side of one of its markers.")] = None,
    offset: Offset = None,
    fps: Fps = None,
    as_json: Json = False,
) -> None:
    """Find the lens and the place of each camera, from clips of a checkerboard or a ChArUco board."""
    options: dict[str, Any] = {"charuco": charuco, "marker": marker, "offset": offset or (), "fps": fps}
    found = unrote.calibrate(clips, out, board=board, square=square, **options)
    lines = [
        f"{each['clip']}: {each['views']} views, focal length {_stated(each['focal_length_px'])} pixels, reprojection "
        f"error {each['reprojection_px']:.2f} pixels, at ({', '.join(f'{x:z.3f}' for x in each['position'])}) m"
        for each in found["cameras"]
    ]
    _show(found, [*lines, f"Wrote {found['path']}"], as_json)


def _show(found: Mapping[str, Any], lines: list[str], as_json: bool) -> None:
    print(json.dumps(found, indent=2) if as_json else "\n".join(lines))
    for warning in found["warnings"]:
        print(f"Warning: {warning}", file=sys.stderr)


def _tracked(thing: Mapping[str, Any], clip: Mapping[str, Any]) -> str:
    text = f"{thing['name']}: seen in {sum(row['seen'] for row in thing['track'])} of {clip['frames']} frames"
    text += f" at {clip['fps']:.5g} a second"
    if breaks := thing["breaks"]:
        text += f", with a sudden change at {', '.join(f'{each:.3g} s' for each in breaks)}"
    if errors := sorted(row["reprojection_px"] for row in thing["track"] if row["reprojection_px"] is not None):
        text += f", with a median reprojection error of {errors[len(errors) // 2]:.2f} pixels"
    return text


def _stated(estimate: Mapping[str, float]) -> str:
    """To the second figure of its uncertainty."""
    value, sd = estimate["value"], estimate["sd"]
    if not sd:
        return f"{value:.5g}"
    digits = 1 - floor(log10(sd))
    return " ± ".join(f"{round(each, digits):.{max(digits, 0)}f}" for each in (value, sd))
