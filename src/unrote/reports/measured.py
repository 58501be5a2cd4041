"""The files of `unrote measure`: its figures, a plot, the clip with the track drawn on it, and questions."""

import csv
import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from unrote.core.errors import UnroteError
from unrote.core.files import replacing
from unrote.measuring.analysis import Analysis
from unrote.measuring.lettering import font_for
from unrote.measuring.questions import COLUMNS, WORST, footing, questions
from unrote.measuring.sketches import drawn, sketch_at
from unrote.measuring.summaries import Results
from unrote.reports.drawing import INK, WIDTH, drawing, marks
from unrote.reports.export import as_text
from unrote.video.encoding import write_timed
from unrote.video.files import clip_at

_TRACK = "object frame t x_px y_px seen x y z speed speed_sd acceleration acceleration_sd reprojection_px".split()
_PANELS = {"speed": "Speed (m/s)", "acceleration": "Acceleration (m/s²)"}
_FASTEST = 30
"""Frames a second. High-speed footage is slowed to this, so that the track can be seen."""

Summary = dict[str, Any]


def write_analysis(analysis: Analysis, results: Results, summary: Summary, out: Path) -> list[Path]:
    """A folder gets every file. Any warning about the questions is added to the summary."""
    if write := {".json": _write_json, ".csv": _write_track}.get(out.suffix.lower()):
        write(summary, out)
        return [out]
    stem = Path(analysis.frames.clip.name).stem
    files = _add_questions(analysis, results, summary, out)
    _write_json(summary, figures := out / f"{stem}.measured.json")
    _write_clip(analysis, clip := out / f"{stem}.tracked.mp4")
    files += figures, clip
    if summary["objects"]:
        _write_track(summary, table := out / f"{stem}.track.csv")
        _write_plot(summary, plot := out / f"{stem}.plot.png")
        files += table, plot
    return files


def _write_json(summary: Summary, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(summary, indent=2, ensure_ascii=False), "utf-8")


def _write_track(summary: Summary, path: Path) -> None:
    _write_rows(path, _TRACK, ({"object": each["name"]} | row for each in summary["objects"] for row in each["track"]))


def _write_rows(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows({name: as_text(cell) for name, cell in row.items()} for row in rows)


def _add_questions(analysis: Analysis, results: Results, summary: Summary, folder: Path) -> list[Path]:
    """To those that are there. One that was measured before is replaced."""
    clip, table = analysis.frames.clip, folder / "questions.csv"
    copy = folder / "videos" / clip.name
    if copy.exists() and clip_at(copy).id != clip.id:
        raise UnroteError(f"{folder} holds the measurements of another clip called {clip.name}. Choose another --out.")
    columns, rows = _questions_in(table)
    new = {str(row["id"]): row for row in questions(analysis, results, f"videos/{clip.name}")}
    if not new:
        summary["warnings"].append(
            f"No question was written. One needs a prior and an answer, each sure to {WORST:.0%}."
        )
        return []
    if not copy.exists():
        with replacing(copy) as draft:
            shutil.copyfile(clip.path, draft)
    fresh = next(iter(new.values()))
    earlier = [row for row in rows if row["video"] == fresh["video"] and row["id"] not in new]
    if stale := [row["id"] for row in earlier if footing(row) != footing(fresh)]:
        summary["warnings"].append(
            f"{table} keeps questions on this clip from another frame rate, scale or offset. "
            f"If that was wrong, delete their rows: {', '.join(stale)}."
        )
    kept = [{**row, **new.pop(row["id"], {})} for row in rows]
    _write_rows(table, columns, [*kept, *new.values()])
    return [table]


def _questions_in(table: Path) -> tuple[Sequence[str], list[dict[str, str]]]:
    if not table.exists():
        return COLUMNS, []
    try:
        with table.open(encoding="utf-8-sig", newline="") as file:
            rows = list(reader := csv.DictReader(file))
        if set(COLUMNS) <= set(reader.fieldnames or ()) and not any(None in row for row in rows):
            return reader.fieldnames or (), rows
    except (OSError, UnicodeError, csv.Error):
        pass
    raise UnroteError(
        f"Cannot add to {table}: it is not as unrote wrote it, in UTF-8 with commas. Choose another --out."
    )


def _write_clip(analysis: Analysis, path: Path) -> None:
    frames = analysis.frames
    slower = max(1, frames.fps / _FASTEST)
    pictures = (
        (float(time * slower), drawn(frames[index], [sketch_at(each, index) for each in analysis.things], 1280))
        for index, time in enumerate(frames.times)
    )
    write_timed(path, pictures, frames.fps / slower, crf=20)


def _write_plot(summary: Summary, path: Path) -> None:
    with drawing(), replacing(path) as draft:
        figure = Figure(figsize=(WIDTH, 4.8), layout="constrained")
        axes = figure.subplot_mosaic([["path", name] for name in _PANELS])
        for each, (colour, shape) in zip(summary["objects"], marks(), strict=False):
            column = {name: np.array([row[name] for row in each["track"]], float) for name in _TRACK[1:]}
            style: dict[str, Any] = {"color": colour, "marker": shape, "markersize": 3, "linewidth": 1}
            axes["path"].plot(column["x"], column["y"], label=each["name"], **style)
            pieces = np.searchsorted(each["breaks"], column["t"])
            for name in _PANELS:
                for piece in set(pieces):
                    times, values, sds = (column[key][pieces == piece] for key in ("t", name, f"{name}_sd"))
                    axes[name].plot(times, values, **style)
                    axes[name].fill_between(
                        times, values - 2 * sds, values + 2 * sds, color=colour, alpha=0.2, linewidth=0
                    )
                for time in each["breaks"]:
                    axes[name].axvline(time, color=INK, linestyle=":", linewidth=0.8)
        axes["path"].set(xlabel="Right (m)", ylabel="Down (m)", title="Path, as the camera faces it")
        axes["path"].set_aspect("equal", "datalim")
        axes["path"].invert_yaxis()
        for entry in axes["path"].legend().get_texts():
            entry.set_fontproperties(font_for(entry.get_text()))
        axes["speed"].set_title("Shaded: ±2 uncertainties. Dotted: a sudden change")
        for name, label in _PANELS.items():
            axes[name].set(xlabel="Time (s)", ylabel=label, ylim=(0, 1.1 * axes[name].get_ylim()[1]))
            axes[name].grid()
        figure.savefig(draft, format="png", dpi=130)
