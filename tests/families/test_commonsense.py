"""Each answer is got again by building the people that the problem's text describes, and counting them.

The readers below see only the prompt, so a wording that drifts from the parameters fails too.
"""

import re
from itertools import product
from random import Random

import pytest

from unrote.core.family import perturbations_of
from unrote.families import all_families
from unrote.families.commonsense.people import NAMES, person

WOMEN = {person(index, True, lang).name for index in range(NAMES) for lang in ("en", "zh")}
MEN = {person(index, False, lang).name for index in range(NAMES) for lang in ("en", "zh")}
NAME = "|".join(WOMEN | MEN)
CHINESE = {
    "姐妹": "sister",
    "兄弟": "brother",
    "女孩": "girl",
    "男孩": "boy",
    "女性朋友": "female friend",
    "男性朋友": "male friend",
    "女同事": "female colleague",
    "男同事": "male colleague",
}
FEMININE = {"sister", "girl", "female friend", "female colleague"}
KIN = "|".join(CHINESE.values())


def english_nouns(text):
    text = text.replace("兄弟姐妹", " sibling ")
    for word, noun in CHINESE.items():
        text = re.sub(f"[个位]?{word}", f" {noun} ", text)
    return re.sub(" +", " ", text)


def group(text):
    """Whether each person is female, the one who is named first."""
    counts = re.findall(rf"(\d+) ({KIN})", text)
    assert len(counts) == 2
    return [re.search(NAME, text)[0] in WOMEN] + [noun in FEMININE for n, noun in counts for _ in range(int(n))]


def counted_gender(question):
    return re.search(rf"(?:[Hh]ow many|number of|几|多少) ({KIN})", question)[1] in FEMININE


def seen_by_each(facts, question):
    """Everyone of the gender that is asked about must see the same number."""
    people, counted = group(facts), counted_gender(question)
    viewers = [index for index, female in enumerate(people) if index and female != counted]
    assert bool(re.search(r"each of|any one of|每|任意", question)) == (len(viewers) > 1)
    return {sum(female == counted for index, female in enumerate(people) if index != viewer) for viewer in viewers}


def sibling_total(facts, question):
    return {len(group(facts)[1:])}


def children_by_gender(facts, question):
    return {group(facts).count("girl" in question)}


def extended_family(facts, question):
    """Tries every household, and keeps those in which both statements are true."""
    claims = re.findall(rf"({NAME})(?: has |有)(\d+) ({KIN})", facts)
    asked, counted = re.search(NAME, question)[0], "sister" in question

    def sees(name, female, girls, boys):
        others = [True] * girls + [False] * boys
        others.remove(name in WOMEN)
        return others.count(female)

    sizes = product(range(1, 75), repeat=2)
    true = [size for size in sizes if all(sees(who, kin == "sister", *size) == int(n) for who, n, kin in claims)]
    return {sees(asked, counted, *size) for size in true}


def cousins(facts, question):
    """Tries every number of children for the uncles and aunts whose own are not stated."""
    home = 1 + int(re.search(r"(\d+)个? ?(?:sibling|child|孩子)", facts)[1])
    sides = re.findall(r"(?:has (\d+|no) child\w*, and|自己(?:有(\d+)个|没有)孩子，\D+) ?(\d+)", facts)
    assert len(sides) == 2
    possible = []
    for english, chinese, nephews in sides:
        own = int(english.replace("no", "0") or chinese or 0)
        parents = (["us"] * home + ["told"] * own + ["a"] * a + ["b"] * b for a, b in product(range(16), repeat=2))
        possible.append(
            {
                sum(parent != "us" for parent in children)
                for children in parents
                if sum(parent != "told" for parent in children) == int(nephews)
            }
        )
    return {maternal + paternal for maternal, paternal in product(*possible)}


def colleague_circles(facts, question):
    asked, teams = re.search(NAME, question)[0], []
    for sentence in re.split(r"[.。]", facts):
        if len(re.findall(rf"\d+ (?:{KIN})", sentence)) == 2:
            members = [(f"{len(teams)}-{index}", female) for index, female in enumerate(group(sentence))]
            assert re.search(NAME, sentence)[0] != asked
            place = next(index for index, (_, female) in enumerate(members) if index and female == (asked in WOMEN))
            members[place] = asked, asked in WOMEN
            teams.append(members)
    colleagues = {member for team in teams for member in team if member[0] != asked}
    return {sum(female == ("female" in question) for _, female in colleagues)}


READERS = {
    "siblings": seen_by_each,
    "shared-siblings": seen_by_each,
    "friends": seen_by_each,
    "sibling-total": sibling_total,
    "children-by-gender": children_by_gender,
    "extended-family": extended_family,
    "cousins": cousins,
    "colleague-circles": colleague_circles,
}


def stories(name, level, count=6):
    """Samples, each with all its perturbations."""
    family, rng = all_families()[name], Random(level)
    for _ in range(count):
        yield (story := family.sample(rng, level))
        yield from filter(None, (edit.apply(story, rng) for edit in perturbations_of(family).values()))


def split(story, lang):
    prompt, question = story.prompt(lang), story.question(lang)
    assert prompt.endswith(question)
    return english_nouns(prompt.removesuffix(question)), english_nouns(question)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("name", READERS)
def test_counting_the_people_gives_one_answer_and_it_is_the_gold(name, level, lang):
    for story in stories(name, level, 2 if name == "extended-family" else 8):
        assert READERS[name](*split(story, lang)) == {int(story.answer().gold)}, story.prompt(lang)


def value(expression, letters):
    """Of a count such as 3M+2."""
    terms = re.findall(r"(\d*)([A-Z]?)", expression)
    return sum(int(factor or 1) * letters.get(letter, 1) for factor, letter in terms if factor or letter)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_parametric_answer_holds_for_any_numbers_put_in(level, lang):
    rng = Random(0)
    for story in stories("parametric-siblings", level):
        letters = {letter: rng.randint(2, 9) for letter in "MNKPQRTXY"}
        facts, question = split(story, lang)
        facts = re.sub(rf"\(?(\d?[A-Z](?:\+\d+)?)\)? (?={KIN})", lambda m, at=letters: f"{value(m[1], at)} ", facts)
        assert seen_by_each(facts, question) == {value(story.answer().gold, letters)}


def test_the_plain_parametric_answer_is_m_plus_one():
    assert {next(stories("parametric-siblings", 1)).answer().gold} == {"M+1"}


@pytest.mark.parametrize("name", [*READERS, "parametric-siblings"])
def test_plurals_and_pronouns_agree(name):
    for story in (story for level in (1, 2, 3) for story in stories(name, level, 12)):
        text = f"{story.prompt('en')} {story.solution('en')}"
        nouns = r"(?:(?:fe)?male )?(sister|brother|friend|colleague|sibling|child|nephew|bicycle|novel|month)"
        for count, _, ending in re.findall(rf"\b(\d+) {nouns}(s|ren)?\b", text):
            assert (count == "1") == (not ending), text
        if name not in ("extended-family", "colleague-circles"):
            assert not re.search(r"\b(?:he|his|himself)\b" if story.female else r"\b(?:she|her|herself)\b", text)
            assert ("他" if story.female else "她") not in story.prompt("zh")
        assert not re.search("[a-z]{2}", story.prompt("zh") + story.solution("zh"))


@pytest.mark.parametrize("name", READERS)
def test_every_equation_in_a_solution_is_true(name):
    for story in (story for level in (1, 2, 3) for story in stories(name, level, 3)):
        for lang in ("en", "zh"):
            for left, right in re.findall(r"\$([^$]+) = (\d+)\$", story.solution(lang)):
                assert sum(map(int, re.findall(r"[-+]?\d+", left.replace(" ", "")))) == int(right)
            assert story.answer().gold in story.solution(lang)
