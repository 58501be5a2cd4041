"""`unrote.run`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, overload

from unrote import suites
from unrote._api.runs import Run
from unrote.benchmarks.decimals import Mark
from unrote.core.errors import UnroteError
from unrote.core.keywords import Names, StrPath, several
from unrote.core.model import TIMEOUT, Access, Settings
from unrote.core.problem import Lang
from unrote.models import DEFAULT_MODEL, check_param, split_name
from unrote.models.function import Function, edition_of, name_of_function
from unrote.running.blocking import block_on
from unrote.running.means import Means
from unrote.running.plan import Plan, default_folder
from unrote.running.preview import preview
from unrote.running.runner import execute
from unrote.strategies import make_strategy
from unrote.strategies.reconsider import DEFAULT_TURNS
from unrote.suites.selection import Choices

Sources = StrPath | Sequence[StrPath]
Models = str | Function | Sequence[str | Function]


@overload
def run(suite: Sources, model: Models = ..., *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
@overload
def run(suite: Sources, model: Models = ..., *, dry_run: Literal[True], **options: Any) -> dict[str, Any]: ...
def run(  # type: ignore[misc]  # The overloads do not repeat each keyword.
    suite: Sources,
    model: Models = DEFAULT_MODEL,
    *,
    trials: int | None = None,
    out: StrPath | None = None,
    strategy: Names = (),
    turns: int | None = None,
    limit: int | None = None,
    seed: int = 0,
    lang: Lang | None = None,
    level: int | None = None,
    variations: int | None = None,
    style: Names = (),
    perturbation: Names = (),
    ids: str | Sequence[int] | None = None,
    data: StrPath | None = None,
    subset: str | None = None,
    split: str | None = None,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
    temperature: float = 1.0,
    top_p: float | None = None,
    max_tokens: int | None = None,
    param: Mapping[str, Any] | None = None,
    base_url: str | None = None,
    headers: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    device: str | None = None,
    concurrency: int | None = None,
    rpm: float | None = None,
    token_budget: int | None = None,
    scheduler: StrPath | None = None,
    dry_run: bool = False,
    quiet: bool = False,
    report: bool = True,
) -> Run | dict[str, Any]:
    """Runs a model on suites, families or files of problems, or finishes the same run if `out` holds it.

    The arguments are the flags of `unrote run`. Trials whose requests fail for good are stored with the
    status `error`, and are tried again by the next call. A dry run returns what would be sent.
    """
    models = _named(model)
    means = Means(
        access=Access(base_url=base_url, headers=dict(headers or {}), proxy=proxy, timeout=timeout, device=device),
        functions={name: function for name, function in models.items() if function},
        concurrency=concurrency,
        rpm=rpm,
        token_budget=token_budget,
        scheduler=scheduler,
        quiet=quiet,
    )
    means.check_fits(tuple(models))
    choices = Choices(
        seed=seed,
        lang=lang,
        level=level,
        variations=variations,
        styles=several(style),
        perturbations=several(perturbation),
        ids=ids if ids is None or isinstance(ids, str) else ",".join(map(str, ids)),
        data=None if data is None else Path(data),
        subset=subset,
        split=split,
        columns=tuple((columns or {}).items()),
        decimal=decimal,
    )
    names = several(suite)
    selection = suites.select(names, choices, limit)
    strategies = several(strategy) or selection.strategies or ("once",)
    if "reconsider" in strategies:
        turns = (selection.turns or DEFAULT_TURNS) if turns is None else turns
    elif turns is not None:
        raise UnroteError("--turns applies only to --strategy reconsider.")
    plan = Plan(
        names=names,
        problems=selection.problems,
        notes=selection.notes,
        models=tuple(models),
        strategies={name: make_strategy(name, turns=turns or 0) for name in strategies},
        turns=turns,
        trials=selection.trials if trials is None else trials,
        seed=seed,
        settings=Settings(float(temperature), top_p, max_tokens, _as_stored(param)),
        choices={"limit": limit, **choices.described()},
    )
    identity = plan.described() | {"code": list(filter(None, map(edition_of, models, models.values()))) or None}
    folder = Path(out).expanduser() if out else default_folder(identity, names[0], plan.models[0])
    if dry_run:
        return block_on(preview(plan, folder, means))
    block_on(execute(plan, folder, means))
    finished = Run(folder)
    if report:
        finished.report()
    return finished


def _named(given: Models) -> dict[str, Function | None]:
    models: dict[str, Function | None] = {}
    for model in ([given] if isinstance(given, str) or callable(given) else given) or [DEFAULT_MODEL]:
        if isinstance(model, str):
            split_name(model)
            models[model] = None
        elif not callable(model):
            raise UnroteError(f"A model is a name or a function, not {model!r:.80}.")
        elif models.setdefault(name := name_of_function(model), model) is not model:
            raise UnroteError(f"Two functions would both be called {name}. Give each a `__name__` of its own.")
    return models


def _as_stored(param: Mapping[str, Any] | None) -> dict[str, Any] | None:
    try:
        return json.loads(json.dumps(check_param(dict(param or {})), allow_nan=False)) or None
    except (TypeError, ValueError) as error:
        raise UnroteError(f"--param takes only values that JSON can hold: {error}.") from None
