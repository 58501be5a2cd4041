"""Responses built to exhaust the checker. The tests check their verdicts, and bench/limits.py their cost."""

MB = 2_000_000


def boxed(text):
    return f"The answer is \\boxed{{{text}}}."


def filled(text, size=MB):
    return text * (size // len(text))


HOSTILE = {
    "tower": boxed("9^{9^{9^9}}"),
    "irrational tower": boxed("e^{e^{e^{e^{e^e}}}}"),
    "tower with a variable": boxed("x^{x^{x^{x^{x^{99x}}}}}"),
    "complex power": boxed("(1+i)^{99999999999}"),
    "tiny power": boxed(r"\pi^{-99999999999} + 2"),
    "factorial": boxed("10000000!"),
    "factorials": boxed("9" + "!" * 1000),
    "many large factorials": boxed("+".join(["3999!"] * 300)),
    "large fractions": boxed("+".join(f"\\frac{{3^{{9000}}}}{{{n}^{{4000}}}}" for n in range(11, 90))),
    "binomial": boxed(r"\binom{10^{99}}{10^{50}}"),
    "many binomials": boxed("+".join([r"\binom{999999}{2499}"] * 90)),
    "exponent": boxed("1e999999999"),
    "many exponents": boxed("*".join(["1e4999"] * 280)),
    "sine of a giant": boxed(r"\sin(10^{4000})"),
    "many functions": boxed("+".join([r"\arctan(x+i)"] * 150)),
    "long sum": boxed(r"\sum_{k=1}^{10^{30}} \prod_{j=1}^{k} j^j"),
    "half factorial": boxed("(1/2)!"),
    "determinant": boxed(r"\begin{vmatrix}" + r"\\".join(["&".join("x" * 12)] * 12) + r"\end{vmatrix}"),
    "plus or minus": boxed(r"\pm 1" * 300),
    "long list": boxed(",".join(f"\\sqrt{{{n}}}" for n in range(180))),
    "long union": boxed(r"\cup".join(f"({n},{n}.5)" for n in range(130))),
    "deep brackets": boxed("(" * 900 + "1" + ")" * 900),
    "deep fractions": boxed(r"\frac{1}{" * 150 + "2" + "}" * 150),
    "deep signs": boxed("-" * 1900 + "1"),
    "deep functions": boxed("sin " * 450 + "x"),
    "deep text": boxed(r"\text{" * 250 + "1" + "}" * 250),
    "deep boxes": "\\boxed{" * 100_000 + "1" + "}" * 100_000,
    "spaces in a box": boxed("1" + " " * 1990 + "for"),
    "bars": boxed("|" * 1900),
    "prose": filled("Next we note that the total so far is 17 and we continue. "),
    "Chinese": filled("所以答案可能是三十二，但是还要再算一遍。"),
    "digits": filled("9"),
    "digits in prose": "So the total over the years is half of " + "9" * 1900,
    "announced digits": "Answer: " + filled("9"),
    "letters": "Answer: " + filled("a"),
    "spaces": "Answer:" + filled(" "),
    "newlines": "The answer is" + filled("\n") + "x y",
    "stars": "Answer: 1" + filled("*") + "x",
    "dollars": "Answer: " + filled("$"),
    "dollars and words": "Answer: " + filled("$a "),
    "backslashes": "Answer: " + filled("\\"),
    "open displays": "Answer: so " + filled("\\[ "),
    "open environments": "Answer: so " + filled("\\begin{"),
    "open brackets": "The answer is that " + filled("(word "),
    "open boxes": filled("\\boxed{"),
    "empty boxes": filled("\\boxed{}"),
    "many boxes": "".join(f"\\boxed{{{n}}}, " for n in range(150_000)),
    "markers": filled("answer: "),
    "wordy markers": filled("The answer is a b c d e f g h and so on "),
    "many numbers": "So it is " + filled("1 to 2 or "),
    "many spans": "The answer is " + filled("x of y by "),
    "number words": "The answer is " + filled("twenty one hundred and "),
    "hashes": "Answer: 1 Problem " + filled("#"),
    "tags": filled("<answer>"),
    "long tag": "<answer>" + filled("1 + ") + "</answer>",
    "reasoning": filled("<think></think>"),
    "keys": filled('{"answer": ['),
    "surrogates": boxed("\ud800\x00²³①"),
}
