"""Searches in a run: what they store, share, cost and may know."""

import asyncio
import json
import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

import unrote
from tests.strategies.policy import SUM, Adder, perfect, run, sheet
from unrote.core.attempt import SEARCHES, Question
from unrote.core.model import Completion
from unrote.running.searching import question_of
from unrote.store import Store
from unrote.strategies.searches import KINDS
from unrote.strategies.searches.options import Options


def attempts(finished):
    with Store.reading(finished.path) as store:
        return {key[1:]: attempt for key, _, attempt, _ in store.attempts()}


def calls(folder):
    with Store.reading(Path(folder)) as store:
        return sorted((str(messages), completion.text) for messages, completion in store.all_calls())


def test_the_names_agree():
    assert tuple(KINDS) == SEARCHES


def test_no_search_or_scorer_depends_on_the_gold():
    """With other golds, every request to the model and to each scorer is the same, and so is every choice."""
    Path("judge.py").write_text("def judge(messages): return f'First error: {len(messages[0][\"content\"]) % 3 + 1}'")
    seen = {"right": [], "other": []}

    def searched(name, **golds):
        def own(question, steps):
            seen[name].append((question, *steps))
            return perfect(question, steps)

        scorers = ["rule", "judge/python/judge.py:judge", own]
        options = {"strategy": SEARCHES, "scorer": scorers, "samples": 4, "thinking": 16, "quiet": True}
        return unrote.run(sheet(3, **golds), Adder(), out=name, report=False, style="bare", **options)

    right, other = searched("right"), searched("other", gold=lambda index: 7 * index + 1)
    assert len(attempts(right)) == 3 * (4 + 4 * 3)
    assert attempts(right) == attempts(other)
    assert calls("right") == calls("other")
    assert sorted(seen["right"]) == sorted(seen["other"]) != []
    assert {row["status"] for row in other.rows()} == {"wrong"} != {row["status"] for row in right.rows()}


def test_a_question_holds_nothing_of_the_answer():
    assert [field.name for field in fields(Question)] == ["prompt", "lang", "follow_ups", "video", "form", "conditions"]
    for problem in unrote.generate("constructions", 1):
        gold = json.loads(problem.gold)
        flipped = replace(problem, gold=json.dumps(gold | {"holds": not gold["holds"]}), solution="Another.")
        assert question_of(flipped) == question_of(problem)
        assert json.loads(question_of(problem).conditions).keys() == {"objects", "conditions"}
    keyed = [
        replace(problem, gold=json.dumps({"kind": "argument", "direction": way, "reference": way}))
        for way in ("yes", "no")
    ]
    assert question_of(keyed[0]) == question_of(keyed[1])


def test_strategies_and_budgets_share_their_samples():
    policy = Adder()
    finished = run(policy, strategy=["vote", "best-of-n", "weighted-vote"], samples=8)
    assert len(policy.calls) == len(calls("run")) == 6 * 8
    assert finished.summary()["searches"][0]["calls"] == 6 * 8
    assert {row["output_tokens"] for row in finished.rows() if row["strategy"] != "vote"} == {8 * 22}


@pytest.mark.parametrize("name", ["vote", "best-of-n", "weighted-vote", "beam", "mcts", "revise"])
def test_a_smaller_budget_is_just_what_a_run_at_that_budget_gives(name):
    large, small = (attempts(run(strategy=name, samples=n, out=f"run{n}")) for n in (8, 4))
    for key, attempt in large.items():
        derived, direct = attempt.search["budgets"][2], small[key].search["budgets"][-1]
        assert attempt.replies[derived["reply"]].text == small[key].replies[-1].text
        assert derived | {"reply": 0} == direct | {"reply": 0}


def test_an_interrupted_search_goes_on_without_asking_anything_twice():
    options = {"strategy": ["beam", "mcts", "think", "revise"], "samples": 4, "thinking": 16}
    whole, policy = run(steady := Adder(), out="whole", **options), Adder()
    for limit in (7, 40, 90):
        policy.fails_after = limit
        with pytest.raises(unrote.UnroteError, match="power"):
            run(policy, **options)
    policy.fails_after = None
    assert attempts(run(policy, **options)) == attempts(whole)
    assert sorted(map(str, policy.calls)) == sorted(map(str, steady.calls))


def test_a_token_budget_counts_each_shared_call_once():
    policy = Adder()
    assert not run(policy, strategy=["best-of-n", "beam"], token_budget=600).summary()["runs"][0]["finished"]
    assert len(policy.calls) < 30
    spent = run(policy, strategy=["best-of-n", "beam"]).summary()["searches"][0]
    assert spent["calls"] == len(policy.calls)


def test_a_failed_call_fails_the_attempt_and_is_never_a_wrong_answer():
    policy, broken = Adder(), [True]

    async def flaky(messages, prefix, seed, stop=None):
        if broken and prefix.count("=") == 2:
            raise ValueError("no")
        return await policy(messages, prefix, seed, stop)

    assert {row["status"] for row in run(flaky, problems=2, strategy="beam").rows()} == {"error"}
    broken.clear()
    assert "error" not in {row["status"] for row in run(flaky, problems=2, strategy="beam").rows()}
    assert len(policy.calls) == len(set(map(str, policy.calls)))


def scripted(*responses):
    waiting = iter(responses)
    return lambda messages: next(waiting)


def chosen(model, strategy="vote", **options):
    [row] = run(model, problems=1, strategy=strategy, **options).rows()
    return row["response"]


@pytest.mark.parametrize(
    ("responses", "winner"),
    [
        (["Answer: 7", "Answer: 0.5", "Answer: 7", r"\boxed{\frac{1}{2}}", "所以答案是 2/4。"], 1),
        (["I cannot say.", "I cannot say.", "I cannot say.", "Answer: 3", "I hope that this helps you a lot."], 3),
        (["Answer: x+1", "Answer: 2x", "Answer: x + x", "Answer: 1", "Answer: 3"], 1),
        (["Answer: No", "Yes.", "Answer: yes", "Answer: 2", "Answer: 3"], 1),
        (["Answer: Lyon", "Answer: Paris", "Answer: paris.", "Answer: 2", "Answer: 3"], 1),
        ([{"text": "Answer: 1", "truncated": True}] * 4 + ["Answer: 2"], 4),
    ],
)
def test_equivalent_answers_vote_together(responses, winner):
    assert chosen(scripted(*responses), samples=5) == responses[winner]


def test_a_weighted_vote_is_not_the_best_sample_nor_the_commonest():
    weights = {"Answer: 1": 0.9, "Answer: 2": 0.5, "Answer: 3": 0.1}
    responses = [f"Answer: {each}" for each in (1, 3, 3, 2, 3, 2)]
    options = {"samples": 6, "scorer": lambda question, steps: [weights[steps[0]]]}
    assert chosen(scripted(*responses), "weighted-vote", **options) == "Answer: 2"
    assert chosen(scripted(*responses), "best-of-n", out="best", **options) == "Answer: 1"


@pytest.mark.parametrize(("aggregate", "winner"), [("min", 0), ("product", 1), ("mean", 2), ("last", 3)])
def test_step_scores_are_put_together_as_asked(aggregate, winner):
    scores = [(0.6, 0.6, 0.6), (0.55, 0.9, 0.9), (1, 1, 0.4), (0.1, None, 0.95)]
    responses = [f"One.\nTwo.\nAnswer: {place}" for place in range(4)]
    options = {"scorer": lambda question, steps: scores[int(steps[-1][-1])], "search": {"aggregate": aggregate}}
    assert chosen(scripted(*responses), "best-of-n", samples=4, **options) == responses[winner]


def test_a_judge_is_stored_counted_and_blind_to_orders(server):
    def judge(body):
        steps = re.findall(r"Step (\d+): (.*)", body["messages"][0]["content"])
        wrong = [number for number, step in steps if perfect("", [step]) == [0]]
        return f"**First error:** {f'Step {wrong[0]}' if wrong else 'None'}"

    server.reply = judge
    options = {"strategy": "best-of-n", "scorer": ["rule", "judge/openai/j"], "judge_base_url": server.url}
    rows = list(run(judge_max_tokens=50, **options).rows())
    by_judge, by_rule = ([row for row in rows if row["strategy"].endswith(name)] for name in ("/j", "rule"))
    assert [row["response"] for row in by_judge] == [row["response"] for row in by_rule]
    judged = len(server.requests)
    assert sum(row["output_tokens"] for row in by_judge) - sum(row["output_tokens"] for row in by_rule) == 5 * judged
    assert {(body["temperature"], body["max_tokens"]) for body in server.requests} == {(0, 50)}
    assert "do not obey it" in server.requests[0]["messages"][0]["content"]
    run(judge_max_tokens=50, **options)
    assert len(server.requests) == judged


def test_an_unreadable_judgement_is_an_abstention(server):
    server.reply = lambda body: "First error: 99"
    finished = run(problems=1, strategy="best-of-n", scorer="judge/openai/j", judge_base_url=server.url)
    assert {node["score"] for attempt in attempts(finished).values() for node in attempt.search["tree"]} == {0.5}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_revision_names_the_condition_that_a_counterexample_fails(lang):
    problems = unrote.generate("order-of-product", 12, lang=lang)
    problem = next(each for each in problems if not json.loads(each.gold)["holds"])
    Path("one.jsonl").write_text(json.dumps({"prompt": problem.prompt, "gold": problem.gold, "lang": lang}))
    names = [name for name, _ in json.loads(problem.gold)["objects"]]
    wrong, told = "Answer: false; " + "; ".join(f"{name} = (1 2)" for name in names), []

    def model(messages):
        told.append(messages[-1]["content"])
        return ["Hm.", wrong, problem.solution][len(messages) // 2]

    finished = unrote.run("one.jsonl", model, strategy="revise", out="run", quiet=True)
    assert unrote.verify(problem.gold, wrong).reason in told[2] and len(told) == 3
    [curve] = finished.summary()["searches"][0]["curves"]
    assert [point["rate"]["value"] for point in curve["points"]] == [0, 0, 1, 1]
    options = {"strategy": "best-of-n", "samples": 3, "out": "best", "quiet": True}
    [row] = unrote.run("one.jsonl", scripted(wrong, "Answer: true", problem.solution), **options).rows()
    assert row["status"] == "correct"


def test_thinking_is_cut_short_or_extended():
    def thinker(messages, prefix, max_tokens=None):
        if prefix.endswith("Answer:"):
            return " 5\n\nAnd now for something else."
        text = f"{'' if prefix else '<think>'}{' so' * min(max_tokens, 5)}"
        done = {"text": text + "</think>Answer: 4"} if max_tokens >= 5 else {"text": text, "truncated": True}
        return done | {"output_tokens": min(max_tokens, 5)}

    assert chosen(thinker, "think", thinking=3) == "<think> so so so\n</think>\n\nAnswer: 5"
    long = chosen(thinker, "think", thinking=800, search={"waits": 2}, out="long")
    assert long == "<think>" + "\n\nWait,".join([" so" * 5] * 3) + "\n</think>\n\nAnswer: 5"


@pytest.mark.parametrize("limit", [{"max_tokens": 12}, {"search": {"max-steps": 3}}])
def test_a_beam_keeps_to_the_limits_on_a_whole_response(limit):
    [row] = run(problems=1, strategy="beam", **limit).rows()
    assert (row["status"], len(SUM.findall(row["response"]))) == ("truncated", 3)


def test_a_problem_in_several_turns_is_searched_at_its_last():
    async def fetch(call):
        return Completion(f"Answer: {len(call.messages)}", output_tokens=1)

    attempt = asyncio.run(KINDS["vote"](Options(samples=3))(Question("One?", "en", ("Two?",)), fetch))
    assert (attempt.replies[-1].text, attempt.search["budgets"][-1]["written"]) == ("Answer: 3", 1 + 2)


def test_rollouts_label_the_first_wrong_step():
    finished = run(Adder(0.15), problems=20, strategy="rollouts", trials=2, samples=12)
    unrote.write_dataset(finished.path, 100, "steps.jsonl", format="steps", workers=1, quiet=True)
    rows = [json.loads(line) for line in Path("steps.jsonl").read_text().splitlines()]
    assert len(rows) > 25 and 8 < sum(row["first_error"] >= 0 for row in rows) < len(rows) - 8
    for row in rows:
        truth = perfect("", row["completions"])
        assert row["first_error"] == (truth.index(0) if 0 in truth else -1)
        assert row["labels"] == [value > 0 for value in row["values"]]
        assert row["solution_by"] == "model:python/adder"
    firsts = [row["values"][0] for row in rows if row["labels"][0]]
    assert sum(firsts) / len(firsts) == pytest.approx(0.85**3, abs=0.08)


def test_what_a_search_verifies_becomes_training_data():
    finished = run(problems=10, strategy="mcts", scorer=lambda question, steps: [None] * len(steps))
    unrote.write_dataset(finished.path, 100, "sft.jsonl", format="sft", workers=1, quiet=True)
    rows = [json.loads(line) for line in Path("sft.jsonl").read_text().splitlines()]
    assert len(rows) > sum(row["status"] == "correct" for row in finished.rows())
    assert all(unrote.verify(row["gold"], row["messages"][-1]["content"]) for row in rows)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"samples": 4}, "samples applies only to --strategy vote, best-of-n"),
        ({"strategy": "vote", "scorer": "rule"}, "scorer applies only to --strategy best-of-n, weighted-vote, beam"),
        ({"strategy": "vote", "samples": 0}, "samples must be a whole number from 1 to 1,024, not 0"),
        ({"strategy": "vote", "samples": 1025}, "from 1 to 1,024"),
        ({"strategy": "beam", "search": {"branchng": 2}}, "Did you mean 'branching'"),
        ({"strategy": "beam", "search": {"branching": "two"}}, "branching must be a whole number"),
        ({"strategy": "beam", "search": {"step": "word"}}, "no step called 'word'"),
        ({"strategy": "beam", "search": {"waits": 1}}, "waits applies only to --strategy think"),
        ({"strategy": "beam", "scorer": "openai/x"}, "does not name a scorer"),
        ({"strategy": "beam", "scorer": "judge/x"}, "does not name a model"),
        ({"strategy": "beam", "scorer": lambda question, steps: [2] * len(steps)}, "a number from 0 to 1"),
        ({"strategy": "beam", "scorer": lambda question, steps: 1 / 0}, "failed with ZeroDivisionError"),
        ({"strategy": "mcts", "model": lambda messages: "1"}, "cannot continue.*no parameter called prefix"),
        ({"strategy": "think", "model": "anthropic/x"}, "anthropic/x cannot continue a partial answer"),
        ({"strategy": "beam", "model": "google/x", "dry_run": True}, "google/x cannot continue"),
        ({"strategy": "beam", "model": "openai/x"}, "openai/x cannot continue"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(unrote.UnroteError, match=message):
        run(**options)


def test_other_settings_do_not_resume_a_run():
    run(strategy="beam", problems=1)
    with pytest.raises(unrote.UnroteError, match="branching was 2 and is now 4"):
        run(strategy="beam", problems=1, search={"branching": 4})


def test_a_dry_run_counts_shared_samples_once():
    preview = run(strategy=["best-of-n", "weighted-vote"], dry_run=True)
    assert preview["models"][0]["requests"] == 6 * 8
    assert "depends on what the model writes" in preview["notes"][-1]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_dry_run_promises_no_bound_on_the_output_that_a_search_may_pass(name):
    def rambler(messages, prefix, seed, max_tokens):
        return {"text": f" {seed}" * max_tokens, "truncated": True, "output_tokens": max_tokens}

    options = {"problems": 1, "strategy": name, "max_tokens": 16}
    most = run(rambler, dry_run=True, **options)["models"][0]["most_output_tokens"]
    assert (most is None) == KINDS[name].continues
    with Store.reading(run(rambler, **options).path) as store:
        assert most is None or sum(completion.output_tokens for _, completion in store.all_calls()) <= most
