"""What a run is to do, and whether a folder holds that same run."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import Any

from unrote.core.attempt import AttemptKey, Call, Strategy
from unrote.core.errors import UnroteError, require_positive
from unrote.core.model import Message, Request, Settings
from unrote.core.problem import COMPLETION, Problem
from unrote.core.seeds import digest, digest_of_digests, seed_from
from unrote.core.version import __version__
from unrote.store import Store
from unrote.strategies.searches.search import Search
from unrote.video import sampling

# Without these, a base model goes on to set itself another problem.
_COMPLETION_STOPS = ("\n\n", "Problem:", "题目：")


@dataclass(frozen=True, kw_only=True)
class Plan:
    names: tuple[str, ...]
    problems: Collection[Problem]
    notes: list[str]
    models: tuple[str, ...]
    strategies: Mapping[str, Strategy | Search]
    turns: int | None
    trials: int
    seed: int
    settings: Settings
    choices: dict[str, Any]
    """The flags that chose the problems, so that a difference can be named."""
    searching: Mapping[str, Any] = field(default_factory=dict)
    """The settings that its searches read."""

    def __post_init__(self) -> None:
        require_positive(trials=self.trials, turns=self.turns)
        self.settings.check_sampling()
        if set(self.strategies) != {"once"} and any(problem.style == COMPLETION for problem in self.problems):
            raise UnroteError("A prompt in completion style has no later turns, so its strategy must be 'once'.")
        if self.settings.video and any(problem.video and problem.style == COMPLETION for problem in self.problems):
            raise UnroteError("A prompt in completion style is plain text, and cannot show a clip. Use another style.")

    @property
    def attempts_a_model(self) -> int:
        return len(self.strategies) * len(self.problems) * self.trials

    def request(self, key: AttemptKey, problem: Problem, step: int, messages: Sequence[Message]) -> Request:
        seed = seed_from(self.seed, key.strategy, key.problem_id, key.trial, step)
        chat = problem.style != COMPLETION
        return Request(tuple(messages), self.settings, seed, chat, () if chat else _COMPLETION_STOPS)

    def search_request(self, key: AttemptKey, step: int, call: Call) -> Request:
        settings = Settings(temperature=0.0) if call.scorer else self.settings
        settings = replace(settings, max_tokens=call.max_tokens or settings.max_tokens)
        return Request(call.messages, settings, seed_from(self.seed, *key[1:], step), stop=call.stop)

    @property
    def continues(self) -> bool:
        """Whether a model must be able to go on from a partial answer."""
        return any(isinstance(each, Search) and each.continues for each in self.strategies.values())

    def described(self) -> dict[str, Any]:
        return {
            # A file may move, and a report should not show where it lay. Its problems are what must stay the same.
            "suite": [PurePath(name).name for name in self.names],
            "model": list(self.models),
            "strategy": list(self.strategies),
            "turns": self.turns,
            "trials": self.trials,
            "seed": self.seed,
            **{name: value for name, value in asdict(self.settings).items() if value or name not in sampling.SETTINGS},
            **self.choices,
            **self.searching,
            "problems": self._content,
        }

    def identity(self) -> dict[str, Any]:
        """What names the run's folder. Clips count by name, so that mending one leads back to the same folder."""
        if not self.settings.video:
            return self.described()
        parts = (digest(p.id, p.prompt, p.video and p.video.name, p.follow_ups, p.gold) for p in self.problems)
        return self.described() | {"problems": digest_of_digests(parts)}

    @cached_property
    def _content(self) -> str:
        return digest_of_digests(digest(p.id, p.asked, p.follow_ups, p.gold) for p in self.problems)[:16]


def for_problems(settings: Settings, problems: Iterable[Problem]) -> Settings:
    """A run with video records the defaults in force. One without has no such settings."""
    if any(problem.video for problem in problems):
        return sampling.with_defaults(settings)
    if given := [name for name in sampling.SETTINGS if getattr(settings, name) is not None]:
        raise UnroteError(f"--{given[0].replace('_', '-')} applies to video, and none of these problems has one.")
    return settings


def default_folder(settings: dict[str, Any], *words: str) -> Path:
    """The same for the same settings, so that repeating a command resumes it."""
    slug = re.sub(r"[^\w.]+", "-", "-".join(word.rpartition("/")[2] for word in words)).strip("-").lower()
    given = {name: value for name, value in settings.items() if value is not None and name != "trials"}
    return Path("runs") / f"{slug[:60]}-{digest(given)[:6]}"


def settle(store: Store, settings: dict[str, Any], problems: Collection[Problem], notes: list[str]) -> None:
    """Lays out a new run, extends one to more trials, or refuses settings that would mix two runs."""
    if not store.has_responses():
        created = datetime.now(UTC).isoformat(timespec="seconds")
        store.begin(problems, {"settings": settings, "notes": notes, "created": created, "unrote": __version__})
        return
    refuse_another(store, settings, problems)
    if settings.get("video"):
        store.renew_clips(problems)
        store.update({"notes": notes})  # A clip that was missing may be there now.
    if settings != (stored := store.facts()["settings"]):
        store.forget_failures(set(stored.get("model", ())) - set(settings.get("model", ())))
        store.update({"settings": settings})


def refuse_another(store: Store, settings: dict[str, Any], problems: Iterable[Problem]) -> None:
    stored = store.facts()["settings"]
    differences = [
        f"{name.replace('_', '-')} was {_shown(before)} and is now {_shown(now)}"
        for name in dict.fromkeys([*settings, *stored])
        if (before := stored.get(name)) != (now := settings.get(name))
        and name not in ("problems", "responses")
        and not (name == "trials" and before and now and now > before)
        and not (name == "model" and before and now and _corrects(before, now, store.answering_models()))
    ]
    if not differences and settings.get("video") and stored["problems"] != settings["problems"]:
        differences = _beyond_mending(store, problems)
    elif not differences:
        differences = [f"its {n} differ" for n in ("problems", "responses") if stored.get(n) != settings.get(n)]
    if differences:
        raise UnroteError(
            f"{store.folder} holds another run: {'; '.join(differences)}. "
            "Use the same settings to resume it, or choose another --out."
        )


def _beyond_mending(store: Store, problems: Iterable[Problem]) -> list[str]:
    """A clip that no model has been shown, as a damaged one has not, may be replaced. Nothing else may change."""
    shown = store.shown_clips()
    for before, now in zip_longest(store.problems(), problems):
        if not (before and now) or _without_clip(before) != _without_clip(now):
            return ["its problems differ"]
        if before.video and before.video.id in shown and before.asked != now.asked:
            return [f"the clip {before.video.name} has changed, or is missing, since a model was shown it"]
    return []


def _without_clip(problem: Problem) -> object:
    return problem.id, problem.prompt, problem.follow_ups, problem.gold, bool(problem.video)


def _corrects(before: list[str], now: list[str], answering: set[str]) -> bool:
    """A model that never answered, as a mistyped one does not, may be dropped or replaced."""
    return answering <= set(now) and len(now) <= len(before) and not set(before) <= set(now)


def _shown(value: object) -> str:
    if value is None:
        return "not set"
    if isinstance(value, list):
        return ", ".join(map(str, value[:4])) + ", ..." * (len(value) > 4)
    return str(value)
