"""One trial, from its first request to its stored verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from unrote.cluster import Batched
from unrote.core.attempt import SHARED, Ask, Attempt, AttemptKey, Call, Question
from unrote.core.errors import UnroteError
from unrote.core.model import ClipFailed, Completion, Message, Request, RequestFailed
from unrote.core.problem import Problem
from unrote.core.verdict import Verdict
from unrote.running.budget import Budget
from unrote.running.clips import Projector
from unrote.running.grading import Rule
from unrote.running.plan import Plan
from unrote.running.progress import Progress
from unrote.running.retries import HOPELESS, GaveUp, Retrying
from unrote.running.searching import SharedCalls, question_of, with_counts
from unrote.store import Store
from unrote.strategies.searches.search import Search


@dataclass
class Trials:
    """Runs the trials of one model."""

    plan: Plan
    model: Retrying
    budget: Budget | None
    judge: Rule | Batched[tuple[Problem, Attempt], list[Verdict]]
    store: Store
    progress: Progress
    scorers: Mapping[str, Retrying]
    """The models that score steps, by name."""
    _projector: Projector = field(default_factory=Projector)
    _failing: set[str] = field(default_factory=set)
    _given_up: set[str] = field(default_factory=set)
    _omitted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._shared = SharedCalls(self.store, self._search_call)

    async def run(self, key: AttemptKey, problem: Problem) -> None:
        strategy, calls = self.plan.strategies[key.strategy], list[Completion]()
        try:
            if isinstance(strategy, Search):
                attempt = await strategy(question_of(problem), partial(self._shared.fetch, key))
            else:
                attempt = await strategy(Question.of(problem), self._asking(key, problem, calls))
        except RequestFailed as failure:
            anew = not self.store.has_attempt(key)
            await self._conclude(key, problem, Attempt(error=str(failure)), calls)
            self._note_failure(key, failure, anew)
        else:
            await self._conclude(key, problem, attempt, calls)
            self._failing.clear()
            self._given_up.clear()

    def _asking(self, key: AttemptKey, problem: Problem, calls: list[Completion]) -> Ask:
        """A resumed attempt is played again from its start, and stored calls answer for the model."""
        stored = self.store.calls(key)

        async def ask(messages: Sequence[Message]) -> Completion:
            if (step := len(calls)) in stored:
                calls.append(stored[step][1])
            else:
                calls.append(await self._call(key, step, self.plan.request(key, problem, step, messages)))
            return calls[-1]

        return ask

    async def _search_call(self, key: AttemptKey, step: int, call: Call) -> Completion:
        return await self._call(key, step, self.plan.search_request(key, step, call), call.scorer)

    async def _call(self, key: AttemptKey, step: int, request: Request, scorer: str | None = None) -> Completion:
        request, complete = await self._projector.loaded(request), partial(self._complete, scorer)
        completion = await (self.budget.spend(request, complete) if self.budget else complete(request))
        if key.strategy == SHARED:
            completion = with_counts(request, completion)
        if not scorer and not self._omitted.issuperset(omitted := completion.sent.get("omitted", ())):
            self._note_omitted(key.model, omitted)
        if "discarded_tokens" in completion.sent:
            self.progress.warn_once(f"{key.model} mishandled a setting, so some replies were asked for again.")
        self.store.add_call(key, step, request.messages, completion)
        self.progress.tokens += completion.input_tokens + completion.output_tokens
        return completion

    async def _complete(self, scorer: str | None, request: Request) -> Completion:
        completion = await (self.scorers[scorer] if scorer else self.model).complete(request)
        if scorer:
            return replace(completion, sent=completion.sent | {"scorer": scorer})
        if shown := next(iter(request.shown.values()), None):
            return replace(completion, sent=completion.sent | {"video": shown.record})
        return completion

    async def _conclude(self, key: AttemptKey, problem: Problem, attempt: Attempt, calls: list[Completion]) -> None:
        judge = self.judge
        verdicts = judge.judge(problem, attempt) if isinstance(judge, Rule) else await judge((problem, attempt))
        tokens = sum(call.input_tokens for call in calls), sum(call.output_tokens for call in calls)
        if attempt.search:
            cost = attempt.search["budgets"][-1]
            tokens = cost["read"] + cost["scorer_read"], cost["written"] + cost["scorer_written"]
        self.store.add_attempt(key, attempt, verdicts, tokens)
        self.progress.done += 1

    def _note_omitted(self, model: str, names: Sequence[str]) -> None:
        """The report must not claim a setting that the model never had."""
        omitted = self.store.facts().get("omitted", {})
        self._omitted.update(names, omitted.get(model, ()))
        self.store.update({"omitted": omitted | {model: sorted(self._omitted)}})
        self.progress.say(f"{model} does not take {' or '.join(names).replace('_', '-')}, and is asked without.")

    def _note_failure(self, key: AttemptKey, failure: RequestFailed, anew: bool) -> None:
        self.progress.failed += 1
        self.progress.warn_once(f"Failed: {failure}")
        if isinstance(failure, ClipFailed):
            return
        self._failing.add(key.problem_id)
        if len(self._failing) == HOPELESS and key.model not in self.store.finished_counts():
            raise UnroteError(f"Every request has failed, on {HOPELESS} different prompts. The last: {failure}")
        # A resumed run starts with the prompts that failed before, and must be able to get past them.
        if anew and isinstance(failure, GaveUp):
            self._given_up.add(key.problem_id)
        if len(self._given_up) >= HOPELESS:
            raise UnroteError(f"{key.model} has stopped answering: {failure} The same command goes on from here.")
