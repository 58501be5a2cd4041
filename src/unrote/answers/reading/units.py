"""Units of measurement, in symbols, English and Chinese.

Pint takes longer to load than a verdict may take, so the table is ours, and the tests check it against Pint.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from unrote.answers.patterns import pattern


class Unit(NamedTuple):
    factor: Fraction
    """Its size in base units. Angles are in degrees, so that the common factors stay rational."""
    dimension: frozenset[tuple[str, int]]
    offset: Fraction = Fraction(0)

    def times(self, other: "Unit", power: int = 1) -> "Unit":
        powers = dict(self.dimension)
        for base, exponent in other.dimension:
            powers[base] = powers.get(base, 0) + exponent * power
        return Unit(self.factor * other.factor**power, frozenset((b, p) for b, p in powers.items() if p))


def _base(name: str) -> Unit:
    return Unit(Fraction(1), frozenset({(name, 1)}))


ONE = Unit(Fraction(1), frozenset())
PERCENT = Unit(Fraction(1, 100), frozenset())
DEGREE = _base("angle")
RADIAN = Unit(180 / Fraction("3.14159265358979323846264338327950288419716939937510582097494459"), DEGREE.dimension)

# Each line: symbols (a star allows SI prefixes) | names | size. A size of `!` makes a base unit.
_TABLE = """
m* | meter metre 米 公尺 | !
g* | gram gramme 克 | !
s* sec secs | second 秒 秒钟 | !
A* | ampere amp 安 安培 | !
K | kelvin 开尔文 | !
mol* | mole 摩尔 | !
$ USD | dollar 美元 | !
¥ CNY RMB | yuan 元 块钱 | !
€ EUR | euro 欧元 | !
£ GBP | 英镑 | !
a.m. AM | | !
p.m. PM | | !
dB | decibel 分贝 | !
bit* | | !
| pixel 像素 | !
| byte 字节 | 8 bit
¢ | cent 美分 | 1/100 $
| 角 | 1/10 ¥
' | arcminute | 1/60 °
'' | arcsecond | 1/3600 °
‰ | | 1/1000
ppm | | 1e-6
ppb | | 1e-9
| 折 成 | 1/10
rev | revolution 转 | 1
min mins | minute 分钟 分 | 60 s
h hr hrs | hour 小时 时 | 3600 s
| day 天 | 24 h
| week 周 星期 | 7 day
yr* yrs | year 年 | 1461/4 day
| month 个月 | 1/12 yr
kms Km KM | 公里 | 1 km
cms | 公分 | 1 cm
Å | angstrom 埃 | 1e-10 m
| micron | 1e-6 m
in | inch inches 英寸 | 0.0254 m
ft | foot feet 英尺 | 12 in
yd yds | yard 码 | 3 ft
mi | mile 英里 | 5280 ft
AU au | | 149597870700 m
ly | lightyear 光年 | 9460730472580800 m
pc* | parsec | 3.0856775814913673e16 m
ha | hectare 公顷 | 10000 m^2
| 亩 | 2000/3 m^2
| acre | 43560 ft^2
L* l* | liter litre 升 | 1/1000 m^3
cc | | 1 cm^3
gal | gallon 加仑 | 231 in^3
qt | quart | 1/4 gal
| pint | 1/8 gal
| tonne 吨 | 1000 kg
kgs Kg KG | 公斤 | 1 kg
| 斤 | 500 g
lb lbs | pound 磅 | 453.59237 g
oz | ounce 盎司 | 1/16 lb
| solarmass | 1.98841e33 g
| lightspeed | 299792458 m/s
u amu Da* | dalton | 1.66053906892e-24 g
Hz* | hertz 赫兹 | 1 s^-1
rpm | | 1 min^-1
mph | | 1 mi/h
kph kmph | | 1 km/h
| knot | 1852 m/h
N* | newton 牛 牛顿 | 1 kg m/s^2
dyn | dyne | 1e-5 N
Pa* | pascal 帕 帕斯卡 | 1 N/m^2
bar* | | 1e5 Pa
atm | atmosphere | 101325 Pa
Torr | torr | 1/760 atm
mmHg | | 133.322387415 Pa
psi | | 9.80665 lb m/s^2/in^2
J* | joule 焦 焦耳 | 1 N m
erg | erg | 1e-7 J
BTU Btu | | 1055.056 J
cal* | calorie 卡 | 4.184 J
eV* | electronvolt 电子伏 电子伏特 | 1.602176634e-19 J
W* | watt 瓦 瓦特 | 1 J/s
hp | horsepower 马力 | 745.69987158227 W
Wh* | 瓦时 | 1 W h
Nm | | 1 N m
Ns | | 1 N s
C* | coulomb 库仑 | 1 A s
D | debye | 3.33564095198e-30 C m
V* | volt 伏 伏特 | 1 W/A
Ω* | ohm 欧 欧姆 | 1 V/A
F* | farad 法拉 | 1 C/V
Wb* | weber 韦伯 | 1 V s
T* | tesla 特斯拉 | 1 Wb/m^2
H* | henry 亨利 | 1 Wb/A
M* | molar | 1 mol/L
"""

_PREFIXES = (
    (12, "T", "tera"),
    (9, "G", "giga", "吉"),
    (6, "M", "mega", "兆"),
    (3, "k", "kilo", "千"),
    (2, "h", "hecto"),
    (-1, "d", "deci", "分"),
    (-2, "c", "centi", "厘"),
    (-3, "m", "milli", "毫"),
    (-6, "μ", "micro", "微"),
    (-6, "u"),
    (-9, "n", "nano", "纳"),
    (-12, "p", "pico"),
    (-15, "f", "femto"),
)
_POWER_BEFORE = {"square": 2, "sq": 2, "cubic": 3, "平方": 2, "立方": 3}
_POWER_AFTER = {"squared": 2, "cubed": 3}
_LONGEST = 60

_RESPELLED = [
    (pattern(source), spelling)
    for source, spelling in (
        (r"\\mu\s*", "μ"),
        (r"(?:(?<=[kM]) +)?\\Omega", "Ω"),
        (r"\\AA", "Å"),
        (r"°\s*(?=[CFK]\b)|degrees?\s+(?=[CFcf])", "°"),
        (r"M_\{?\\odot\}?|solar mass(?:es)?", "solarmass"),
        (r"(?<=eV) ?/ ?c\b", "/lightspeed"),
        (r"(?<=mm) (?=Hg)|(?<=light)[ -](?=year)|(?<=electron)[ -](?=volt)|\\?[{}]", ""),
        (r"\bper\b|每", "/"),
        # Not "a day" or "a week": "2 hours a day" is as often the answer to "how many hours".
        (r"(?<=\w) (?:an?|each|every) (?=(?:second|minute|hour)\b(?! time))", "/"),
        (r"\*|(?<=[A-Za-z])-(?=[a-z])", " "),
    )
]
_PART = pattern(r"\s*(?:([/()])|(平方|立方|[ap]\.m\.?|''|°?[^\W\d_]+|[^\w\s^])\.?(?:\s*\^\s*\(?\s*([-+]?\d)\s*\)?)?)")


class _Known(NamedTuple):
    symbols: dict[str, Unit]
    names: dict[str, Unit]
    prefixable: set[str]

    def find(self, word: str) -> Unit | None:
        name = word.lower()
        if unit := self.symbols.get(word) or self.names.get(name) or self.names.get(name.removesuffix("s")):
            return unit
        for power, symbol, *names in _PREFIXES:
            if word[0] == symbol and word[1:] in self.prefixable:
                unit = self.symbols[word[1:]]
            for prefix in names:
                if name.startswith(prefix):
                    unit = self.names.get(name[len(prefix) :]) or self.names.get(name[len(prefix) : -1])
            if unit:
                return Unit(unit.factor * Fraction(10) ** power, unit.dimension)
        return None


@cache
def _known() -> _Known:
    kelvin = _base("K").dimension
    celsius = Unit(Fraction(1), kelvin, Fraction("273.15"))
    fahrenheit = Unit(Fraction(5, 9), kelvin, Fraction("459.67") * 5 / 9)
    known = _Known(
        {"%": PERCENT, "°": DEGREE, "deg": DEGREE, "rad": RADIAN, "°C": celsius, "°F": fahrenheit},
        {"percent": PERCENT, "degree": DEGREE, "度": DEGREE, "radian": RADIAN, "弧度": RADIAN}
        | dict.fromkeys(("celsius", "°celsius", "摄氏度"), celsius)
        | dict.fromkeys(("fahrenheit", "°fahrenheit", "华氏度"), fahrenheit),
        set(),
    )
    for line in _TABLE.strip().splitlines():
        symbols, names, size = (cell.split() for cell in line.split("|"))
        if size == ["!"]:
            unit = _base((symbols or names)[0].rstrip("*"))
        else:
            unit = Unit(Fraction(size[0]), frozenset()).times(_compound(" ".join(size[1:]), known) or ONE)
        known.prefixable.update(symbol[:-1] for symbol in symbols if symbol.endswith("*"))
        known.symbols.update(dict.fromkeys((symbol.rstrip("*") for symbol in symbols), unit))
        known.names.update(dict.fromkeys(names, unit))
    for half in ("a", "p"):
        known.symbols.update(dict.fromkeys((f"{half}.m", f"{half.upper()}M"), known.symbols[f"{half}.m."]))
    return known


def read_unit(text: str) -> Unit | None:
    """The unit that the whole of `text` spells, such as `km/h`, `kg m s^{-2}` or `平方米`."""
    if len(text) > _LONGEST:
        return None
    text = " ".join(text.replace("\x02", "").split())
    if text.isalpha() and (unit := _known().find(text)):
        return unit
    for source, spelling in _RESPELLED:
        text = source.sub(spelling, text)
    return _compound(text.strip(), _known())


def _compound(text: str, known: _Known) -> Unit | None:
    """Everything after a stroke divides, as in `J/mol K`."""
    factors: list[tuple[Unit, int]] = []
    sign, pending, position = 1, 1, 0
    while position < len(text):
        if not (part := _PART.match(text, position)):
            return None
        position = part.end()
        mark, word, power = part.groups()
        if mark:
            sign = -1 if mark == "/" else sign
        elif word in _POWER_BEFORE:
            pending = _POWER_BEFORE[word]
        elif word in _POWER_AFTER and factors:
            factors[-1] = factors[-1][0], factors[-1][1] * _POWER_AFTER[word]
        elif unit := known.find(word):
            factors.append((unit, sign * pending * int(power or 1)))
            pending = 1
        else:
            return None
    if not factors or pending != 1:
        return None
    if len(factors) == 1 and factors[0][1] == 1:
        return factors[0][0]
    total = ONE
    for unit, exponent in factors:
        total = total.times(unit, exponent)
    return total
