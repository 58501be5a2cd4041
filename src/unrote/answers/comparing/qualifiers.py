"""Words beside a value that change what it says: 5 m/s east is not 5 m/s west, and odd n is not even n."""

from unrote.answers.patterns import pattern

_OPPOSITES = (
    ("east|向东", "west|向西"),
    ("north|向北", "south|向南"),
    ("upwards?|up|向上", "downwards?|down|向下"),
    ("left|向左", "right|向右"),
    ("clockwise|顺时针", "(?:counter|anti)-?clockwise|逆时针"),
    ("increased?|gain|profit|增加|盈利", "decreased?|loss|减少|亏损"),
    ("released|放出", "absorbed|吸收"),
)
_SENSES = [tuple(pattern(rf"(?i)(?<![a-z\\-])(?:{words})(?![a-z])") for words in pair) for pair in _OPPOSITES]
_RESTRICTION = pattern(r"\b(?:odd|even|prime|composite)|[奇偶质合]数")


def contradicts(gold: str, statement: str) -> bool:
    """Whether the statement gives the opposite direction, and not the gold's."""
    return any(
        ours.search(gold) and opposite.search(statement) and not ours.search(statement)
        for pair in _SENSES
        for ours, opposite in (pair, pair[::-1])
    )


def restrictions(text: str) -> set[str]:
    return set(_RESTRICTION.findall(text))
