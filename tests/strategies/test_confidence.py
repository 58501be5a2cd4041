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
    ],
)
def test_stated_probability(text, probability):
    assert stated_probability(text, answer="Answer: 42") == probability
