"""The Alice in Wonderland study's own prompts (LAION-AI/AIW, Apache-2.0), and the faults in their key."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from unrote.benchmarks.columns import Columns
from unrote.benchmarks.download import download
from unrote.benchmarks.tables import read_table
from unrote.core.errors import UnroteError
from unrote.core.problem import COMPLETION, Problem
from unrote.core.seeds import digest

_COMMIT = "4d5d079b773ae6ab7d2eb852971ea3fda0ea1ce8"
URL = f"https://raw.githubusercontent.com/LAION-AI/AIW/{_COMMIT}/prompts/prompts.json"
SHA256 = "33aad0d2e5e5332e19076df9dd903fd395a339fb50d62040b2bb0ab8e5986d5c"

_COLUMNS = Columns({"id": ["id"], "prompt": ["prompt"], "gold": ["right_answer"]}, ["id", "prompt", "gold"])

# For each family, its rows of ids. A row is one prompt style, in the order of the variations.
_SETS = {
    "original": (
        (55, 56, 63, 69),
        (57, 58, 64, 70),
        (53, 54, 65, 71),
        (205, 206, 187, 188, 457, 458),
        (87, 88, 89, 90),
    ),
    "female-boost": ((193, 197, 189, 190),),
    "light-siblings": ((277, 278, 279, 280),),
    "light-family": ((271, 272, 273, 274),),
    "light-girls": ((343, 344, 345, 346),),
    "extended": ((264, 266, 268, 270, 455, 456),),
    "friends": ((379, 380, 381, 382, 453, 454),),
    "friends-reworded": ((577, 580, 581, 582, 583, 584),),
    "plus": ((559, 560, 561, 562, 563, 564),),
    "plus-early": ((94, 97, 91), (95, 98, 92), (96, 99, 93), (447, 448, 449, 450, 451, 452)),
    "circles": ((637, 638, 639, 640, 641, 642),),
    "parametric": ((100, 103, 106), (101, 104, 107), (102, 105, 108)),
    "parametric-light": ((117,), (118,), (119,)),
}
_PLACES = {
    number: (name, variation) for name, rows in _SETS.items() for row in rows for variation, number in enumerate(row, 1)
}
_GROUPS = {name: [number for row in rows for number in row] for name, rows in _SETS.items()}
_GROUPS["figure-1"] = _GROUPS["original"][:12]

# A set that is another set perturbed: the perturbation, the other set, and the row of its originals.
_PERTURBED = {"female-boost": ("female-boost", "original", 3), "friends-reworded": ("reworded", "friends", 0)}
_COUNTS_ALICE = ("original", "female-boost", "light-girls", "extended", "friends", "friends-reworded")

_CIRCLE = "Matilde has 4 female colleagues besides Alice in one circle, Alice herself, and 1 in the other"
_BOWL = "probably one too low, as it leaves out the big bowl that the neighbouring prompts count"

# By a hash of the prompt, since the authors reused ids for other wordings: the answer, and why.
_CORRECTIONS = {
    "91e4563c": ("6", _CIRCLE),  # 594
    "15d20934": ("6", _CIRCLE),  # 595
    "020e7317": ("10", "Alice and her 9 sisters make 10"),  # 772
    "6c016cc5": ("4", _BOWL),  # 757
    "be90a0a2": ("6", _BOWL),  # 758
    "7e7cc3a7": ("8", _BOWL),  # 759
    "5041338a": ("10", _BOWL),  # 760
}

_STYLES = (
    (r"^### Problem:", COMPLETION),
    (r"### Problem:", "examples"),
    (r"DO NOT OUTPUT", "restricted"),
    (r"think carefully step by step", "thinking-v2"),
    (r"think carefully", "thinking"),
    (r"Solve this problem", "standard"),
)


@dataclass(frozen=True)
class Entry:
    """One prompt, as the authors' files give it."""

    number: int | None
    turns: tuple[str, ...]
    key: str


def problems(ids: str | None, data: Path | None) -> tuple[list[Problem], list[str]]:
    """The prompts chosen, and a note of any that had to be left out."""
    path = _locate(data.expanduser()) if data else download(URL, SHA256)
    entries = {}
    for row in read_table(path, _COLUMNS):
        if not row.text("id").strip().isdecimal():
            raise UnroteError(f"{row.place}: the id must be a whole number, not '{row.text('id')}'.")
        prompt = row.cells.get("prompt")
        turns = tuple(map(str, prompt)) if isinstance(prompt, list) else (row.text("prompt"),)
        entries[int(row.text("id"))] = Entry(int(row.text("id")), turns, row.text("gold").strip())
    chosen, left_out = {}, []
    for word in re.sub(r"\s*-\s*", "-", ids or "figure-1").replace(",", " ").split():
        numbers = _numbers(word, entries, path)
        for number in numbers:
            if (fault := _fault(entries[number])) is None:
                chosen[number] = entries[number]
            elif len(numbers) == 1:
                raise UnroteError(f"Prompt {number} cannot be graded: {fault}.")
            else:
                left_out.append(f"Prompt {number} was left out: {fault}.")
    if not chosen:
        raise UnroteError(f"--ids '{ids}' selects no prompt that can be graded.")
    return arrange(list(chosen.values())), left_out


def arrange(entries: Sequence[Entry]) -> list[Problem]:
    """One problem for each entry, placed in its set of variations, with its key corrected."""
    numbers = [entry.number for entry in entries]
    shapes: dict[str, list[Entry]] = {}
    for entry in entries:
        shapes.setdefault(_shape(entry), []).append(entry)
    arranged = []
    for entry in entries:
        alike = shapes[_shape(entry)]
        if entry.number in _PLACES and numbers.count(entry.number) == 1:
            name, variation = _PLACES[entry.number]
        else:
            name, variation = f"like-{_label(alike[0], numbers)}", alike.index(entry) + 1
        problem = _problem(entry, f"aiw-{_label(entry, numbers)}", name, variation)
        if name in _PERTURBED:
            perturbation, source, row = _PERTURBED[name]
            original = _SETS[source][row][variation - 1]
            problem = replace(problem, base_id=f"aiw-{source}-v{variation}")
            if numbers.count(original) == 1:
                problem = replace(
                    problem,
                    family=f"aiw-{source}",
                    perturbation=perturbation,
                    relation="preserved",
                    original_id=f"aiw-{original}",
                )
        arranged.append(problem)
    return arranged


def notes(selected: Iterable[Problem]) -> list[str]:
    return [
        f"The key of {p.id} was corrected from {p.tags['published_key']} to {p.gold}: {p.tags['correction']}."
        for p in selected
        if "correction" in p.tags
    ]


def _problem(entry: Entry, problem_id: str, name: str, variation: int) -> Problem:
    gold, why = _gold(entry)
    tags = {} if entry.number is None else {"prompt_id": str(entry.number)}
    if why and gold != entry.key:
        tags |= {"published_key": entry.key or "null", "correction": why}
    traps = {}
    if name in _COUNTS_ALICE and gold.isdecimal():
        traps["leaves out the person named"] = str(int(gold) - 1)
    elif gold.endswith("+1"):
        traps["leaves out the person named"] = gold.removesuffix("+1")
    return Problem(
        id=problem_id,
        base_id=f"aiw-{name}-v{variation}",
        family=f"aiw-{name}",
        style=next((style for pattern, style in _STYLES if re.search(pattern, entry.turns[0])), "other"),
        variation=variation,
        prompt=entry.turns[0],
        follow_ups=entry.turns[1:],
        gold=gold,
        traps=traps,
        tags=tags,
    )


def _gold(entry: Entry) -> tuple[str, str | None]:
    """The right answer, and the reason if it is not the published one."""
    text = " ".join(entry.turns[0].split())
    if correction := _CORRECTIONS.get(digest(text)[:8]):
        return correction
    if entry.key not in ("", "null"):
        return entry.key, None
    asked = re.search(r"How many (sisters|brothers) does Alice's (?:brother|sister) have\?", text)
    letter = asked and re.search(rf"\b([A-Z]) {asked[1]}", text)
    if asked and letter and "any natural number" not in text:
        return letter[1] + "+1" * (asked[1] == "sisters"), "the prompts with letters have no published key"
    return "", None


def _fault(entry: Entry) -> str | None:
    if entry.turns[0].startswith("DO NOT USE"):
        return "its authors marked it as not for use"
    if re.search(r"How many [^?]*\? How many", entry.turns[0]):
        return "it asks two questions and has one key"
    return None if _gold(entry)[0] else "it has no key, and no single right answer"


def _shape(entry: Entry) -> str:
    """The same for prompts that differ only in their numbers, and in the order of the facts."""
    facts, asks, rest = re.sub(r"\d+", "#", " ".join(entry.turns)).partition("How many")
    return " ".join([*sorted(word.removesuffix("s") for word in re.findall(r"[\w#]+", facts)), asks, rest])


def _label(entry: Entry, numbers: Sequence[int | None]) -> str:
    if entry.number is not None and numbers.count(entry.number) == 1:
        return str(entry.number)
    return "-".join(filter(None, (str(entry.number or ""), digest(entry.turns, entry.key)[:6])))


def _numbers(word: str, entries: dict[int, Entry], path: Path) -> list[int]:
    if word == "all":
        return list(entries)
    if span := re.fullmatch(r"(\d{1,9})-(\d{1,9})", word):
        return [number for number in entries if int(span[1]) <= number <= int(span[2])]
    if word not in _GROUPS and not word.isdecimal():
        raise UnroteError(
            f"--ids takes numbers, ranges such as 559-564, 'all', or these sets: {', '.join(_GROUPS)}. "
            f"'{word}' is none of them."
        )
    numbers = _GROUPS.get(word) or [int(word)]
    for number in numbers:
        if number not in entries:
            raise UnroteError(f"{path} has no prompt with the id {number}.")
    return numbers


def _locate(data: Path) -> Path:
    """The file itself, or the folder that holds it, or a clone of the authors' repository."""
    candidates = (data / "prompts.json", data / "prompts" / "prompts.json")
    found = next((path for path in candidates if path.is_file()), data)
    if found.is_dir():
        raise UnroteError(f"{data} holds no prompts.json.")
    return found
