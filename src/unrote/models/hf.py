"""A transformers model in this process, answering the waiting requests in batches."""

import asyncio
import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import torch
import transformers

from unrote.core.errors import UnroteError
from unrote.core.model import LOCAL_TOKENS, Completion, Request, RequestFailed
from unrote.models.loading import abilities, choose_device, load, load_network
from unrote.models.param import check_param
from unrote.models.prefixes import Prefixes
from unrote.models.sampling import Row, batches, sample
from unrote.models.stops import cut
from unrote.models.vision import Eyes

_GATHER_SECONDS = 0.02
_OUR_ARGUMENTS = ("tokenize", "add_generation_prompt")
_THINK = "<think>"

_Future = asyncio.Future[Completion]
_Job = tuple[Request, _Future]


class LocalModel:
    """The requests that are waiting go together, so the run's concurrency is the largest batch."""

    concurrency = 32

    def __init__(self, name: str, device: str | None) -> None:
        self._name, self._device = name, choose_device(device)
        reads, sees = abilities(name)
        # A model that does both is loaded without its vision tower until a clip comes.
        self._only_sees = self._seeing = sees and not reads
        self._network = load_network(name, self._device, seeing=self._seeing)
        self._tokenizer = load(transformers.AutoTokenizer, name)
        ends = self._network.generation_config.eos_token_id
        self._ends = {*(ends if isinstance(ends, list) else [ends]), self._tokenizer.eos_token_id}
        self._context = getattr(self._network.config.get_text_config(), "max_position_embeddings", None)
        self._prefixes = Prefixes.for_network(self._network)
        self._waiting: list[_Job] = []
        self._serving: asyncio.Task[None] | None = None
        self._closed = threading.Event()

    @cached_property
    def _eyes(self) -> Eyes:
        return Eyes(self._name)

    async def complete(self, request: Request) -> Completion:
        future: _Future = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await future

    async def aclose(self) -> None:
        self._closed.set()
        if self._serving is not None:
            await self._serving

    async def _serve(self) -> None:
        while self._waiting and not self._closed.is_set():
            await asyncio.sleep(_GATHER_SECONDS)
            jobs, self._waiting = self._waiting, []
            try:
                await asyncio.to_thread(self._answer, jobs)
            except Exception as error:
                if isinstance(error, torch.OutOfMemoryError):
                    error = UnroteError(f"hf/{self._name} ran out of memory. Lower --concurrency.")
                for _, future in jobs:
                    _settle(future, error)

    def _answer(self, jobs: Sequence[_Job]) -> None:
        """Runs in a thread, and hands each completion over as soon as it ends."""
        rows, futures = [], []
        with_clips: dict[object, list[_Job]] = {}
        for request, future in jobs:
            if request.shown:
                with_clips.setdefault(request.messages, []).append((request, future))
                continue
            try:
                text = self._text_of(request)
                rows.append(self._row(request, text, self._tokenizer.encode(text, add_special_tokens=not request.chat)))
                futures.append(future)
            except RequestFailed as failure:
                _hand_over(future, failure)
        for batch in batches(rows):
            self._sample([rows[index] for index in batch], [futures[index] for index in batch])
        for trials in with_clips.values():
            if not self._closed.is_set():
                self._watch(trials)

    def _watch(self, trials: Sequence[_Job]) -> None:
        """A prompt with frames is long, and is a batch by itself, with its trials."""
        first, futures = trials[0][0], [future for _, future in trials]
        text = self._text_of(first)
        try:
            processed = self._eyes.processed(first, text)
            rows = [self._row(request, text, processed["input_ids"][0].tolist()) for request, _ in trials]
        except RequestFailed as failure:
            for future in futures:
                _hand_over(future, failure)
            return
        if not self._seeing:
            del self._network
            self._network, self._seeing = load_network(self._name, self._device, seeing=True), True
        self._sample(rows, futures, self._eyes.seen(self._network, first, processed))

    def _sample(self, rows: Sequence[Row], futures: Sequence[_Future], seen: dict[str, Any] | None = None) -> None:
        # Only partial answers and later turns begin with what has been read before.
        prefixes = self._prefixes if not seen and any(row.request.messages[1:] for row in rows) else None
        for index in sample(self._network, rows, self._has_ended, self._closed, seen, prefixes):
            _hand_over(futures[index], self._completion(rows[index]))

    def _text_of(self, request: Request) -> str:
        if request.settings.param and not request.chat:
            raise UnroteError("For hf/, --param goes to the chat template, which --style completion does not use.")
        if not request.chat:
            return request.messages[0].content
        opened, prefix = self._templated(replace(request, messages=request.conversation)), request.prefix or ""
        return opened + (prefix.removeprefix(_THINK) if opened.rstrip().endswith(_THINK) else prefix)

    def _row(self, request: Request, text: str, prompt: Sequence[int]) -> Row:
        limit = request.settings.max_tokens or LOCAL_TOKENS
        if self._context is not None:
            limit = min(limit, self._context - len(prompt))
        if limit < 1:
            fix = " Send fewer frames, with --max-frames." if request.shown else ""
            raise RequestFailed(f"The prompt has {len(prompt)} tokens, and the model takes {self._context}.{fix}")
        # Some templates open the reasoning block themselves, and the checker must know that it is open.
        opened = not request.prefix and text.rstrip().endswith(_THINK)
        return Row(request, tuple(prompt), limit, opening=_THINK if opened else "")

    def _templated(self, request: Request) -> str:
        eyes = self._eyes if request.shown or self._only_sees else None
        template = eyes.template if eyes else self._tokenizer.chat_template
        if template is None:
            raise UnroteError(
                f"hf/{self._name} has no chat template, so it is probably a base model. Ask it with --style completion."
            )
        param = check_param(request.settings.param)
        for name in param:
            # A template ignores what it does not read, and the run would record a setting that had no effect.
            if name in _OUR_ARGUMENTS or not re.search(rf"\b{re.escape(name)}\b", str(template)):
                raise UnroteError(f"--param goes to the chat template of hf/{self._name}, which takes no '{name}'.")
        if eyes:
            return eyes.templated(request, param)
        messages = [message.text_only for message in request.messages]
        return str(self._tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True, **param))

    def _has_ended(self, row: Row) -> bool:
        if row.tokens[-1] in self._ends:
            return True
        return bool(row.request.stop) and self._text(row)[1]

    def _text(self, row: Row) -> tuple[str, bool]:
        """What the row says up to its first stop string, and whether it has one."""
        whole: str = self._tokenizer.decode(row.tokens, skip_special_tokens=True)
        return cut(row.opening + whole, row.request)

    def _completion(self, row: Row) -> Completion:
        settings, (text, stopped) = row.request.settings, self._text(row)
        return Completion(
            text=text,
            paused=stopped and row.request.prefix is not None,
            truncated=not self._has_ended(row),
            input_tokens=len(row.prompt),
            output_tokens=len(row.tokens),
            sent={
                "temperature": settings.temperature,
                "top_p": settings.top_p,
                "max_tokens": row.limit,
                **(settings.param or {}),
                "seed": row.request.seed,
                "device": self._network.device.type,
                "dtype": str(self._network.dtype).removeprefix("torch."),
            },
        )


def _hand_over(future: _Future, outcome: Completion | Exception) -> None:
    future.get_loop().call_soon_threadsafe(_settle, future, outcome)


def _settle(future: _Future, outcome: Completion | Exception) -> None:
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
