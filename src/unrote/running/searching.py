"""The calls of searches. Each is known by its content, so one stored call serves every search and budget of a trial."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from unrote.answers.claims import Argument, Claim, document_of
from unrote.core.attempt import SHARED, AttemptKey, Call, Question
from unrote.core.model import Completion, Request
from unrote.core.problem import Problem
from unrote.core.seeds import seed_from
from unrote.running.budget import estimated_tokens, frame_tokens, tokens_in
from unrote.store import Store

Send = Callable[[AttemptKey, int, Call], Awaitable[Completion]]


def question_of(problem: Problem) -> Question:
    """With what kind of answer is wanted, which the prompt says too, but nothing of which is right."""
    match document_of(problem.gold):
        case Claim(document=conditions):
            return replace(Question.of(problem), form="claim", conditions=conditions)
        case Argument(form=form):
            return replace(Question.of(problem), form=form)
    return Question.of(problem)


def with_counts(request: Request, completion: Completion) -> Completion:
    """Searches are compared by their tokens, so where a model gives no count there must be an estimate."""
    if completion.input_tokens or completion.output_tokens:
        return completion
    return replace(
        completion,
        input_tokens=estimated_tokens(request.messages) + frame_tokens(completion.sent.get("video")),
        output_tokens=max(tokens_in(completion.reasoning + completion.text), 1),
        sent=completion.sent | {"estimated": True},
    )


class SharedCalls:
    def __init__(self, store: Store, send: Send) -> None:
        self._store, self._send = store, send
        self._in_flight: dict[tuple[AttemptKey, int], asyncio.Future[Completion]] = {}

    async def fetch(self, key: AttemptKey, call: Call) -> Completion:
        messages = [(role, text, clip and clip.identity) for role, text, clip in call.messages]
        place = key._replace(strategy=SHARED), seed_from(messages, *call[1:])
        if place not in self._in_flight:
            if stored := self._store.call(*place):
                return stored
            self._in_flight[place] = asyncio.ensure_future(self._send(*place, call))
            self._in_flight[place].add_done_callback(lambda _: self._in_flight.pop(place))
        return await self._in_flight[place]
