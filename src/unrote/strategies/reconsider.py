"""Does a second look mend wrong answers, or only unsettle right ones?"""

from dataclasses import dataclass

from unrote.core.attempt import Ask, Attempt, Question
from unrote.core.problem import pick
from unrote.strategies.once import Conversation

DEFAULT_TURNS = 2

# The same words follow a right answer and a wrong one, so they tell the model nothing.
_AGAIN = (
    'Please check again. Keep your answer if it is right and change it if it is not. End with "Answer:" '
    "followed by your answer.",
    "请再检查一遍：若无误则保留原答案，若有误则改正。最后以“答案：”开头写出结果。",
)


@dataclass(frozen=True)
class Reconsider:
    """Say "check again" for several turns, and grade every turn."""

    turns: int = DEFAULT_TURNS

    async def __call__(self, question: Question, ask: Ask) -> Attempt:
        conversation = Conversation(ask)
        replies = [await conversation.pose(question)]
        for _ in range(self.turns):
            replies.append(await conversation.say(pick(question.lang, *_AGAIN)))
        return Attempt(tuple(replies))
