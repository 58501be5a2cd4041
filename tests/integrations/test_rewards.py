import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import unrote
from unrote.integrations import Reward, compute_score, trl_reward

ALL = Reward(format=0.2, length=0.1, repetition=0.1, language=0.1, max_characters=200)


def test_the_parts_are_weighted_and_summed():
    assert ALL.score("7", "She counts too.\nAnswer: 7") == pytest.approx((1.5, 1, 1, 1, 1, 1))
    assert ALL.score("7", "So it is 6.") == pytest.approx((0.3, 0, 0, 1, 1, 1))


@pytest.mark.parametrize("response", ["", "I cannot say.", r"<think>\boxed{7}", r"\boxed{9^{9^{9^9}}}"])
def test_no_answer_and_a_jammed_checker_score_zero_in_every_part(response):
    assert ALL.score("7", response) == (0, 0, 0, 0, 0, 0)


@pytest.mark.parametrize(("characters", "length"), [(100, 1), (150, 0.5), (200, 0), (999, 0)])
def test_length(characters, length):
    assert ALL.score("7", "Answer: 7".rjust(characters, ".")).length == length


def test_repetition():
    assert ALL.score("7", "Let me add them up again. " * 30 + "Answer: 7").repetition < 0.1
    assert ALL.score("7", "我再重新算一遍。" * 30 + "答案：7").repetition < 0.1


def test_language_follows_the_question_and_ignores_mathematics():
    chinese = r"由 $\sin x = \frac12$ 可得结论，所以 \boxed{7}"
    assert ALL.score("7", chinese, "求方程的解。").language == 1
    assert ALL.score("7", chinese, "Solve the equation.").language == 0
    assert 0.3 < ALL.score("7", f"First take the sine. {chinese}", lang="zh").language < 0.7


@pytest.mark.parametrize(("wanted", "paid"), [("any", [1, 1, 1, 0]), ("boxed", [1, 0, 0, 0]), ("tagged", [0, 1, 0, 0])])
def test_format(wanted, paid):
    responses = [r"\boxed{7}", "<answer>7</answer>", "Answer: 7", r"<think>\boxed{7}</think>It is 7."]
    assert [Reward(format=1, answer_format=wanted).score("7", each).format for each in responses] == paid


def test_reasoning_that_the_template_opened_must_be_closed():
    assert [Reward(reasoning=True).score("7", each).total for each in ("So it is 7.", "Hm.</think>7")] == [0, 1]


@pytest.mark.parametrize(
    "settings", [{"format": -1}, {"length": float("nan")}, {"answer_format": "xml"}, {"digits": 0}]
)
def test_bad_settings_fail_before_training_starts(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        trl_reward(**settings)


def test_trl_convention():
    reward, logged = pickle.loads(pickle.dumps(trl_reward(format=0.5))), {}
    completions = ["Answer: B", [{"role": "assistant", "content": "It is 4."}], "Answer: 1"]
    prompts = [[{"role": "user", "content": [{"type": "text", "text": "2+2? A) 3 B) 4"}]}], "2+2?", "?"]
    with pytest.warns(UserWarning, match="masked"):
        scores = reward(prompts=prompts, completions=completions, answer=["4", 4, ""], log_metric=logged.__setitem__)
    assert scores == [1.5, 1.0, None]
    assert logged == pytest.approx({"unrote/masked": 1 / 3, "unrote/correctness": 1, "unrote/format": 0.5})
    with pytest.raises(unrote.UnroteError, match="gold_column"):
        reward(prompts=["?"], completions=["1"], label=["1"])


def test_verl_convention_in_a_worker_process():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(compute_score, "math", r"\boxed{\sqrt8}", r"2\sqrt2", None).result() == 1.0
    keywords = {"data_source": "math", "solution_str": "Answer: 2", "extra_info": {}, "reward_router_address": None}
    assert compute_score(ground_truth="1", format=0.25, **keywords) == 0.25
    with pytest.warns(UserWarning, match="scores zero"):
        assert compute_score(ground_truth="", details=True, **keywords)["masked"] == 1


@pytest.mark.slow
def test_a_real_grpo_step_calls_the_reward(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    rows = [{"prompt": [{"role": "user", "content": "What is 1+1? Reply with a number."}], "gold": "2"}]
    config = GRPOConfig(
        output_dir=tmp_path,
        use_cpu=True,
        bf16=False,
        activation_checkpointing=False,
        model_init_kwargs={"dtype": "float32"},
        per_device_train_batch_size=4,
        num_generations=4,
        max_completion_length=10,
        max_steps=1,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer("HuggingFaceTB/SmolLM2-135M-Instruct", trl_reward(), config, Dataset.from_list(rows))
    trainer.train()
    step = trainer.state.log_history[0]
    assert step["rewards/unrote/mean"] == step["unrote/correctness"]
    assert step["unrote/masked"] == 0
