"""The runner against a loopback server: python bench/runner.py [cpu] [scale] [faults] [--peers VENV]"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, closing
from pathlib import Path
from typing import NamedTuple

from loopback import gold, question, record_of, serving

CONCURRENCY = 64

INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import match

@task
def sums():
    rows = json_dataset("sums.jsonl", FieldSpec(input="question", target="answer"))
    return Task(dataset=rows, scorer=match(numeric=True))
"""
LM_EVAL_TASK = r"""
task: sums
dataset_path: json
dataset_kwargs: {data_files: {test: sums.jsonl}}
test_split: test
output_type: generate_until
doc_to_text: question
doc_to_target: answer
generation_kwargs: {until: ["</s>"]}
filter_list: [{name: answer, filter: [{function: regex, regex_pattern: 'Answer: (\d+)'}, {function: take_first}]}]
metric_list: [{metric: exact_match}]
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measured(line):
    """The whole process with its children, from start to exit."""
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": "cache", "XDG_DATA_HOME": "cache"}
    start = time.perf_counter()
    with Path("log").open("w") as log:
        environment = os.environ | offline | {"OPENAI_API_KEY": "none", "BENCH_API_KEY": "none"}
        process = subprocess.Popen(line, stdout=log, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, Path("log").read_text()[-3000:]
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def write_problems(count):
    with Path("sums.jsonl").open("w") as file:
        file.writelines(json.dumps({"question": question(n), "answer": str(gold(n))}) + "\n" for n in range(count))
    shutil.rmtree("run", ignore_errors=True)


def unrote(url, *flags):
    served = ["--model", "openai/m", "--base-url", f"{url}/v1", "--concurrency", str(CONCURRENCY)]
    return [sys.executable, "-m", "unrote", "run", "sums.jsonl", *served, "--out", "run", *flags]


def inspect(url, peers):
    Path("sums.py").write_text(INSPECT_TASK)
    served = ["--model", "openai-api/bench/m", "--model-base-url", f"{url}/v1", "--max-connections", str(CONCURRENCY)]
    return [peers / "bin/inspect", "eval", "sums.py", *served, "--display", "none", "--ctl-server", "false"]


def lm_eval(url, peers):
    Path("sums.yaml").write_text(LM_EVAL_TASK)
    served = f"model=m,base_url={url}/v1/chat/completions,num_concurrent={CONCURRENCY},tokenized_requests=False"
    model = ["--model", "local-chat-completions", "--model_args", served, "--apply_chat_template"]
    return [peers / "bin/lm_eval", *model, "--tasks", "sums.yaml", "--log_samples", "--output_path", "lm"]


def stored():
    """Each stored response, by the number of its problem."""
    with closing(sqlite3.connect("run/run.sqlite")) as db:
        texts = [json.loads(text)["text"] for (text,) in db.execute("SELECT completion FROM calls")]
    return {int(text.split()[5]): text for text in texts}


def cpu(peers):
    print("| Samples | Harness | CPU s | Wall s | Peak MB | CPU against unrote |\n|--:|---|--:|--:|--:|--:|")
    for count, rivals in ((2_000, (lm_eval, inspect)), (20_000, (lm_eval,))):
        costs = {}
        for harness in (unrote, *rivals):
            passes = []
            for _ in range(3):
                write_problems(count)
                with serving() as url:
                    passes.append(measured(unrote(url) if harness is unrote else harness(url, peers)))
                    assert len(record_of(url)["answered"]) == count
            cost = costs[harness] = min(passes)
            name, ratio = harness.__name__.replace("_", "-"), cost.cpu / costs[unrote].cpu
            print(f"| {count:,} | {name} | {cost.cpu:.1f} | {cost.wall:.1f} | {cost.megabytes:.0f} | {ratio:.1f} |")


def scale():
    print("| Problems × trials | CPU s | CPU ms a sample | Wall s | Peak MB | `report` s | Page MB | Page opens, s |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for count, trials in ((20_000, 1), (50_000, 1), (100_000, 1), (200_000, 1), (2_000, 100)):
        write_problems(count)
        with serving() as url:
            cost = measured(unrote(url, "--trials", str(trials)))
        report, page = measured([sys.executable, "-m", "unrote", "report", "run"]), Path("run/report.html")
        assert f"right in {count * trials * 3 // 4:,} of {count * trials:,} trials" in Path("log").read_text()
        print(
            f"| {count:,} × {trials} | {cost.cpu:.1f} | {cost.cpu / count / trials * 1e3:.2f} | {cost.wall:.1f} | "
            f"{cost.megabytes:.0f} | {report.wall:.1f} | {page.stat().st_size / 1e6:.1f} | "
            f"{seconds_to_open(page):.1f} |"
        )


def seconds_to_open(page):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.absolute().as_uri())
        tab.wait_for_selector("#filters")
        return time.perf_counter() - start


def faults(count=10_000, kills=5):
    write_problems(count)
    rng, start, kept, repeated = random.Random(0), time.perf_counter(), [], []
    with serving(failing=0.3) as url:
        line = unrote(url, "--timeout", "1")
        for mark in sorted(rng.sample(range(500, count - 500), kills)):
            with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                while len(record_of(url)["answered"]) < mark:
                    assert process.poll() is None
                    time.sleep(0.05)
                process.kill()
            time.sleep(0.5)  # The server may still be reading what was sent.
            record = record_of(url)
            kept.append((stored(), len(record["asked"])))
            repeated.append(len(record["answered"]) - len(kept[-1][0]) - sum(repeated))
        measured(line)
        record = record_of(url)
    measured([sys.executable, "-m", "unrote", "export", "run", "--out", "rows.jsonl"])
    rows, final = [json.loads(row) for row in Path("rows.jsonl").read_text().splitlines()], stored()
    own = {row["problem_id"] for row in rows if row["response"] == final.get(int(row["prompt"].split()[3]))}
    figures = {
        "Requests": len(record["asked"]),
        **{f"Faults: {fault}": number for fault, number in sorted(record["faults"].items())},
        "Trials stored with their own response": len(own),
        "Trials lost": count - len(own),
        "Trials doubled": len(rows) - len({row["problem_id"] for row in rows}),
        "Stored responses changed after a kill": sum(final[n] != t for before, _ in kept for n, t in before.items()),
        "Stored trials asked again": sum(n in before for before, since in kept for n in record["asked"][since:]),
        f"Answered but not stored at each kill, of {CONCURRENCY} in flight": repeated,
        "Seconds": round(time.perf_counter() - start),
    }
    print("\n".join(f"{name}: {figure}" for name, figure in figures.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["cpu", "scale", "faults"])
    parser.add_argument("--peers", type=Path, default=Path(".venv-peers"), help="where Inspect and lm-eval are")
    arguments = parser.parse_args()
    peers = arguments.peers.absolute()
    for part in arguments.parts:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            {"cpu": lambda: cpu(peers), "scale": scale, "faults": faults}[part]()
        print(flush=True)
