"""The checker as a reward, in the calling conventions of training libraries. None of them is imported."""

from unrote.answers.rewards import Reward, Scores
from unrote.integrations._trl import trl_reward
from unrote.integrations._verl import compute_score

__all__ = ["Reward", "Scores", "compute_score", "trl_reward"]
