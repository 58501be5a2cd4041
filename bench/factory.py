"""How fast problems are made, beside reasoning-gym, and a million rows: python bench/factory.py [speed] [million]"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import unrote

MIX = Path(__file__).parents[1] / "examples" / "mix.toml"
PAIRS = (
    ("simple_integration", "definite-integral"),
    ("simple_integration", "substitution"),
    ("intermediate_integration", "substitution"),
    ("intermediate_integration", "by-parts"),
    ("intermediate_integration", "partial-fractions"),
    ("polynomial_equations", "polynomial-equation"),
)


def rate(make):
    """Items a CPU second, at best of three passes with fresh seeds, after one that loads and warms everything."""

    def timed(seed):
        start = time.process_time()
        return len(make(seed)) / (time.process_time() - start)

    return max([timed(seed * 10**6) for seed in range(4)][1:])


def speed():
    import reasoning_gym

    print("| reasoning-gym | Items a CPU second | unrote | Items a CPU second | Ratio |\n|---|--:|---|--:|--:|")
    # Each is timed once, since on the same seeds again either side would be answered from its caches.
    peers = cache(lambda name: rate(lambda seed: list(reasoning_gym.create_dataset(name, size=150, seed=seed))))
    owns = cache(lambda name: rate(lambda seed: unrote.generate(name, 3000, seed)))
    for theirs, ours in PAIRS:
        peer, own = peers(theirs), owns(ours)
        print(f"| {theirs} | {peer:,.0f} | {ours} | {own:,.0f} | {own / peer:.0f} |", flush=True)


def million():
    """Memory is that of the command and all its workers together, with the pages that they share counted once."""
    import psutil

    with tempfile.TemporaryDirectory() as folder:
        line = [sys.executable, "-m", "unrote", "generate", MIX, "-n", "1000000", "--parquet", "--out", folder]
        start, peak = time.perf_counter(), 0
        with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
            command = psutil.Process(process.pid)
            while process.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_full_info().pss for each in (command, *command.children())))
                time.sleep(0.25)
        assert process.returncode == 0
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        seconds = time.perf_counter() - start
        print(f"{seconds:.0f} s, at most {peak / 1e6:.0f} MB of memory, {size / 1e6:.0f} MB of Parquet")
        print(Path(folder, "README.md").read_text("utf-8").partition("| Left out")[2].partition("| Family")[0])


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "million"):
        {"speed": speed, "million": million}[part]()
