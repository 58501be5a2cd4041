"""What a run would send, worked out without sending or writing anything."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from unrote.core.attempt import AttemptKey, Call, Question
from unrote.core.clip import Clip
from unrote.core.model import Completion, Message, Request
from unrote.core.problem import Problem
from unrote.models import check_continuing, check_video, is_served, preview_request
from unrote.running.budget import estimated_tokens, frame_tokens, tokens_used
from unrote.running.means import Means
from unrote.running.plan import Plan, refuse_another
from unrote.running.searching import question_of
from unrote.store import Store
from unrote.strategies.searches.search import Search
from unrote.video.files import BadClip

_EXAMPLES = 2
_FORMS = {"frames": "each with its time", "paper": "without times", "native": "as a video file"}
_ON_SEARCHES = (
    "What a search asks depends on what the model writes. The estimate is for responses that are empty: beam, think "
    "and rollouts will make more requests, vote and revise may make fewer, and those of scorers are left out."
)


class _Clips:
    """How each clip would be shown, as far as can be told without decoding it."""

    def __init__(self, plan: Plan) -> None:
        self._settings = plan.settings
        shown = plan.problems if plan.settings.video else ()
        self._generated = {each.video.name for each in shown if each.video and each.version is not None}
        self._records: dict[Clip, dict[str, Any] | None] = {}
        self._faults: dict[str, str] = {}

    def tokens(self, request: Request) -> int:
        return sum(frame_tokens(self._record(message.video)) for message in request.messages if message.video)

    def summarised(self, request: Request) -> Request:
        messages = (
            Message(role, self._summary(clip) + text if clip else text) for role, text, clip in request.messages
        )
        return replace(request, messages=tuple(messages))

    def notes(self) -> list[str]:
        notes = []
        if unfilmed := self._faults.keys() & self._generated:
            notes.append(f"The estimate leaves out the frames of clips that are not yet filmed ({len(unfilmed):,}).")
        if bad := [finding for name, finding in self._faults.items() if name not in unfilmed]:
            notes.append(f"The estimate leaves out the frames of clips that cannot be read ({len(bad):,}). {bad[0]}")
        return notes

    def _summary(self, clip: Clip) -> str:
        if (record := self._record(clip)) is None:
            return f"[The frames of {clip.name}]\n"
        size, form = f"{record['width']}×{record['height']}", _FORMS[record["mode"]]
        return f"[{record['frames']} frames of {clip.name}, {size} pixels, {form}]\n"

    def _record(self, clip: Clip) -> dict[str, Any] | None:
        from unrote.video.showing import outline

        if clip not in self._records:
            try:
                self._records[clip] = outline(clip, self._settings)
            except BadClip as fault:
                self._records[clip], self._faults[clip.name] = None, fault.finding
        return self._records[clip]


async def preview(plan: Plan, folder: Path, means: Means) -> dict[str, Any]:
    with ExitStack() as stack:
        store = stack.enter_context(Store.reading(folder)) if Store.exists(folder) else None
        if store and store.has_responses():
            refuse_another(store, plan.described(), plan.problems)
        for name in filter(is_served, plan.models):
            if plan.settings.video:
                check_video(name, means.access, plan.settings.video)
        for name in plan.models if plan.continues else ():
            check_continuing(name, means.access, means.functions.get(name))
        clips = _Clips(plan)
        models = [await _for_model(name, plan, means, store, clips) for name in plan.models]
        return {
            "path": str(folder),
            "problems": len(plan.problems),
            "trials": plan.trials,
            "notes": plan.notes + clips.notes() + [_ON_SEARCHES] * bool(plan.searching),
            "tokens_used": sum(tokens_used(*call) for call in store.all_calls()) if store else 0,
            "models": models,
        }


async def _for_model(name: str, plan: Plan, means: Means, store: Store | None, clips: _Clips) -> dict[str, Any]:
    attempts = requests = tokens = 0
    examples: list[dict[str, Any]] = []
    for problem in plan.problems:
        made = set[Call]()
        for strategy in plan.strategies:
            if trials := plan.trials - (len(store.finished(name, strategy, problem.id)) if store else 0):
                sent = await _rehearse(plan, AttemptKey(name, strategy, problem.id, 0), problem, made)
                attempts += trials
                requests += trials * len(sent)
                tokens += trials * sum(estimated_tokens(request.messages) + clips.tokens(request) for request in sent)
                if sent and len(examples) < _EXAMPLES:
                    examples.append(preview_request(name, means.access, clips.summarised(sent[0])))
    # How many requests go on from a partial answer, and for how long, depends on what the model writes.
    limit = None if plan.continues else plan.settings.max_tokens
    return {
        "model": name,
        "attempts": attempts,
        "stored": plan.attempts_a_model - attempts,
        "requests": requests,
        "input_tokens": tokens,
        "most_output_tokens": limit and limit * requests,
        "examples": examples,
    }


async def _rehearse(plan: Plan, key: AttemptKey, problem: Problem, made: set[Call]) -> list[Request]:
    """The requests that the strategy makes of a model that says nothing, but for those that a search has `made`."""
    sent: list[Request] = []

    async def ask(messages: Sequence[Message]) -> Completion:
        sent.append(plan.request(key, problem, len(sent), messages))
        return Completion("")

    async def fetch(call: Call) -> Completion:
        if not call.scorer and call not in made:
            made.add(call)
            sent.append(plan.search_request(key, 0, call))
        return Completion("")

    if isinstance(strategy := plan.strategies[key.strategy], Search):
        await strategy(question_of(problem), fetch)
    else:
        await strategy(Question.of(problem), ask)
    return sent
