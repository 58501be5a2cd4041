"""Which answers are the same. Each line is a gold, then `==` or `!=`, then an answer."""

import pytest

from unrote import verify

PAIRS = r"""
1000 == 1,000
1000 == 10^3
1000 == 1\,000
1000 == 1{,}000.00
1000 != 1.000
1000 != 1001
007 == 7
-\frac{1}{2} == \frac{-1}{2}
-\frac{1}{2} == -.5
-\frac{1}{2} == −½
\frac12 == 2^{-1}
\frac{1}{2} == {1 \over 2}
\frac{9}{5} == 1\frac{4}{5}
\frac{9}{5} == 1 4/5
-\frac{9}{5} == -1\frac{4}{5}
\frac{4}{5} != 1\frac{4}{5}
\frac{1}{3} == 0.\overline{3}
\frac{1}{6} == 0.1\dot{6}
\frac{1}{6} == 0.1666...
\frac{2}{3} == two thirds
\frac{2}{3} == 三分之二
\frac{7}{2} == 三又二分之一
-3.5 == 负三点五
2^{2024}-1 != 2^{2024}
2^{2024} == 4^{1012}
120 == 5!
15 == 5!!
10 == \binom{5}{2}
10 == C_5^2
20 == A_5^2
10 == C(5, 2)
-4 == -2^2
512 == 2^3^2
2\sqrt{2} == \sqrt 8
2\sqrt{2} == 2*sqrt(2)
2\sqrt{2} == 2根号2
2\sqrt{2} == 2**1.5
\frac{\sqrt{6}-\sqrt{2}}{2} == \sqrt{2-\sqrt{3}}
\frac{\sqrt{3}}{3} == 1/√3
-2 == \sqrt[3]{-8}
0 == \sin\pi
0 == \sqrt{2}\sqrt{3}-\sqrt{6}
0 != e^{-200}
0 != 10^{-80}
1 != \frac{0}{0}
\frac12 == \sin 30^\circ
3 == \log_2 8
2 == \log 100
2 == \lg 100
\frac{\ln 3}{2} == \ln\sqrt{3}
\frac{\pi}{4} == \tan^{-1} 1
3 == \lfloor \pi \rfloor
-2 == \begin{vmatrix}1&2\\3&4\end{vmatrix}
\infty == +∞
\infty != -\infty
\infty == \text{infinity}
1+i == \sqrt{2}e^{i\pi/4}
1-5\mathrm{i} == -5i+1
1+i != 1-i
i == \sqrt{-1}
3 \times 10^{8} == 3e8
3 \times 10^{8} == 3×10⁸
3 \times 10^{8} == 3 x 10^8
3 \times 10^{8} == 300 million
3 \times 10^{8} == 3亿
120000000 == 1亿2000万
3 \times 10^{-20} != 4 \times 10^{-20}
1.6 \times 10^{-19} == 1.602 \times 10^{-19}
1.6 \times 10^{-19} != 1.7 \times 10^{-19}
52_8 == 52_{8}
52_8 == 52
52_8 != 52_9
255 == 0xFF
1010_2 == 0b1010
\frac{1}{3} == 0.333
\frac{1}{3} != 0.33
\frac{2}{3} != 0.666
\pi == 3.1416
\pi != \frac{22}{7}
3.14 == \pi
0.666 == \frac23
0.666 != 0.6667
0.668 != \frac23
\frac16 == 0.16666666666666666
\frac{\sqrt2}{2} \text{ or } \frac{1}{\sqrt2} == \sqrt{0.5}
1 \text{ or } 2 != 1
40\ {cm}^3 == 40 \text{ mL}
r\cos\theta = 2 == 2\sec\theta
1, 2, 3, 4 == \text{Case 1: } 3, 4 \text{ and Case 2: } 1, 2
0.5 != 0.52
0.25 != 0.251
1234 != 1.23 \times 10^3
100 != 100.4
326.5 != 326
\frac{1}{3} == \frac{1}{3} \approx 0.33
\frac{1}{3} != \frac{1}{3} \approx 7
7 == 3 + 4 = 7
7 == x = 7
7 == \approx 7
7 == 7^{\text{th}}
7 == 7 \text{ red apples}
7 != 7 \text{ more than x}
7 != 7 \text{ thousand}
7 != 7x
3 == x \equiv 3 \pmod{7}
3 == x \equiv 3 \mod 17
3 \pmod{17} == 3 \bmod 17
3 \pmod{17} != 3 \bmod 11
7 != >7
7 != > 7
7 == \color{red}{7}
7 == \Large \textcolor{blue}{7}
1.5 == 1.5 \pm 0.1
1.5 != 1.5 \pm 2i
0.5 != 0.5 \pm \sqrt{2}
C_1^2+C_2 != C_2
C_1^2 == C_1 C_1
12.5\% == \frac18
12.5\% == 12.5 \text{ percent}
20\% == 百分之二十
20\% != 2
\$18.90 == 18.9
\$1,200 == 1200 \text{ dollars}
\$0.50 == 50 \text{ cents}
\$5 != €5
3.5元 == 3元5角
90^\circ == \frac{\pi}{2}
90^\circ == 90 \text{ degrees}
90^\circ == 90度
90^\circ != 90 \text{ rad}
60.5^\circ == 60^\circ 30'
\frac{\pi}{3} != \left(\frac{\pi}{3}\right)^\circ
5 \text{ km} == 5000 \text{ m}
5 \text{ km} == 5000m
5 \text{ km} == 5千米
5 \text{ km} == 5
5 \text{ km} != 5 \text{ kg}
5 \text{ km} != 5000
36 \text{ km/h} == 10\,\mathrm{m\,s^{-1}}
36 \text{ km/h} == 10 \text{ meters per second}
10 米/秒 == 36千米每小时
9.8 m/s^2 == 9.81 \, \text{m/s}^2
9.8 m/s^2 != 9.8 m/s
9.8 m/s^2 == 980 cm/s²
2 \text{ m}^2 == 20000平方厘米
2 \text{ m}^2 == 2 \text{ square metres}
2 \text{ m}^2 != 2 \text{ m}^3
1.5 \text{ h} == 1 \text{ hour } 30 \text{ minutes}
90分钟 == 1小时30分
25^\circ C == 298.15 \text{ K}
100^{\circ}\mathrm{C} == 212°F
25^\circ C != 25 \text{ K}
-285.8 \mathrm{~kJ} \mathrm{~mol}^{-1} == -2.858 \times 10^5 \text{ J/mol}
8.314 \text{ J/(mol·K)} == 8.314\,\mathrm{J\,K^{-1}\,mol^{-1}}
2.2 \text{ k}\Omega == 2200 \, \Omega
500 \text{ nm} == 0.5\,\mu\text{m}
1 \text{ eV} == 1.602 \times 10^{-19} \text{ J}
0.1 \text{ M} == 100 \text{ mmol/L}
12 \text{ N} \cdot \text{m} == 12 J
5 \text{ mW} != 5 \text{ MW}
3 \text{ cm}, 4 \text{ cm} == 40 \text{ mm and } 30 \text{ mm}
4:30 \text{ p.m.} == 4:30 PM
4:30 \text{ p.m.} != 4:30 \text{ a.m.}
3:00 != 4:00
1:15 != 2:30
10:30 != 5:15
5 \text{ m East} != 5 \text{ m west}
5 \text{ m}^2 != 5 \text{ square feet total}
(x+1)^2 == x^2+2x+1
(x+1)^2 != x^2+1
(x+1)^2 != (y+1)^2
2m+1 == 1+2m
2 m == m + m
mgh == g h m
\frac{1}{2}mv^2 == 0.5 m v^2
2\pi\sqrt{\frac{L}{g}} == \frac{2\pi\sqrt{L}}{\sqrt{g}}
ax+by == by + ax
abc == cba
M+1 != m+1
x_1+x_2 == x_{2}+x_{1}
x_1 != x_2
\alpha+\beta == β+α
\sin 2x == 2\sin x\cos x
1 == \sin^2 x + \cos^2 x
\cot x == \frac{cosx}{sinx}
e^{2x} == \exp(x)^2
|x| == \sqrt{x^2}
|x| != x
|x-1000| != 1000-x
\ln x^2 == 2\ln|x|
\frac{n(n-1)}{2} == \binom{n}{2}
n! == n(n-1)!
(-1)^n == \cos(n\pi)
(-1)^n != 1
(-1)^n m != m
(-1)^n != (-1)^k
(-1)^{n+k} != 1
(-1)^{mn} != (-1)^m
(-1)^{m+n+k} != (-1)^k
(-1)^k\binom{n}{k} != \binom{n}{k}
(-1)^{n-k}\binom{n}{k} != \binom{n}{k}
(-1)^{n-k}\binom{n}{k} == (-1)^{n+k}\frac{n!}{k!(n-k)!}
\cos((m+n)\pi) != 1
\frac{p^2}{2m} == p^2/2m
\frac{x}{2} == 1/2x
\sum_{n=0}^\infty x^n == \sum_{k=1}^{\infty} x^{k-1}
\sum_{n=0}^\infty x^n != \sum_{n=1}^{\infty} x^n
\sum_{k=1}^n k == \frac{n(n+1)}{2}
\frac{n(n+1)}{2} != \sum_{k=1}^n k
\prod_{i=1}^n i == n!
2((1)/(2)) == 2.5
x^2+y^2=C == \frac{x^2}{2}+\frac{y^2}{2}=K
x^2+y^2=C != x^2-y^2=C
(1,1,2) \text{ and permutations} == (2,1,1), (1,2,1), (1,1,2)
(-1)^{n} m! != -m!
(-1)^{n} m! != m!
n \text{ is odd} == \text{all odd } n
n \text{ is odd} != n \text{ is even}
(-1)^n == \begin{cases} 1 & n \text{ even} \\ -1 & \text{if } n \text{ is odd} \end{cases}
(-1)^n == \begin{cases} -1, & n \equiv 1 \pmod 2 \\ 1, & n为偶数 \end{cases}
(-1)^n != \begin{cases} -1 & n \text{ even} \\ 1 & n \text{ odd} \end{cases}
\lfloor n/2 \rfloor == \lceil (n-1)/2 \rceil
\lfloor n/2 \rfloor != n/2
2^{n}-1 != 2^{n-1}
f(x)+1 != f(x+1)
y = 2x+3 == 2x - y + 3 = 0
y = 2x+3 == 2x+3
y = 2x+3 == f(x) = 3+2x
y = 2x+3 != x = 2y+3
x = 5 != y = 5
x^2+y^2=4 == \frac{x^2}{4}+\frac{y^2}{4}=1
x^2+y^2=4 != x^2+y^2=2
x^2+y^2=4 != 4
x+y=0 != 0=0
0 != 7x+2y-9=0
xy=6 == y=\frac{6}{x}
y=\pm\sqrt{3}x == y=\sqrt3 x \text{ or } y=-\sqrt3 x
f(x)=2x+1 == f(t)=1+2t
f(n)=2n == f(m)=2m
f(x)=x == f(x)=x \text{ for all real } x
f(x,y)=x-y == f(a,b)=a-b
f(x,y)=x-y != f(y,x)=x-y
a_n=2^n == a_{n}=2 \cdot 2^{n-1}
|x| == \begin{cases} x & x \ge 0 \\ -x & \text{otherwise} \end{cases}
\begin{cases} 1, & x>0 \\ 0, & x \le 0 \end{cases} == \begin{cases}0&\text{if }x\le0\\1&\text{if }x>0\end{cases}
\begin{cases} 1, & x>0 \\ 0, & x \le 0 \end{cases} != \begin{cases} 1, & x \ge 0 \\ 0, & x < 0 \end{cases}
\begin{cases} x=1 \\ y=2 \end{cases} == y=2, x=1
\sin^2 x + C == -\cos^2 x + C
\frac{(x+1)^2}{2}+C == \frac{x^2}{2}+x+c
x^2+C == x^2 + C, \text{ where } C \text{ is a constant}
x^2+C != 2x^2+C
x^2 != x^2+1
A+B+C != A+B
y=Ce^{x} == y=Ke^x
C_1 e^x + C_2 e^{-x} == c_1 e^{-x} + c_2 e^{x}
\frac{\pi}{2}+k\pi == n\pi+\frac{\pi}{2}, n \in \mathbb{Z}
\frac{\pi}{2}+k\pi != \frac{\pi}{2}+2k\pi
x>2 == 2<x
x>2 == (2, \infty)
x>2 != x \ge 2
x>2 != y>2
x>2 != 2
x>2 == 2x-4>0
x>2 != 4-2x>0
x+y \le 1 == 1-y \geq x
(1,3) == 1<x<3
[1,3] == x \ge 1 \text{ and } x \le 3
[1,3] != (1,3)
[-2,2] == |x| \le 2
(0,1] == \{x \in \mathbb{R} : 0 < x \leq 1\}
(0,1] == \{t | 0 < t \le 1\}
(0,2) == (0,1] \cup (1,2)
(0,2) != (0,1) \cup (1,2)
(-\infty,1) \cup (2,\infty) == x<1 \text{ or } x>2
(-\infty,1) \cup (2,\infty) == x<1或x>2
(-\infty,1) \cup (2,\infty) == (2,+∞)∪(-∞,1)
(-\infty,1) \cup (2,\infty) != x<1 \text{ and } x>2
x \ne 1 == \mathbb{R} \setminus \{1\}
(0,1) \cup (1,\infty) == x>0且x≠1
(-\infty,\infty) == \mathbb{R}
(-\infty,\infty) == \text{all real numbers}
(a, \infty) == x > a
[0, \sqrt2] == [0, 1.414]
\emptyset == \text{no solution}
\emptyset == 无解
\emptyset != 0
\{1,2,3\} == \{3,1,2\}
\{1,2,3\} == 3, 2, 1
\{1,2,3\} == {1, 2, 3}
\{1,2,3\} != \{1,2\}
\{1,2,3\} != \{1,2,3,4\}
1, 2 == x=2 \text{ or } x=1
1, 2 == x \in \{1, 2\}
1, 2 != 1
1, 1, 2 != 1, 2, 2
100,200 == 200, 100
x_1=1, x_2=2 == x_1=2, x_2=1
a=1, b=2 == b=2, a=1
a=1, b=2 != a=2, b=1
a=1, b=2 == 1, 2
a=1, b=2 != 2, 1
r_1=1, r_2=2 == 2, 1
(1,2) == x=1, y=2
(1,2) == y=2, x=1
(1,2) != (2,1)
(1,200) != 1200
(1,2), (3,4) == (3,4) \text{ and } (1,2)
(1,2), (3,4) == (x,y)=(3,4) \text{ or } (x,y)=(1,2)
(1,2), (3,4) == x=1, y=2 \text{ or } x=3, y=4
(1,2), (3,4) == (x,y)=(1,2),(3,4)
(1,2), (3,4) != (1,4), (3,2)
1 \pm \sqrt{2} == 1-\sqrt2, 1+\sqrt2
1 \pm \sqrt{2} == x = \frac{2 \pm \sqrt8}{2}
1 \pm \sqrt{2} != 1+\sqrt2
(\pm 1, \mp 1) == (1,-1), (-1,1)
\textcircled{1}\textcircled{3} == ①③
\textcircled{1}\textcircled{3} != ①②
2:3 == 4:6
2:3 == \frac23
2:3 != 3:2
1:2:3 == 2：4：6
1:2:3 != 1:3:2
(1,2,3) == \langle 1,2,3 \rangle
(1,2,3) == \begin{pmatrix}1\\2\\3\end{pmatrix}
(1,2,3) == \mathbf{i}+2\mathbf{j}+3\mathbf{k}
\begin{pmatrix}1\\2\end{pmatrix} == (1,2)^T
\begin{pmatrix}1&2\\3&4\end{pmatrix} == [[1,2],[3,4]]
\begin{pmatrix}1&2\\3&4\end{pmatrix} == \left[\begin{array}{cc}1&2\\3&4\end{array}\right]
\begin{pmatrix}1&2\\3&4\end{pmatrix} == \frac12\begin{bmatrix}2&4\\6&8\end{bmatrix}
\begin{pmatrix}1&2\\3&4\end{pmatrix} != \begin{pmatrix}1&2&3&4\end{pmatrix}
Yes == \text{yes}
Yes == True
Yes == 是
Yes != No
Yes != \text{yes or no}
No == \text{No, it is not.}
\text{east} == East
\text{east} != \text{not east}
\text{east} != seat
\text{even} == \text{The function is even}
\text{even} != \text{even or odd}
\text{Evelyn} == \text{Evelyn is the fastest}
\text{Evelyn} != \text{Carla is faster than Evelyn}
\text{odd} != \text{dod}
BAC != ABC
直角三角形 == \text{直角三角形}
直角三角形 != 等腰三角形
\text{(B)} == B
B == \textbf{(B)}\ 12
B != C
B != B \text{ or } C
ACD == A, C, D
ACD != AC
\angle ABC == \angle{ABC}
\mathbb{Z}_2 \oplus \mathbb{Z}_4 == \mathbb{Z}_{2}\oplus\mathbb{Z}_{4}
\mathbb{Z}_2 \oplus \mathbb{Z}_4 != \mathbb{Z}_8
"""


@pytest.mark.parametrize("line", PAIRS.strip().splitlines())
def test_pair(line):
    same = " == " in line
    gold, answer = line.split(" == " if same else " != ")
    verdict = verify(gold, rf"So the result is $\boxed{{{answer}}}$.")
    assert verdict.correct == same, verdict
    assert verdict.status != "error"


@pytest.mark.parametrize(
    ("gold", "response", "right"),
    [
        ("5 km", "So she walks 5000 metres in all.", True),
        ("5 km", "So she walks 5 miles in all.", False),
        ("30 km/h", "Answer: 30 km an hour", True),
        ("10 m/s", "So it goes 36 kilometres an hour.", True),
        ("30 km/s", "Answer: 30 km an hour", False),
        ("2 hours", "So he studies 2 hours a day.", True),
        ("3.5", "答案：3个半小时", True),
        ("3", "答案：3个半小时", False),
        ("3.5米", "答案：3米半", True),
        ("3", "答案：3米半", False),
        ("3.5 m", "The answer is 3 metres and a half.", True),
        ("9.8 m/s^2", "The acceleration is about 9.8 m/s² downwards.", True),
        ("1200", "She pays $1,200 for the 3 chairs.", True),
        ("2500000", "The town has 2.5 million people.", True),
        ("5000000", "Answer: $5 Million", True),
        ("5", "The answer is 5 millions.", False),
        ("5", "Answer: 5 hrs", True),
        ("5", "Answer: 5 kgs", True),
        ("300 min", "So it takes 5 hrs.", True),
        ("5 h", "Answer: 5 mins", False),
        ("5", "Answer: 5 (five)", True),
        ("25", "Answer: five (5)", False),
        ("30000", "答：一共需要3万元。", True),
        ("2小时", "答：需要120分钟。", True),
        ("2, 3", "So the roots are x = 2 and x = 3.", True),
        ("2, 3", "所以方程的解为x=2或x=3。", True),
        ("2, 3", "Answer:\n- x = 2\n- x = 3\n\nBoth work.", True),
        ("(1, 2)", "The lines meet at (1, 2).", True),
        ("[0, 1)", "所以取值范围是[0,1)。", True),
        (r"\frac{\sqrt3}{2}", r"故 $\sin A=\dfrac{\sqrt{3}}{2}$．", True),
        ("y=2x+1", "The tangent line is y = 2x + 1.", True),
        ("yes", "Yes, because 7 is prime.", True),
        ("no", "No. Take n = 4: then the sum is 10.", True),
        ("yes", "No. Some would say yes.", False),
        ("B", "The correct option is B.", True),
        ("B", "The answer is (B) because A is too small.", True),
        ("B", "故选：B．", True),
        ("B", "答案选B", True),
        ("B", "The answer is not B.", False),
        ("AC", "故选AC。", True),
    ],
)
def test_sentence(gold, response, right):
    assert verify(gold, response).correct == right


QUESTIONS = [
    "What is half of a third?\nA. 1/5\nB. 1/6\nC. 2/3\nD. none of these",
    r"What is half of a third? $\textbf{(A)}\ \frac15 \qquad \textbf{(B)}\ \frac16 \qquad \textbf{(C)}\ \frac23$",
    "三分之一的一半是（ ）A．1/5  B．1/6  C．2/3  D．1",
    "What is half of a third? (a) 1/5 (b) 1/6 (c) 2/3",
]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("gold", ["B", r"\frac{1}{6}"])
def test_an_option_is_its_letter_or_its_value(question, gold):
    for answer, right in {"B": True, "(B)": True, "B) 1/6": True, "2/12": True, "C": False, "2/3": False}.items():
        assert verify(gold, f"Answer: {answer}", question).correct == right, answer


def test_a_letter_with_another_options_value_is_wrong():
    assert verify("B", "Answer: B) 2/3", QUESTIONS[0]).status == "wrong"


@pytest.mark.parametrize(
    ("gold", "answer", "question", "right"),
    [
        ("0.42", "0.4167", None, False),
        ("0.42", "0.4167", "Round to two decimal places.", True),
        ("12.08", "12.1", "Round to the nearest hundredth.", False),
        (r"\frac{1}{3}", "0.333", "Give your answer as a common fraction.", False),
        ("52_8", "42", "Write the product in base 8.", False),
        ("3:10", "6:20", "What is the ratio of cats to dogs?", True),
        ("3", "3万元", "一共需要多少万元？", True),
        ("3", "3万元", "一共需要多少元？", False),
        ("0.5", r"0.5\%", "What percent of the bulbs fail?", True),
        ("x^2", "x^2+1+C", r"Find $\int 2x\,dx$.", True),
        ("x^2", "x^2+1", r"Find $\int_0^x 2t\,dt$.", False),
    ],
)
def test_the_question_settles_what_the_gold_leaves_open(gold, answer, question, right):
    assert verify(gold, rf"\boxed{{{answer}}}", question).correct == right


def test_the_rule_for_rounding_can_be_set():
    assert verify("1/3", "0.33", digits=2).correct
    assert not verify("1/3", "0.333333", digits=None).correct
    assert verify("1/4", "0.25", digits=None).correct
    assert verify("100 m", "0.104 km", tolerance=0.05).correct
    assert not verify("100 m", "106 m", tolerance=0.05).correct
    with pytest.raises(ValueError, match="relative"):
        verify("1", "1", tolerance=5)


@pytest.mark.parametrize("gold", ["12", "$12$", r"\boxed{12}", r"\(12\)", "She has 3 * 4 = 12.\n#### 12", 12, 12.0])
def test_golds_may_be_bare_or_wrapped(gold):
    assert verify(gold, "Answer: 12").correct
    assert verify(gold, "Answer: 13").status == "wrong"


@pytest.mark.parametrize(
    "gold", ["", "  ", None, float("nan"), r"\frac{1}{", r"\frac{}{}", "3 +", "((2)", "1/0", "1" * 5000]
)
@pytest.mark.parametrize("response", ["Answer: 12", ""])
def test_an_unreadable_gold_is_an_error_and_not_a_wrong_answer(gold, response):
    verdict = verify(gold, response)
    assert verdict.status == "error"
    assert verdict.reason.startswith("The gold cannot be read")


@pytest.mark.parametrize("gold", ["#DIV/0!", "#N/A", "#NAME?", "#VALUE!", "#REF!", "Err:502", "NaN"])
def test_a_cell_that_failed_is_no_gold(gold):
    verdict = verify(gold, "Answer: 12")
    assert verdict.status == "error"
    assert f"{gold} is what a failed or missing calculation leaves" in verdict.reason


def test_a_verdict_is_true_only_when_correct():
    assert verify("1", "1")
    assert not verify("1", "2")


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("3千", "3000", "3"),
        ("3千元", "3000", "3"),
        ("2百个", "200", "2"),
        ("3千米", "3 km", "3000 km"),
        ("3千克", "3", "3000"),
        ("3万5", "35000", "30005"),
        ("3万5千", "35000", "30005"),
        ("3万500", "30500", "35000"),
        ("三成", "30%", "3%"),
        ("the cube root of 5", r"\sqrt[3]{5}", "5"),
        ("The fourth root of 5", r"\sqrt[4]{5}", "5"),
        ("5的立方根", r"\sqrt[3]{5}", "125"),
        ("5的算术平方根", r"\sqrt{5}", "5"),
        ("8的立方根是2", "2", "512"),
        ("The cube root of 8 is 2", "2", "8"),
        (r"$n \bmod 3$", r"n \bmod 3", "n"),
        (r"$2 \pmod 3$", "2", "3"),
        (r"$p-1 \pmod p$", "p-1", "p"),
    ],
)
def test_no_word_beside_a_number_is_dropped(answer, right, wrong):
    assert verify(right, f"Answer: {answer}").correct
    assert not verify(wrong, f"Answer: {answer}").correct
