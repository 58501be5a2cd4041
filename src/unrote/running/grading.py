"""From attempts to verdicts, for new responses, recorded ones, and runs that are graded again."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import tee
from typing import Self

from unrote.answers.checker import DIGITS, check_rule, verify
from unrote.cluster import Workers, spread
from unrote.core.attempt import Attempt, AttemptKey, Reply
from unrote.core.errors import UnroteError
from unrote.core.problem import Problem
from unrote.core.verdict import Status, Verdict
from unrote.store import Store

_CHUNK = 500


@dataclass(frozen=True)
class Rule:
    """How rounded answers are treated. A run keeps its rule, so that later trials are graded like earlier ones."""

    digits: int | None = DIGITS
    tolerance: float = 0.0

    def __post_init__(self) -> None:
        try:
            check_rule(self.digits, self.tolerance)
        except ValueError as error:
            raise UnroteError(str(error)) from None

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls(**store.facts().get("rule", {}))

    def judge(self, problem: Problem, attempt: Attempt) -> list[Verdict]:
        """A verdict for each turn."""
        if attempt.error is not None:
            return [Verdict(Status.ERROR, 0.0, None, attempt.error)]
        return [self._judge_reply(problem, reply) for reply in attempt.replies]

    def judge_pair(self, pair: tuple[Problem, Attempt]) -> list[Verdict]:
        return self.judge(*pair)

    def judge_all(self, pairs: Iterable[tuple[Problem, Attempt]], workers: Workers | None) -> Iterator[list[Verdict]]:
        return spread(workers, self.judge_pair, pairs, _CHUNK)

    def _judge_reply(self, problem: Problem, reply: Reply) -> Verdict:
        if reply.truncated:
            # What looks like an answer may be half of one, or one that was about to be withdrawn.
            return Verdict(Status.TRUNCATED, 0.0, None, "The response was cut off at the token limit.")
        return verify(problem.gold, reply.text, problem.prompt, digits=self.digits, tolerance=self.tolerance)


def regrade(store: Store, rule: Rule, workers: Workers | None = None) -> int:
    """Grades every stored attempt again, and returns how many changed status. Old verdicts are kept."""
    stored, ahead = tee(store.attempts())
    judged = rule.judge_all(((problem, attempt) for _, problem, attempt, _ in ahead), workers)
    changed = 0

    def fresh() -> Iterator[tuple[AttemptKey, list[Verdict]]]:
        nonlocal changed
        for (key, _, _, status), verdicts in zip(stored, judged, strict=True):
            changed += verdicts[-1].status != status
            yield key, verdicts

    store.add_verdicts(fresh(), {"rule": asdict(rule)})
    return changed
