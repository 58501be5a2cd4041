import pytest

from unrote.strategies.confidence import stated_probability


@pytest.mark.parametrize(
    ("text", "probability"),
    [
        ("85%", 0.85),
        ("**99.5 %**", 0.995),
        (r"$\boxed{90\%}$", 0.9),
        ("I am 80 percent sure that it is 7.", 0.8),
        ("Confidence: 0.7", 0.7),
        (".9", 0.9),
        ("95", 0.95),
        ("Confidence: 9/10", 0.9),
        ("0%", 0),
        ("On a scale from 0% to 100%, I'd say 60%.", 0.6),
        ("I am not 100% sure, perhaps 70%.", 0.7),
        ("<think>10%? 20%?</think>75%", 0.75),
        ("我有百分之八十五的把握。", 0.85),
        ("９０％", 0.9),
        ("Very confident.", None),
        (r"$\boxed{0.95}$", 0.95),
        ("There is a 5% chance that I am wrong.", None),
        ("7", None),
        ("42", None),
        ("80-90%", None),
        ("50% or maybe, on reflection, 90%", None),
        ("150%", None),
        ("<think>90%", None),
        ("99,9%", 0.999),
        ("答案是7，95%", 0.95),
        (r"Confidence: $0.5\,\%$", 0.005),
        ("After another look: 95%", 0.95),
        ("I cannot be 100% sure.", None),
        ("I am 100% sure that my answer is wrong.", None),
        ("Confidence: 0.9 that it is 7.\n1. She counts.", 0.9),
        ("Confidence: 19/20", None),
        ("Confidence: 45 out of 50", None),
        ("Confidence: 0.8-0.9", None),
        ("Confidence: 80 to 90", None),
        ("Confidence (out of 100): 85", None),
    ],
)
def test_stated_probability(text, probability):
    assert stated_probability(text, answer="Answer: 42") == probability


@pytest.mark.parametrize("text", ["0.3", "The probability is 0.3.", "The probability is 3/10."])
def test_a_probability_that_is_the_answer_said_again_is_no_confidence(text):
    assert stated_probability(text, answer=r"Answer: $\frac{3}{10} = 0.3$") is None
    assert stated_probability(text, answer="Of 10, 3 are red.\nAnswer: 7") == 0.3
