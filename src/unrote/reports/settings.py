"""The settings that a result was really made with, and how they are put in words."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from unrote.answers.checker import DIGITS
from unrote.core.attempt import search_of
from unrote.strategies.searches import KINDS

Facts = Mapping[str, Any]

USUAL_RULE = {"digits": DIGITS, "tolerance": 0}
SAMPLING = ("temperature", "top_p", "max_tokens", "param")
SHOWING = ("video", "frame_rate", "max_frames", "frame_size")

_REJECTED = "left to the server"


def omitted(facts: Facts, model: str) -> list[str]:
    """The run's settings that this model rejected."""
    return list(facts.get("omitted", {}).get(model, ()))


def conditions(facts: Facts, model: str, strategy: str, *, clips: bool = False) -> dict[str, str]:
    """How the model was sampled, shown any clips, and graded, as text."""
    settings, names = facts["settings"], SAMPLING + SHOWING * clips
    searching = KINDS[search].settings if (search := search_of(strategy)) else ()
    unset = "not set" if "suite" in settings else "unknown"
    return {
        **{name: unset if settings.get(name) is None else shown(settings[name]) for name in names},
        **dict.fromkeys(omitted(facts, model), _REJECTED),
        **({"turns": shown(settings.get("turns"))} if strategy == "reconsider" else {}),
        **{name: shown(settings[name]) for name in searching if name in settings},
        **{name: shown(value) for name, value in (USUAL_RULE | facts.get("rule", {})).items()},
    }


def differing(several: Sequence[Mapping[str, str]]) -> list[str]:
    """The names of the conditions that are not the same for all."""
    names = dict.fromkeys(name for each in several for name in each)
    return [name for name in names if len({each[name] for each in several if name in each}) > 1]


def mismatches(several: Sequence[Mapping[str, str]]) -> list[str]:
    """A warning if the sampling settings differ, and another if the grading rules do."""

    def listed(names: Iterable[str]) -> str:
        values = {name: dict.fromkeys(each[name] for each in several if name in each) for name in names}
        return "; ".join(f"{flag(name)}: {' or '.join(found)}" for name, found in values.items())

    names = differing(several)
    causes = {
        "sampling settings": listed(name for name in names if name not in USUAL_RULE),
        "grading rules": listed(name for name in names if name in USUAL_RULE),
    }
    return [
        f"The {cause} differ ({how}), so a difference may come from them and not from the models."
        for cause, how in causes.items()
        if how
    ]


def headline(facts: Facts) -> str:
    """What a run was, in a line."""
    settings, parts = facts["settings"], []
    if "suite" in settings:
        trials = f"{settings['trials']:,} trial{'s' * (settings['trials'] != 1)} of each prompt"
        parts = [", ".join(settings["suite"]), f"{trials} at {_temperature(facts)}"]
    elif "files" in settings:
        parts = [f"Recorded responses from {len(settings['files']):,} file{'s' * (len(settings['files']) != 1)}"]
    elif "collected" in settings:
        parts = [f"Collected on the site: {settings['collected']}"]
    return " · ".join(filter(None, [*parts, facts.get("created", "")[:10]]))


def _temperature(facts: Facts) -> str:
    models = facts["settings"].get("model", ())
    rejecting = [model for model in models if "temperature" in omitted(facts, model)]
    if rejecting and len(rejecting) == len(models):
        return "the server's own temperature"
    exceptions = f", but at the server's own for {', '.join(rejecting)}" if rejecting else ""
    return f"temperature {facts['settings']['temperature']}{exceptions}"


def listing(facts: Facts) -> dict[str, str]:
    """Every setting of a run that has a value, by its flag."""
    settings = facts["settings"] | facts.get("rule", {})
    listed = {flag(name): shown(value) for name, value in settings.items() if value is not None}
    rejected = facts.get("omitted", {}).items()
    return listed | {f"rejected by {model}": ", ".join(map(flag, names)) for model, names in rejected if names}


def flag(name: str) -> str:
    return name.replace("_", "-")


def shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{name}={json.dumps(v, ensure_ascii=False, sort_keys=True)}" for name, v in sorted(value.items())
        )
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "none" if value is None else str(value).removesuffix(".0") if isinstance(value, float) else str(value)
