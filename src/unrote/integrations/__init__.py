"""The checker and the suites, in the calling conventions of other libraries. None is imported until it is needed."""

from types import ModuleType
from typing import TYPE_CHECKING, Any

from unrote.answers.rewards import Reward, Scores
from unrote.core.errors import missing_extra
from unrote.integrations._trl import trl_reward
from unrote.integrations._verl import compute_score

if TYPE_CHECKING:
    from inspect_ai import Task
    from inspect_ai.scorer import Scorer

__all__ = ["Reward", "Scores", "compute_score", "inspect_scorer", "inspect_task", "trl_reward"]


def inspect_task(name: str, **choices: Any) -> "Task":
    """A suite, family or file as an Inspect task, with the checker as its scorer."""
    task: Task = _for_inspect().suite(name, **choices)
    return task


def inspect_scorer(**rule: Any) -> "Scorer":
    """The checker as a scorer for any Inspect task. It takes `digits` and `tolerance`, as `verify` does."""
    scorer: Scorer = _for_inspect().checker(**rule)
    return scorer


def _for_inspect() -> ModuleType:
    try:
        from unrote.integrations import _inspect
    except ModuleNotFoundError as error:
        raise missing_extra("inspect", "Working with Inspect") from error
    return _inspect
