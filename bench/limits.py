"""The time and memory that the checker spends on responses built to exhaust it: python bench/limits.py"""

import sys
import time
import tracemalloc
from pathlib import Path

from unrote import verify

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.answers.hostile import HOSTILE

GOLDS = ("7", "x+1", "(1, 2]", r"5 \text{ km}", "B", "yes", "a right triangle")
QUESTION = "How many sisters does her brother have? A) 1 B) x"


def cost(gold, response):
    start = time.perf_counter()
    verify(gold, response, QUESTION)
    seconds = time.perf_counter() - start
    tracemalloc.start()
    verify(gold, response, QUESTION)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


if __name__ == "__main__":
    for gold in GOLDS:  # Start-up is measured in answers.py.
        verify(gold, r"Well, so the answer is about $\sqrt{2} x$ km, I think. 所以如此。", QUESTION)
    costs = {name: [cost(gold, response) for gold in GOLDS] for name, response in HOSTILE.items()}
    worst = {name: tuple(map(max, zip(*each, strict=True))) for name, each in costs.items()}
    print(f"{len(HOSTILE)} responses against {len(GOLDS)} golds. The slowest:")
    for name, (seconds, peak) in sorted(worst.items(), key=lambda item: -item[1][0])[:12]:
        print(f"  {name:24} {seconds * 1e3:6.1f} ms {peak / 1e6:6.1f} MB")
    print(f"Most memory: {max(peak for _, peak in worst.values()) / 1e6:.1f} MB")
