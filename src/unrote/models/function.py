"""A Python function as a model."""

import asyncio
import inspect
import os
import threading
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from time import time_ns
from typing import Any

from unrote.core.errors import UnroteError, unknown
from unrote.core.model import Completion, Message, Request, RequestFailed, TryAgain
from unrote.core.seeds import digest
from unrote.core.usercode import imported
from unrote.models.secrets import Secrets
from unrote.models.stops import cut

Function = Callable[..., Any]

_RETURNED = {field.name: field.type for field in fields(Completion) if field.name not in ("sent", "paused")}


def name_of_function(function: Function) -> str:
    named = function.func if isinstance(function, partial) and not hasattr(function, "__name__") else function
    return "python/" + getattr(named, "__name__", type(named).__name__).strip("<>")


def edition_of(name: str, function: Function | None) -> str | None:
    """A function can be edited without a change of name, and must not then be given the earlier one's responses."""
    if function:
        return str(time_ns())  # What it closes over cannot be told.
    if not name.startswith("python/"):
        return None
    return digest(_located(name.removeprefix("python/"))[0].read_bytes().hex())


def _located(name: str) -> tuple[Path, str]:
    file, _, wanted = name.rpartition(":")
    if not file.endswith(".py"):
        raise UnroteError(f"'python/{name}' does not name a function. Write python/FILE.py:FUNCTION.")
    if not (path := Path(file).expanduser()).is_file():
        raise UnroteError(f"Cannot read {file}: there is no such file.")
    return path, wanted


def function_in_file(name: str) -> Function:
    path, wanted = _located(name)
    functions = {key: each for key, each in vars(imported(path)).items() if callable(each)}
    if wanted not in functions:
        raise unknown("function", wanted, functions)
    function: Function = functions[wanted]
    return function


class FunctionModel:
    """The function takes the messages, and whichever settings it names. It returns the text."""

    def __init__(self, name: str, function: Function) -> None:
        self._name, self._function = name, function
        self._is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))
        # An ordinary function may not be safe in threads, so it is called once at a time unless the user says.
        self.concurrency = 16 if self._is_async else 1
        self._takes = _keywords_of(function)
        self.continues = "prefix" in self._takes

    async def aclose(self) -> None:
        """A call that is under way cannot be stopped, and its thread ends with the process."""

    async def complete(self, request: Request) -> Completion:
        keywords, sent = self._keywords(request)
        call = partial(self._function, [_turn(message, request) for message in request.conversation], **keywords)
        try:
            said = call() if self._is_async else await _in_thread(call)
            said = await said if inspect.isawaitable(said) else said
        except UnroteError:
            raise
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            failure = TryAgain if isinstance(error, ConnectionError | TimeoutError) else RequestFailed
            where = f"{Path(frame.filename).name}, line {frame.lineno}"
            keys = Secrets(value for name, value in os.environ.items() if name.endswith(("_KEY", "_TOKEN")))
            cause = keys.out_of_error(str(error))[:300]
            raise failure(f"{self._name} raised {type(error).__name__} ({where}): {cause}") from None
        completion = self._completion(said, sent)
        # A function that stops a partial answer early keeps the stop string, to show that it would go on.
        text, stopped = cut(completion.text, request)
        paused = stopped and request.prefix is not None
        return replace(completion, text=text, truncated=completion.truncated and not stopped, paused=paused)

    def _keywords(self, request: Request) -> tuple[dict[str, Any], dict[str, Any]]:
        """What the function is given, and the record of that."""
        settings = request.settings
        asked = {"temperature": settings.temperature, "top_p": settings.top_p, "max_tokens": settings.max_tokens}
        offered = {**asked, "seed": request.seed, "stop": list(request.stop) or None}
        given = {name: value for name, value in offered.items() if name in self._takes and value is not None}
        given |= settings.param or {}
        omitted = [name for name, value in asked.items() if value is not None and name not in given]
        unset = {name: None for name in offered if self._takes.get(name) is inspect.Parameter.empty}
        prefix = {"prefix": request.prefix or ""} if self.continues else {}
        return unset | given | prefix, given | ({"omitted": omitted} if omitted else {})

    def _completion(self, said: object, sent: dict[str, Any]) -> Completion:
        parts = {"text": said} if isinstance(said, str) else said
        if isinstance(parts, Mapping):
            parts = {name: value for name, value in parts.items() if value is not None}
        if not isinstance(parts, Mapping) or "text" not in parts or not all(map(_is_part, parts.items())):
            raise UnroteError(
                f"{self._name} returned {said!r:.80}. It must return a string, or a dictionary with the text and, "
                "if you like, truncated, reasoning, input_tokens and output_tokens."
            )
        return Completion(**parts, sent=sent)


def _turn(message: Message, request: Request) -> dict[str, Any]:
    if not message.video:
        return message.text_only
    shown = request.shown[message.video]
    video = {
        "frames": list(shown.jpegs),
        "times": None if shown.mode == "paper" else list(shown.times),
        "width": shown.width,
        "height": shown.height,
        "mp4": shown.mp4,
    }
    return {**message.text_only, "video": video}


def _in_thread(call: Callable[[], object]) -> "asyncio.Future[Any]":
    """Not in a pool, whose threads would keep the process from ending on Ctrl-C."""
    outcome = Future[Any]()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(RuntimeError(repr(error)) if isinstance(error, StopIteration) else error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)


def _is_part(item: tuple[str, object]) -> bool:
    kind = _RETURNED.get(item[0])
    return isinstance(kind, type) and isinstance(item[1], kind)


def _keywords_of(function: Function) -> dict[str, object]:
    """The parameters after the messages, with their defaults. Those that a `partial` has fixed stay fixed."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:
        return {}
    fixed = function.keywords if isinstance(function, partial) else {}
    return {each.name: each.default for each in parameters if each.name not in fixed}
