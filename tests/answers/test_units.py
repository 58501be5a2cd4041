"""The table of units against Pint."""

import pint
import pytest

from unrote import verify
from unrote.answers.reading.units import _TABLE, read_unit

REGISTRY = pint.UnitRegistry()
BASES = {
    "m": "meter",
    "g": "gram",
    "s": "second",
    "A": "ampere",
    "K": "kelvin",
    "mol": "mole",
    "angle": "degree",
    "bit": "bit",
}
# Pint lacks money, times of day, Chinese and a few others, and treats decibels and revolutions differently.
NOT_IN_PINT = {
    "$",
    "USD",
    "¥",
    "CNY",
    "RMB",
    "€",
    "EUR",
    "£",
    "GBP",
    "¢",
    "dollar",
    "yuan",
    "euro",
    "cent",
    "a.m.",
    "p.m.",
}
NOT_IN_PINT |= {"AM", "PM", "dB", "decibel", "'", "''", "rpm", "ppb", "rev", "revolution", "solarmass", "pixel"}
PINTS_NAME = {
    "AU": "au",
    "lightspeed": "speed_of_light",
    "Nm": "N*m",
    "Ns": "N*s",
    "Torr": "torr",
    "gramme": "gram",
    "inches": "inch",
    "lbs": "lb",
    "cms": "cm",
    "kms": "km",
    "Km": "km",
    "KM": "km",
    "kgs": "kg",
    "Kg": "kg",
    "KG": "kg",
    "kmph": "kph",
    "acre": "international_foot**2 * 43560",
}

WORDS = [word.rstrip("*") for line in _TABLE.strip().splitlines() for word in " ".join(line.split("|")[:2]).split()]
COMPOUND = [
    "km/h",
    "kJ/mol",
    "mg/mL",
    "kWh",
    "MeV",
    "GPa",
    "μF",
    "kΩ",
    "g/cm^3",
    "kilometers per hour",
    "square feet",
    "rad/s",
]


@pytest.mark.parametrize("text", [w for w in WORDS if w not in NOT_IN_PINT and w[0] < "一"] + COMPOUND)
def test_size_and_dimension(text):
    ours = read_unit(text)
    base = REGISTRY.dimensionless
    for name, power in ours.dimension:
        base *= REGISTRY(BASES[name]).units ** power
    theirs = 1 * REGISTRY(PINTS_NAME.get(text, text.replace("square feet", "ft**2")))
    assert float(ours.factor) == pytest.approx(theirs.to(base).magnitude, rel=1e-8)


@pytest.mark.parametrize("when", ["a second time", "an hour later", "a minute ago"])
@pytest.mark.parametrize("response", ["She ran 5 km {}.", "Answer: 5 km {}"])
def test_an_occasion_is_no_rate(response, when):
    assert verify("5 km", response.format(when))
    assert not verify("5 m", response.format(when))
