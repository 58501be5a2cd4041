"""A reward function for verl."""

import warnings
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from unrote.answers.rewards import PARTS, Reward, Scores

_SETTINGS = {field.name for field in fields(Reward)}


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    *,
    details: bool = False,
    **settings: Any,
) -> float | dict[str, float]:
    """The reward, or with `details` a dictionary of its parts, which verl logs. The settings are those of `Reward`.

    verl cannot mask a sample. With a faulty gold every response scores zero, which leaves its group no advantage.
    """
    # verl passes keywords of its own, which vary with its version.
    reward = Reward(**{name: value for name, value in settings.items() if name in _SETTINGS})
    extra = extra_info or {}
    scores = reward.score(ground_truth, solution_str or "", extra.get("question"), extra.get("lang"))
    if scores is None:
        warnings.warn(
            f"A sample of {data_source} scores zero: the gold {ground_truth!r:.80} cannot be read.", stacklevel=2
        )
    given = scores or Scores(0.0)
    if not details:
        return given.total
    return {"score": given.total, **{part: getattr(given, part) for part in PARTS}, "masked": float(scores is None)}
