"""What the names on a command line stand for, and the problems that they give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path

from unrote.benchmarks import aiw
from unrote.benchmarks.clips import VIDEO_COLUMNS, with_clips
from unrote.benchmarks.decimals import with_golds
from unrote.benchmarks.doubts import noting_doubts
from unrote.benchmarks.hub import data_set_name, is_data_set, is_on_hub, read_data_set
from unrote.benchmarks.published import BENCHMARKS, Benchmark
from unrote.benchmarks.rows import PROBLEM_COLUMNS, SOLUTION_COLUMN, checked, distinct, row_problem, wanted_columns
from unrote.benchmarks.tables import read_table
from unrote.core.errors import UnroteError, unknown
from unrote.core.family import Family, name_of, perturbations_of
from unrote.core.problem import Problem
from unrote.core.spool import Spool
from unrote.families import all_families
from unrote.families.kinematics.filmed import Filmed
from unrote.suites import arguments, generated, kinematics, own, quantiphy
from unrote.suites.groups import GROUPS, members
from unrote.suites.perturbations import PERTURBATIONS, asked
from unrote.suites.probes import PROBES
from unrote.suites.selection import Choices

QUICK = "quick"
SUITES = {
    QUICK: ("general", "A few minutes on each area, to see where a model reasons and where it recites."),
    **GROUPS,
    "aiw-paper": ("commonsense", "The study's own prompts, by id. By default, the twelve of its Figure 1."),
    **{name: ("maths", benchmark.summary) for name, benchmark in BENCHMARKS.items()},
    **arguments.SUITES,
    **quantiphy.SUITES,
}
"""The area and summary of each."""

_STUDY_TRIALS = 10
_PAPER_TRIALS = 30
_LIKE_A_REPOSITORY = re.compile(r"\w[\w.-]*/[\w.-]+")
_LIKE_A_FILE = re.compile(r"\.[A-Za-z]+$")


@dataclass
class Sources:
    paper: bool = False
    benchmarks: list[Benchmark] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    """Files and data sets."""
    argued: arguments.Arguments = field(default_factory=arguments.Arguments)
    films: quantiphy.Films = field(default_factory=quantiphy.Films)
    families: list[type[Family]] = field(default_factory=list)
    surveyed: set[type[Family]] = field(default_factory=set)
    """Those that came with a suite of mathematics, which asks a little of each of many families."""

    @property
    def motions(self) -> list[type[Filmed]]:
        return [family for family in self.families if issubclass(family, Filmed)]

    @property
    def _written(self) -> list[type[Family]]:
        return [family for family in self.families if not issubclass(family, Filmed)]

    @property
    def trials(self) -> int:
        return _PAPER_TRIALS if self.paper else _STUDY_TRIALS if set(self._written) - self.surveyed else 1

    @property
    def are_clips(self) -> bool:
        """Whether there is nothing among them but questions on clips."""
        return self == Sources(films=self.films, families=[*self.motions], surveyed=self.surveyed)

    @property
    def flags(self) -> set[str]:
        """The choices that apply to at least one of them."""
        kinds = (
            (self.paper, {"ids", "data"}),
            (self.benchmarks, {"style", "perturbation", "data"}),
            (self.tables, {"style", "perturbation", "column", "decimal"}),
            (any(map(is_data_set, self.tables)), {"subset", "split"}),
            (self._written, generated.CHOICES),
            (self.motions, kinematics.CHOICES),
        )
        return {flag for present, flags in kinds if present for flag in flags} | self.argued.flags | self.films.flags

    @property
    def perturbations(self) -> set[str]:
        declared = {name for family in self.families for name in perturbations_of(family)}
        return declared.union(
            PERTURBATIONS if self.benchmarks or self.tables else (),
            PROBES if self.films.names else (),
            kinematics.PERTURBATIONS if self.motions else (),
        )

    def parts(self, choices: Choices, limit: int | None, notes: list[str]) -> list[Spool[Problem]]:
        """The problems of each kind of source. Ids are distinct within a part."""
        parts: list[Spool[Problem]] = []
        if self.paper:
            problems, left_out = aiw.problems(choices.ids, choices.data)
            parts.append(Spool(problems[:limit]))
            notes += left_out + aiw.notes(parts[-1])
        if self.benchmarks or self.tables:
            published = (problem for each in self.benchmarks for problem in each.problems(choices.data, notes))
            rows = distinct(chain(published, table_problems(self.tables, choices, notes)), notes)
            parts.append(Spool(asked(rows, self._for_rows(choices, notes), _left(limit, parts), notes)))
        if self.argued.names:
            parts.append(Spool(islice(self.argued.problems(choices, notes), _left(limit, parts))))
        if self._written:
            parts.append(Spool(islice(generated.study(self._written, choices, self.surveyed), _left(limit, parts))))
        if self.motions:
            parts.append(Spool(kinematics.study(self.motions, choices, _left(limit, parts), notes)))
        if self.films.names:
            parts += self.films.parts(choices, _left(limit, parts), notes)
        return parts

    def _for_rows(self, choices: Choices, notes: list[str]) -> Choices:
        """Beside a family that has a perturbation of the same name, that name means the family's."""
        theirs = {name for family in self.families for name in perturbations_of(family)}
        for name in theirs.intersection(choices.perturbations, PERTURBATIONS):
            notes.append(f"{name} was applied only to the generated problems. `--perturbation all` applies it to all.")
        return replace(choices, perturbations=tuple(name for name in choices.perturbations if name not in theirs))


def resolve(names: Iterable[str]) -> Sources:
    sources, families = Sources(), list[type[Family]]()
    for name in dict.fromkeys(names):
        if name == QUICK:
            raise UnroteError(f"{QUICK} can only be run, and by its own name. Name the suites that you want instead.")
        if name == "aiw-paper":
            sources.paper = True
        elif name in BENCHMARKS:
            sources.benchmarks.append(BENCHMARKS[name])
        elif name in quantiphy.SUITES:
            sources.films.names.append(name)
        elif is_on_hub(name):
            sources.tables.append(name)
        elif arguments.is_argued(name):
            sources.argued.names.append(name)
        elif file := own.FAMILY_FILE.fullmatch(name):
            families += own.from_file(Path(file[1]).expanduser(), file[2])
        elif is_path(name):
            _refuse_mistyped(name)
            (sources.films.names if quantiphy.is_filmed(name) else sources.tables).append(name)
        else:
            families += _named(name)
            sources.surveyed.update(_named(name) if name in GROUPS and name != "aiw" else ())
    sources.families = _each_once(families)
    return sources


def is_path(name: str, folder: Path = Path()) -> bool:
    """No suite or family has a dot or a slash in its name, and a file never hides one."""
    if is_on_hub(name) or name in SUITES:
        return False
    if any(mark in name for mark in "./\\"):
        return True
    return (folder / name).exists() and name not in all_families() and name not in plug_ins().families


def is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def is_composite(name: str) -> bool:
    """Whether it is a suite of several sources, each with its own choices, which `resolve` does not take."""
    return is_toml(name) or name == QUICK


def _refuse_mistyped(name: str) -> None:
    """A path to nothing may be meant as a data set, or be a suite's name with a stray dot or slash."""
    if (path := Path(name).expanduser()).exists():
        return
    missing = f"There is no file or folder '{name}'."
    if _LIKE_A_REPOSITORY.fullmatch(name) and not _LIKE_A_FILE.search(name):
        raise UnroteError(f"{missing} For the Hugging Face data set, write hf://{name}.")
    known = [*SUITES, *all_families(), *plug_ins().families]
    if near := get_close_matches(path.name.lower().strip(".\\"), known, n=1, cutoff=0.8):
        raise UnroteError(f"{missing} Did you mean the {'suite' if near[0] in SUITES else 'family'} '{near[0]}'?")


def plug_ins() -> own.PlugIns:
    return own.plug_ins({*SUITES, *all_families()})


def _left(limit: int | None, parts: Sequence[Iterable[Problem]]) -> int | None:
    """What remains of the limit. The edits of a text or a clip come with their original, and do not count."""
    free = {*PERTURBATIONS, *kinematics.PERTURBATIONS}
    return limit and max(limit - sum(each.perturbation not in free for part in parts for each in part), 0)


def _named(name: str) -> list[type[Family]]:
    known = all_families()
    if name in GROUPS or name in known:
        return members(name) if name in GROUPS else [known[name]]
    installed = plug_ins()
    if name not in installed.families:
        error = unknown("suite or family", name, [*SUITES, *known, *installed.families])
        raise UnroteError(" ".join([str(error), *installed.faults]))
    return [installed.families[name]]


def _each_once(families: Sequence[type[Family]]) -> list[type[Family]]:
    by_name: dict[str, type[Family]] = {}
    for family in families:
        if by_name.setdefault(name_of(family), family).__module__ != family.__module__:
            raise UnroteError(f"Two families are called '{name_of(family)}'. Rename the class of one.")
    return list(by_name.values())


def table_problems(
    names: Sequence[str], choices: Choices, notes: list[str], *, solutions: bool = False
) -> Iterator[Problem]:
    roles = PROBLEM_COLUMNS | (SOLUTION_COLUMN if solutions else VIDEO_COLUMNS)
    columns = wanted_columns(roles, ("prompt", "gold"), dict(choices.columns))
    for name in names:
        path = Path(name).expanduser()
        if is_data_set(name):
            benchmark, table = data_set_name(name), read_data_set(name, choices.subset, choices.split, columns, notes)
            family = "-".join(filter(None, (benchmark, choices.subset)))
        else:
            benchmark, family, table = path.stem, path.stem, read_table(path, columns)
        rows = noting_doubts(with_golds(table, choices.decimal, notes), choices.decimal, notes)
        problems = (
            (row, checked(row, row_problem(row, gold, number, family, benchmark)))
            for number, (row, gold) in enumerate(rows, 1)
        )
        if "video" in table.columns and not is_on_hub(name):
            yield from with_clips(problems, path if path.is_dir() else path.parent, notes)
        else:
            yield from (problem for _, problem in problems)
