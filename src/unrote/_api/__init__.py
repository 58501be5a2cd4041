"""The public functions behind both `import unrote` and the command line."""

from unrote._api.actions import generate, grade, run
from unrote._api.runs import Run

__all__ = ["Run", "generate", "grade", "run"]
