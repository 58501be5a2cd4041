"""An uploaded clip: its frames for the page, its tracks, and its questions."""

import csv
import io
import shutil
import zipfile
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import unrote
from unrote.core.errors import UnroteError
from unrote.core.files import replacing
from unrote.core.problem import pick
from unrote.reports.export import as_text
from unrote.video.files import clip_at
from unrote.web import jobs
from unrote.web.limits import CLIP_FRAMES
from unrote.web.models import Job, Upload

OUTPUTS = "track.csv", "plot.png", "tracked.mp4", "measured.json"

_SHOWN = 720


def is_possible() -> bool:
    return all(map(find_spec, ("av", "cv2", "PIL")))


def frame_file(upload: Upload, frame: int) -> Path:
    return upload.folder / "frames" / f"{frame}.jpg"


def output_file(upload: Upload, name: str) -> Path:
    return upload.folder / "out" / f"{upload.file.stem}.{name}"


def prepare(job: Job) -> None:
    """A browser cannot step through a video frame by frame with certainty, so it is given pictures."""
    from PIL import Image

    from unrote.video import decoding

    upload = Upload.objects.get(id=job.subject)
    footage, times = decoding.survey(clip := clip_at(upload.file, upload.fps)), []
    if footage.frames > CLIP_FRAMES:
        english = f"It has {footage.frames} frames, and the limit is {CLIP_FRAMES}. Trim it."
        chinese = f"该视频有 {footage.frames} 帧，上限为 {CLIP_FRAMES} 帧，请剪短后再上传。"
        raise UnroteError(pick(job.arguments.get("lang", "en"), english, chinese))
    for frame, picture in enumerate(decoding.pictures(clip, _SHOWN)):
        with replacing(frame_file(upload, frame)) as draft:
            Image.fromarray(picture.pixels).save(draft, "JPEG", quality=88)
        times.append(round(picture.time, 4))
        if not frame % 25:
            jobs.advance(job, frame, footage.frames)
    Upload.objects.filter(id=upload.id).update(
        footage={"width": footage.width, "height": footage.height, "times": times}
    )


def measure(job: Job) -> None:
    """Questions that were saved take their new answers."""
    upload = Upload.objects.get(id=job.subject)
    if not (marks := upload.marks).get("scale") or not marks.get("points"):
        return
    shutil.rmtree(out := upload.folder / "out", ignore_errors=True)
    scale, firsts, others = marks["scale"], dict[str, str](), list[str]()
    for point in marks["points"]:
        text = "{name}={x},{y}@{frame}".format(**point)
        others += [text] * (firsts.setdefault(point["name"], text) != text)
    known = "{name}={x1},{y1},{x2},{y2}={length}".format(**scale)
    found = unrote.measure(
        upload.file, fps=upload.fps, scale=known, track=[*firsts.values()], correct=others, lang=marks["lang"], out=out
    )
    shutil.rmtree(out / "videos", ignore_errors=True)
    kept = {
        "warnings": found["warnings"],
        "tracks": {each["name"]: [_shown(row) for row in each["track"]] for each in found["objects"]},
        "questions": _rows(out / "questions.csv"),
    }
    chosen = {row["id"] for row in upload.saved}
    saved = [row for row in kept["questions"] if row["id"] in chosen]
    Upload.objects.filter(id=upload.id, marks=marks).update(found=kept, saved=saved)


def _shown(row: dict[str, Any]) -> list[float]:
    return [row["frame"], round(row["x_px"], 1), round(row["y_px"], 1), row["seen"]]


def _rows(table: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(table.read_text("utf-8-sig")))) if table.exists() else []


def archive(uploads: Iterable[Upload]) -> IO[bytes]:
    """The saved questions with their clips, laid out for `unrote run`. Those with stale answers are left out."""
    file, rows = TemporaryFile(), []  # noqa: SIM115
    with zipfile.ZipFile(file, "w") as bundle:
        for upload in (each for each in uploads if each.saved and each.found):
            bundle.write(upload.file, f"videos/{upload.file.name}")
            rows += [row | {"id": f"{upload.file.stem}-{row['id'][-6:]}"} for row in upload.saved]
        if rows:
            from unrote.measuring.questions import COLUMNS

            writer = csv.DictWriter(table := io.StringIO(), COLUMNS, extrasaction="ignore")
            writer.writeheader()
            writer.writerows({name: as_text(cell) for name, cell in row.items()} for row in rows)
            bundle.writestr("questions.csv", table.getvalue().encode("utf-8-sig"))
    file.seek(0)
    return file
