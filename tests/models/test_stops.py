"""Where stop strings cut a text."""

import pytest

from unrote.models.stops import until_stop


@pytest.mark.parametrize(
    ("kept", "cut"),
    [
        ("7", "\n\n8"),
        ("7", "END\n\n<think>"),
        ("<think>6\n\nEND", ""),
        ("<think>6\n\n</think>\n\n7", "\n\n8"),
        ("6\n\nEND</think>\n\n7", "END"),
    ],
)
def test_only_a_stop_outside_reasoning_cuts(kept, cut):
    assert until_stop(kept + cut, ["\n\n", "END"]) == (kept, bool(cut))
