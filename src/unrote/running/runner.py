"""The run loop: every trial that is not yet stored is handed out, one model after another."""

from collections.abc import Iterator
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from unrote.cluster import Batched, Workers, each, workers_at
from unrote.core.attempt import AttemptKey
from unrote.core.errors import UnroteError
from unrote.core.model import Message, Model, Request, RequestFailed
from unrote.core.problem import Problem
from unrote.core.words import counted
from unrote.models import check_continuing, check_video, is_served, open_model
from unrote.running.budget import Budget, Spent, tokens_used
from unrote.running.drain import drain
from unrote.running.gate import Gate
from unrote.running.grading import Rule
from unrote.running.means import Means
from unrote.running.plan import Plan, settle
from unrote.running.progress import Progress
from unrote.running.remote import RemoteModel
from unrote.running.retries import Retrying
from unrote.running.trials import Trials
from unrote.store import Store

_GRADED_TOGETHER = 200
_UNBOUNDED = 10**9
_BEGUN = Message("user", "Count to three."), Message("assistant", "One")


async def execute(plan: Plan, folder: Path, means: Means) -> bool:
    """Returns false if it stopped at the token budget."""
    with workers_at(means.scheduler) as workers, Store.writing(folder) as store:
        settle(store, plan.described(), plan.problems, plan.notes)
        finished = store.finished_counts()
        unfinished = [name for name in plan.models if finished.get(name, 0) < plan.attempts_a_model]
        progress = Progress(plan.attempts_a_model * len(plan.models), sum(finished.values()), quiet=means.quiet)
        stored = f", {progress.done} of them already stored" if progress.done else ""
        progress.say(
            f"{counted(len(plan.problems), 'problem')}, {counted(progress.total, 'attempt')}{stored}, in {folder}"
        )
        if means.functions and not progress.done:
            progress.say(f"To go on with this run later, pass out={str(folder)!r}.")
        if workers and unfinished and not workers.count():
            progress.say("The cluster has no workers yet. The run goes on when one joins.")
        for name in filter(is_served, unfinished[1:]):
            await open_model(name, means.access).aclose()  # A missing key should not wait for its model's turn.
        for name in unfinished:
            # A model on workers is checked there, where its files are.
            if plan.settings.video and (is_served(name) or not workers):
                check_video(name, means.access, plan.settings.video)
            if plan.continues:
                check_continuing(name, means.access, means.functions.get(name))
        budget = None
        if means.token_budget:
            budget = Budget(means.token_budget, sum(tokens_used(*call) for call in store.all_calls()))
        for name in unfinished:
            try:
                await _run_model(name, plan, means, store, workers, budget, progress)
            except Spent:
                progress.say(
                    f"Stopped at the token budget of {means.token_budget:,}, with {progress.total - progress.done:,} "
                    "attempts to go. The same command with a larger --token-budget, or none, goes on from here."
                )
                return False
            except UnroteError:
                if (answered := store.answering_models()) and name not in answered:
                    progress.say(f"To correct the name {name} and keep what is stored, add --out {folder}")
                raise
    return True


async def _run_model(
    name: str,
    plan: Plan,
    means: Means,
    store: Store,
    workers: Workers | None,
    budget: Budget | None,
    progress: Progress,
) -> None:
    rule = Rule.of(store)
    judge = workers and Batched(workers, partial(each, rule.judge_pair), _GRADED_TOGETHER)
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(aclosing(_opened(name, means, workers)))
        remote = isinstance(model, RemoteModel)
        width = means.concurrency or model.concurrency
        progress.gate = gate = Gate(_UNBOUNDED if remote else width, means.rpm)
        scorers = {}
        for scorer, opened in means.scorers.items():
            # A model that judges its own steps is loaded once, and one limit on its load covers both uses.
            is_loaded = scorer == name and not is_served(name)
            own = model if is_loaded else await stack.enter_async_context(aclosing(opened()))
            most = min(means.concurrency or _UNBOUNDED, own.concurrency)
            scorers[scorer] = Retrying(own, gate if scorer == name else Gate(most, means.rpm), progress)
        trials = Trials(plan, Retrying(model, gate, progress), budget, judge or rule, store, progress, scorers)
        if plan.continues and is_served(name):
            # Whether a server continues is found out by trying, and must be known before anything is paid for.
            with suppress(RequestFailed):
                await trials.model.complete(Request(_BEGUN, replace(plan.settings, max_tokens=1)))
        async with progress.shown():
            await drain(
                _pending(plan, name, store),
                lambda job: trials.run(*job),
                lambda: model.concurrency if remote else width,
            )


def _opened(name: str, means: Means, workers: Workers | None) -> Model:
    """A served model is always asked from here, so that its key stays here and one limit covers all its requests."""
    if workers and not is_served(name):
        return RemoteModel(workers, name, means.functions.get(name), means.access.device, means.concurrency)
    return means.opened(name)


def _pending(plan: Plan, model: str, store: Store) -> Iterator[tuple[AttemptKey, Problem]]:
    """The trials of a problem come together, so that a batch or a server's cache shares their prompt."""
    for strategy in plan.strategies:
        for problem in plan.problems:
            finished = store.finished(model, strategy, problem.id)
            for trial in range(plan.trials):
                if trial not in finished:
                    yield AttemptKey(model, strategy, problem.id, trial), problem
