"""The run loop: every trial that is not yet stored is asked, stored as it arrives, and graded."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from pathlib import Path

from unrote.core.attempt import Attempt, AttemptKey, Question, Strategy
from unrote.core.errors import UnroteError, require_positive
from unrote.core.model import Access, Completion, Message, Request, RequestFailed
from unrote.core.problem import COMPLETION, Problem
from unrote.core.seeds import seed_from
from unrote.models import open_model, split_name
from unrote.running.grading import Rule
from unrote.running.plan import Plan, settle
from unrote.running.progress import Progress
from unrote.running.retries import Retrying
from unrote.store import Store
from unrote.strategies import make_strategy

# Without these, a base model goes on to set itself another problem.
_COMPLETION_STOPS = ("\n\n", "Problem:", "题目：")

_HOPELESS = 20
"""Prompts that may fail, with none answered, before the fault is taken to lie in the settings."""

_Job = tuple[AttemptKey, Problem]


@dataclass(frozen=True, kw_only=True)
class Means:
    """How the work gets done. None of it is part of the run's identity, so it may change on resuming."""

    base_url: str | None = None
    device: str | None = None
    concurrency: int | None = None
    quiet: bool = False


async def execute(plan: Plan, folder: Path, means: Means) -> None:
    require_positive(concurrency=means.concurrency)
    strategies = {name: make_strategy(name, turns=plan.turns or 0) for name in plan.strategies}
    providers = {split_name(name)[0] for name in plan.models}
    if means.base_url and providers == {"hf"}:
        raise UnroteError("--base-url applies to a served model. Name the model openai/NAME, not hf/NAME.")
    if set(strategies) != {"once"} and any(problem.style == COMPLETION for problem in plan.problems):
        raise UnroteError("A prompt in completion style has no later turns, so its strategy must be 'once'.")
    with Store.writing(folder) as store:
        settle(store, plan.described(), plan.problems, plan.notes)
        finished = sum(store.finished_counts().values())
        total = len(plan.models) * len(strategies) * len(plan.problems) * plan.trials
        progress = Progress(total, finished, quiet=means.quiet)
        stored = f", {finished} of them already stored" if finished else ""
        progress.say(f"{len(plan.problems)} problems, {total} attempts{stored}, in {folder}")
        for name in plan.models:
            if next(_pending(plan, name, store), None) is None:
                continue
            model = open_model(name, Access(base_url=means.base_url, device=means.device))
            async with aclosing(model):
                worker = _Worker(plan, strategies, Retrying(model, progress), Rule.of(store), store, progress)
                await worker.drain(_pending(plan, name, store), means.concurrency or model.concurrency)


def _pending(plan: Plan, model: str, store: Store) -> Iterator[_Job]:
    """The trials of a problem come together, so that a batch or a server's cache shares their prompt."""
    for strategy in plan.strategies:
        for problem in plan.problems:
            finished = store.finished(model, strategy, problem.id)
            for trial in range(plan.trials):
                if trial not in finished:
                    yield AttemptKey(model, strategy, problem.id, trial), problem


@dataclass
class _Worker:
    plan: Plan
    strategies: dict[str, Strategy]
    model: Retrying
    rule: Rule
    store: Store
    progress: Progress
    failing: set[str] = field(default_factory=set)

    async def drain(self, jobs: Iterator[_Job], concurrency: int) -> None:
        async def work() -> None:
            for key, problem in jobs:
                await self._attempt(key, problem)

        display = asyncio.create_task(self.progress.show())
        workers = [asyncio.create_task(work()) for _ in range(min(concurrency, self.progress.total))]
        try:
            await asyncio.gather(*workers)
        finally:
            for task in (*workers, display):
                task.cancel()
            await asyncio.gather(*workers, display, return_exceptions=True)

    async def _attempt(self, key: AttemptKey, problem: Problem) -> None:
        stored, calls = self.store.calls(key), list[Completion]()
        chat = problem.style != COMPLETION

        async def ask(messages: Sequence[Message]) -> Completion:
            """A resumed attempt is played again from its start, and stored calls answer for the model."""
            step = len(calls)
            if step in stored:
                completion = stored[step][1]
            else:
                seed = seed_from(self.plan.seed, key.strategy, key.problem_id, key.trial, step)
                stop = () if chat else _COMPLETION_STOPS
                completion = await self.model.complete(Request(tuple(messages), self.plan.settings, seed, chat, stop))
                self.store.add_call(key, step, messages, completion)
            calls.append(completion)
            return completion

        try:
            question = Question(problem.prompt, problem.lang, problem.follow_ups)
            attempt = await self.strategies[key.strategy](question, ask)
        except RequestFailed as failure:
            attempt = Attempt(error=str(failure))
            self.progress.failed += 1
            self.progress.warn_once(f"Failed: {failure}")
        self.store.add_attempt(key, attempt, self.rule.judge(problem, attempt), calls)
        self.progress.done += 1
        if attempt.error:
            self._stop_if_hopeless(problem, attempt.error)

    def _stop_if_hopeless(self, problem: Problem, error: str) -> None:
        self.failing.add(problem.id)
        if len(self.failing) == _HOPELESS and not self.store.has_responses():
            raise UnroteError(f"Every request has failed, on {_HOPELESS} different prompts. The last: {error}")
