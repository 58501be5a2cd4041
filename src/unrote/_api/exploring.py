"""`unrote.explore`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unrote._api.models import named, stored_param
from unrote.core.errors import UnroteError
from unrote.core.keywords import StrPath
from unrote.core.model import DEFAULT_MODEL, TIMEOUT, Access, Settings
from unrote.core.problem import LANGS, Lang
from unrote.models.function import Function
from unrote.running.blocking import block_on
from unrote.running.means import Means
from unrote.running.progress import Progress

if TYPE_CHECKING:
    from unrote.exploring.notebook import Notebook

Texts = StrPath | Sequence[StrPath]

DEFAULT_ROUNDS = 5


def explore(
    problem: StrPath,
    model: str | Function | None = None,
    *,
    rounds: int | None = None,
    hint: Texts = (),
    candidate: Texts = (),
    pause: bool = False,
    baseline_steps: int | None = None,
    check: bool = False,
    out: StrPath | None = None,
    seed: int = 0,
    lang: Lang | None = None,
    temperature: float = 1.0,
    top_p: float | None = None,
    max_tokens: int | None = None,
    param: Mapping[str, Any] | None = None,
    base_url: str | None = None,
    headers: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    device: str | None = None,
    quiet: bool = False,
) -> dict[str, Any]:
    """Works on a problem in rounds, or goes on with its notebook, and returns what `--json` prints.

    The arguments are the flags of `unrote explore`. A hint or a candidate that is a `str` is the text itself, and one
    that is a `Path` is a file to read. With either, and neither `model` nor `rounds`, no model is asked.
    """
    from unrote.exploring import baselines, certificate, opening, publishing, steering
    from unrote.exploring.notebook import Notebook
    from unrote.exploring.problems import SCORED
    from unrote.exploring.rounds import Rounds

    if check:
        if model or rounds or hint or candidate or out:
            raise UnroteError("--check takes a certificate, and no model, rounds, hint, candidate or --out.")
        path = Path(problem).expanduser()
        return certificate.check_certificate(path / certificate.CERTIFICATE if path.is_dir() else path)
    _refuse_nonsense(lang, rounds=rounds, baseline_steps=baseline_steps)
    settings = Settings(float(temperature), top_p, max_tokens, stored_param(param))
    settings.check_sampling()
    folder, heading = opening.located(os.fspath(problem), Path(out).expanduser() if out else None)
    scored = SCORED[heading.problem] if heading.text is None else None
    hints = [steering.read_hint(each) for each in _texts(hint)]
    candidates = [steering.read_candidate(scored, each, lang or "en") for each in _texts(candidate)]
    only_steers = bool(hints or candidates) and model is None and rounds is None
    wanted = 0 if only_steers else DEFAULT_ROUNDS if rounds is None else rounds
    steps = baseline_steps if baseline_steps is not None else 0 if only_steers else baselines.DEFAULT_STEPS

    [name] = named([DEFAULT_MODEL if model is None else model])
    means = Means(
        access=Access(base_url=base_url, headers=dict(headers or {}), proxy=proxy, timeout=timeout, device=device),
        functions={name: model} if callable(model) else {},
    )
    means.check_fits((name,))
    notebook, progress = Notebook.begin(folder, heading), Progress(wanted, 0, quiet=quiet)
    if wanted and model is None:
        _refuse_a_silent_change(notebook)
    lang = lang or notebook.lang
    progress.say(f"{heading.problem}{'' if scored else ' (unverified)'}, in {folder}")
    try:
        steering.check_proposals(notebook, lang)
        for text in hints:
            progress.say(steering.add_hint(notebook, text, lang))
        for text in candidates:
            progress.say(steering.add_candidate(notebook, text, lang))
        if scored and steps and not steering.has_baseline(notebook, seed, steps):
            progress.say(steering.add_baseline(notebook, scored, seed, steps))
        if wanted:
            block_on(Rounds(notebook, name, wanted, settings, seed, lang, means, progress, pause).run())
    finally:
        summary = publishing.publish(notebook)
    return summary


def _texts(given: Texts) -> list[str | Path]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [each if isinstance(each, str) else Path(each).expanduser() for each in several]


def _refuse_nonsense(lang: str | None, **amounts: float | None) -> None:
    if lang not in (None, *LANGS):
        raise UnroteError(f"--lang takes {' or '.join(LANGS)}, not '{lang}'.")
    for name, amount in amounts.items():
        if amount is not None and not 0 <= amount < float("inf"):
            raise UnroteError(f"{name.replace('_', '-')} must be 0 or more, not {amount}.")


def _refuse_a_silent_change(notebook: "Notebook") -> None:
    """The last model cannot simply be asked again, for its server's address is not stored."""
    if (past := notebook.rounds) and (last := past[-1].call.model) != DEFAULT_MODEL:
        raise UnroteError(
            f"The last round in {notebook.folder} was by {last}. Name a model with --model to go on, "
            "or add --rounds 0 to see how the notebook stands."
        )
