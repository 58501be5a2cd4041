"""Runs written straight into a store, for models whose every answer is chosen by the test."""

from pathlib import Path

import unrote
from unrote.core.attempt import Attempt, AttemptKey, Reply
from unrote.store import Store

_STATUSES = {True: unrote.Status.CORRECT, False: unrote.Status.WRONG, None: unrote.Status.ERROR}


def sums(count, name="sums", start=0, **fields):
    """A benchmark's problems. The gold of each is its number."""
    usual = {"family": name, "tags": {"benchmark": name}}
    return [
        unrote.Problem(id=f"{name}-{n}", base_id=f"{name}-{n}", prompt=f"{name} {n}?", gold=str(n), **usual | fields)
        for n in range(start, start + count)
    ]


def variations(count, name="puzzle"):
    return [
        unrote.Problem(
            id=f"{name}-{n}",
            base_id=f"{name}-{n}",
            family=name,
            version=1,
            variation=n,
            prompt=f"{name} {n}?",
            gold=str(n),
        )
        for n in range(1, count + 1)
    ]


def below(limit):
    return lambda problem, trial: int(problem.gold) < limit


def stored(folder, problems, models, *, facts=None, **settings):
    """Each model is a function of the problem and the trial: True, False, None for a failure, or ... for no trial."""
    usual = {
        "suite": [problems[0].family],
        "model": list(models),
        "strategy": ["once"],
        "trials": 1,
        "temperature": 1.0,
    }
    settings = usual | settings
    with Store.writing(Path(folder)) as store:
        store.begin(problems, {"settings": settings, "notes": [], **(facts or {})})
        for model, is_right in models.items():
            for problem in problems:
                for trial in range(settings["trials"]):
                    if (right := is_right(problem, trial)) is not ...:
                        attempt = Attempt(error="Refused.") if right is None else Attempt((Reply(f"Try {trial}"),))
                        verdict = unrote.Verdict(_STATUSES[right], float(bool(right)), "0", "Scripted.")
                        store.add_attempt(AttemptKey(model, "once", problem.id, trial), attempt, [verdict])
    return unrote.Run(folder)
