"""The checker beside Math-Verify: accuracy, false accepts and CPU time on labelled pairs, and the time to start.

python bench/answers.py [DATA] [--no-peer] [--disagreements]
"""

import argparse
import compileall
import gc
import hashlib
import json
import logging
import statistics
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

import sympy

import unrote
from unrote import verify

FILES = ("hardverify", "odyssey", "gsm8k", "qwenmath")
SETS = ("gsm8k_test", "math500_test", "cmath_test", "gaokao_math_cloze_test")


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def is_held_out(row):
    """A third of the questions, each with all its responses."""
    return int(hashlib.sha256(row["question"].encode()).hexdigest(), 16) % 3 == 0


def ours(row):
    return verify(row["gold"], row["response"], row.get("question")).correct


def math_verify(row):
    from math_verify import parse, verify

    return verify(parse(f"\\boxed{{{row['gold'].replace('$', '')}}}"), parse(row["response"]))


def timed(check, rows):
    """The best of three passes, since the cores are shared. Neither side keeps results from one to the next."""
    seconds = []
    for _ in range(3):
        sympy.core.cache.clear_cache()
        gc.collect()  # or one side may be charged for sweeping up after the other
        start = time.process_time()
        verdicts = [check(row) for row in rows]
        seconds.append((time.process_time() - start) / len(rows))
    return verdicts, min(seconds)


def accuracy(rows, verdicts, keep=lambda row: True):
    agreed = [verdict == row["correct"] for row, verdict in zip(rows, verdicts, strict=True) if keep(row)]
    return f"{statistics.fmean(agreed):.2%}"


def false_accepts(rows, verdicts):
    accepted = [verdict for row, verdict in zip(rows, verdicts, strict=True) if not row["correct"]]
    return f"{sum(accepted)}/{len(accepted)} ({statistics.fmean(accepted):.2%})"


def compare(data, checkers):
    # Both load their libraries and tables on other problems before the clock starts. Start-up is measured apart.
    solved = read(data / "sets" / "math500_test.jsonl")
    for check in checkers.values():
        for row, other in pairwise(solved):
            for response in (other["solution"], row["problem"][:-1]):
                check({"gold": row["answer"], "response": response, "question": other["problem"]})
    table = {name: read(data / "answers" / f"{name}.jsonl") for name in FILES}
    results = {(name, who): timed(check, rows) for name, rows in table.items() for who, check in checkers.items()}
    table["all"] = [row for name in FILES for row in table[name]]
    for who in checkers:
        seconds = sum(results[name, who][1] * len(table[name]) for name in FILES) / len(table["all"])
        results["all", who] = [verdict for name in FILES for verdict in results[name, who][0]], seconds
    print("| File | Checker | Accuracy | Tuning rows | Held-out rows | False accepts | CPU µs a pair | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for name, rows in table.items():
        for who in checkers:
            verdicts, seconds = results[name, who]
            cells = (
                accuracy(rows, verdicts),
                accuracy(rows, verdicts, lambda row: not is_held_out(row)),
                accuracy(rows, verdicts, is_held_out),
                false_accepts(rows, verdicts),
                f"{seconds * 1e6:,.1f}",
                f"{seconds / results[name, 'unrote'][1]:.0f}",
            )
            print(f"| {name} | {who} | {' | '.join(cells)} |")
    return table["all"], results["all", "unrote"][0]


def coverage(data):
    edges = read(data / "answers" / "edge_cases.jsonl")
    print(f"\nEdge cases right: {sum(ours(row) == row['correct'] for row in edges)}/{len(edges)}")
    for name in SETS:
        rows = read(data / "sets" / f"{name}.jsonl")
        readable = sum(verify(row["answer"], "").status != "error" for row in rows)
        print(f"Golds readable in {name}: {readable}/{len(rows)}")
    rows = read(data / "sets" / "math500_test.jsonl")
    accepted = sum(verify(row["answer"], row["solution"], row["problem"]).correct for row in rows)
    print(f"MATH-500's own solutions accepted: {accepted}/{len(rows)}")


def start_up():
    compileall.compile_dir(Path(unrote.__file__).parent, quiet=1)  # as pip leaves an installed package
    for gold, response in (("7", "The answer is 7."), (r"\sqrt{8}", r"\boxed{2\sqrt{2}}")):
        program = (
            "import time; start = time.perf_counter(); import unrote\n"
            f"assert unrote.verify({gold!r}, {response!r}).correct; print(time.perf_counter() - start)"
        )
        runs = [float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(9)]
        print(f"Import and first verdict, gold {gold}: {statistics.median(runs) * 1e3:.0f} ms (median of 9)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument("--disagreements", action="store_true", help="list the rows that differ from their label")
    options = parser.parse_args()
    logging.disable(logging.CRITICAL)
    rows, verdicts = compare(options.data, {"unrote": ours} | ({} if options.no_peer else {"Math-Verify": math_verify}))
    coverage(options.data)
    start_up()
    if options.disagreements:
        for row, verdict in zip(rows, verdicts, strict=True):
            if verdict != row["correct"]:
                print(row["id"], f"labelled {row['correct']}:", repr(row["gold"]), "and", repr(row.get("answer")))
