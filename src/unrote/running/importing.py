"""Making a run out of responses that were recorded elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from unrote.benchmarks.recorded import Recording
from unrote.core.seeds import digest
from unrote.running.grading import judge
from unrote.running.plan import default_folder, settle
from unrote.store import Store


def import_recording(recording: Recording, paths: Sequence[Path], folder: Path | None) -> Path:
    settings = {
        "files": [path.name for path in paths],
        "problems": digest([digest(p.id, p.prompt, p.gold) for p in recording.problems])[:16],
        "responses": digest([digest(key, attempt.replies) for key, attempt in recording.attempts])[:16],
    }
    folder = folder or default_folder(settings, "graded", paths[0].stem[:30])
    problems = {problem.id: problem for problem in recording.problems}
    with Store.writing(folder) as store:
        settle(store, settings, recording.problems, recording.notes)
        finished = store.finished()
        for key, attempt in recording.attempts:
            if key not in finished:
                store.add_attempt(key, attempt, judge(problems[key.problem_id], attempt))
    return folder
