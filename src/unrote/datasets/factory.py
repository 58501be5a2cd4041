"""The loop that fills a data set: draws are made anywhere, and kept or dropped here in their order."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import PurePath
from time import monotonic

from unrote.cluster import Workers, spread
from unrote.core.errors import UnroteError
from unrote.core.files import replacing
from unrote.core.seeds import digest
from unrote.core.version import __version__
from unrote.datasets import footage
from unrote.datasets.card import card
from unrote.datasets.composing import families_of, is_common_sense
from unrote.datasets.draft import Draft, Progress, drafting
from unrote.datasets.draws import Draw, Made, made
from unrote.datasets.given import Shuffled
from unrote.datasets.output import Output
from unrote.datasets.overlap import Overlap
from unrote.datasets.recipe import TRAIN, Part, Recipe, Stream
from unrote.families import area_of
from unrote.suites.shots import film_all, unfilmed
from unrote.suites.sources import is_toml

_CHUNK = 500
_PATIENCE = 3000
"""Draws in a row that give nothing new before a source counts as used up."""
_SAVE_SECONDS = 2.0
_SAY_SECONDS = 15.0

_REPEATED = "A prompt that is already there"
_EXCLUDED = "Overlap with an excluded set"
_ELSEWHERE = "Belongs to another split"
_UNFIT = "Nothing left in a file, or nothing that fits the format or augmentation"
_NEEDS = {
    "chain": "A chain starts with a problem whose answer is a whole number from 2 to 99. Name a wider suite.",
    "choice": "It needs three different wrong answers.",
    "sft": "It needs solutions.",
    "preference": "It needs a right solution and a wrong one, which a WorkedFamily makes with `work.computed`.",
    "steps": "It needs solutions in which an error can be planted, or a run with --strategy rollouts.",
}


class NoRows(UnroteError):
    """A source has nothing that fits the format."""


class Factory:
    def __init__(self, recipe: Recipe, output: Output, say: Callable[[str], None]) -> None:
        self._output, self._say, self._notes = output, say, list[str]()
        self._overlap = Overlap(recipe.exclude, recipe.data)
        streams = dict.fromkeys(stream for part in recipe.parts for stream in part.streams if stream.reading)
        read = {stream: Shuffled(stream, recipe, self._notes) for stream in streams}
        edited = {stream: replace(stream, edition=rows.edition) for stream, rows in read.items()}
        self._read = {edited[stream]: rows for stream, rows in read.items()}
        parts = (Part(part.name, tuple(edited.get(each, each) for each in part.streams)) for part in recipe.parts)
        folders = {split: footage.folder_of(output.file(split)).name for split in recipe.split_names if recipe.filming}
        self._recipe = replace(recipe, parts=tuple(parts), folders=folders)
        for number, part in enumerate(self._recipe.parts):
            for place, stream in enumerate(part.streams):
                self._try_out(number, place, stream)
        families = (family for part in recipe.parts for stream in part.streams for family in families_of(stream))
        if not recipe.exclude and any(area_of(family) == "constructions" for family in families):
            self._notes.append(
                "A family of constructions has few enough claims that these rows may hold some that `unrote run` "
                "asks. To keep those out, add --exclude constructions."
            )

    def _try_out(self, part: int, place: int, stream: Stream) -> None:
        """A source that can give no row is found out before the others are made."""
        if stream.reading:
            draws = (Draw(place, index, given) for index, given in enumerate(self._read[stream]))
        else:
            draws = (Draw(place, index) for index in range(4 + len(families_of(stream))))
        if not any(made(self._recipe, part, [draw])[0] for draw in draws):
            kind, shape = f" {stream.augmentation}" * bool(stream.augmentation), self._recipe.format
            needs = _NEEDS.get(stream.augmentation or "") or _NEEDS.get(shape, "")
            raise NoRows(f"{PurePath(stream.source).name} gives no{kind} rows in the {shape} format. {needs}".strip())

    def run(self, workers: Workers | None) -> dict[str, int]:
        """Returns the number of rows in each split."""
        recipe = self._recipe
        held = sorted(recipe.held_families), sorted(recipe.held_levels)
        identity = digest(__version__, repr(replace(recipe, held_families=frozenset(), held_levels=frozenset())), held)
        with drafting(self._output.draft, digest(identity, self._overlap.edition), recipe.split_names) as draft:
            if draft.counts:
                self._say(f"Going on from the {draft.counts.total():,} rows that are already made.")
            while (number := draft.progress.part) < len(recipe.parts):
                self._fill(draft, workers)
                self._note_shares(draft.progress)
                draft.progress = Progress(number + 1, dropped=draft.progress.dropped, notes=draft.progress.notes)
            draft.save()
            draft.seen.clear()  # Writing Parquet needs the room.
            sizes = self._publish(draft, workers)
        shutil.rmtree(draft.folder)
        return sizes

    def _fill(self, draft: Draft, workers: Workers | None) -> None:
        recipe, progress = self._recipe, draft.progress
        # For a seed, the plain list of a common-sense family is the one that `unrote.generate` gives, repeats and all.
        if self._is_plain(progress.part) and recipe.split_names == [TRAIN] and not recipe.exclude:
            progress.repeating |= is_common_sense(recipe.parts[progress.part].streams[0])
        saved = said = monotonic()
        for chunk in spread(workers, partial(made, recipe, progress.part), self._chunks(progress.part, progress.place)):
            for row in chunk:
                if progress.kept == recipe.rows or not self._take(row, draft):
                    return
            if monotonic() > saved + _SAVE_SECONDS:
                draft.save()
                saved = monotonic()
            if saved > said + _SAY_SECONDS:
                self._say(f"{draft.counts.total():,} of {recipe.rows * len(recipe.parts):,} rows")
                said = saved

    def _chunks(self, number: int, start: int) -> Iterator[list[Draw]]:
        part, size = self._recipe.parts[number], min(_CHUNK, self._recipe.rows + 1)
        given = {place: iter(self._read[stream]) for place, stream in enumerate(part.streams) if stream.reading}
        for stream, _ in part.draws(0, start if given else 0):
            next(given.get(stream, iter(())), None)
        for place in count(start, size):
            draws = part.draws(place, size)
            yield [
                Draw(stream, index, next(given[stream], None) if stream in given else None) for stream, index in draws
            ]

    def _take(self, row: Made | None, draft: Draft) -> bool:
        """False once the part is used up."""
        progress = draft.progress
        [(stream, _)] = self._recipe.parts[progress.part].draws(progress.place, 1)
        progress.place += 1
        if row is None:
            cause = _UNFIT
        elif self._recipe.only not in (None, row.split):
            cause = _ELSEWHERE
        elif row.fingerprint in draft.seen and not progress.repeating:
            cause = _REPEATED
        elif any(self._overlap.has(*each) for each in row.contains):
            cause = _EXCLUDED
        else:
            draft.add(row)
            progress.by_stream[str(stream)] = progress.by_stream.get(str(stream), 0) + 1
            progress.barren = 0
            return True
        progress.dropped[cause] = progress.dropped.get(cause, 0) + 1
        progress.barren += 1
        return progress.barren < _PATIENCE or self._goes_on(progress, cause)

    def _goes_on(self, progress: Progress, cause: str) -> bool:
        """A plain list of a family's problems always has the rows that were asked for."""
        name = PurePath(self._recipe.parts[progress.part].name).name
        if self._is_plain(progress.part) and cause == _REPEATED:
            progress.notes.append(
                f"{name} gave only {progress.kept:,} different problems, so the other rows repeat them."
            )
            progress.repeating, progress.barren = True, 0
        else:
            progress.notes.append(f"{name} gave only {progress.kept:,} different rows, not {self._recipe.rows:,}.")
        return progress.repeating

    def _is_plain(self, number: int) -> bool:
        part = self._recipe.parts[number]
        made_otherwise = any(each.reading or each.augmentation for each in part.streams) or is_toml(part.name)
        return self._recipe.format == "problems" and not made_otherwise

    def _note_shares(self, progress: Progress) -> None:
        streams = self._recipe.parts[progress.part].streams
        total = sum(stream.weight for stream in streams)
        for place, stream in enumerate(streams):
            kept, due = progress.by_stream.get(str(place), 0), progress.kept * stream.weight / total
            if kept < 0.9 * due - 2:
                name = " ".join(filter(None, (PurePath(stream.source).name, stream.augmentation)))
                progress.notes.append(f"{name} has {kept:,} rows, where its share would be {due:,.0f}. Others fill in.")

    def _publish(self, draft: Draft, workers: Workers | None) -> dict[str, int]:
        recipe, output = self._recipe, self._output
        sizes = {split: sum(n for kind, n in draft.counts.items() if kind[0] == split) for split in recipe.split_names}
        notes = [*self._notes, *draft.progress.notes]
        notes += [f"No row fell in the {split} split." for split, size in sizes.items() if not size and recipe.rows]
        first = recipe.split_names[0]
        written = [split for split, size in sizes.items() if size or (split == first and not output.is_folder)]
        asked = {split: list(footage.asked_in(draft.folder / split)) for split in written if recipe.filming}
        if shots := unfilmed(each.shot for questions in asked.values() for each in questions):
            film_all(shots, workers, self._say)
        output.clear()
        for split in written:
            output.write(split, draft.folder / split, recipe.columns)
            if asked.get(split):
                footage.write_footage(output.file(split), asked[split])
        if output.card:
            files = {split: output.file(split).name for split in written}
            with replacing(output.card) as path:
                path.write_text(card(recipe, files, draft.counts, draft.progress.dropped, notes), "utf-8")
        for note in notes:
            self._say(f"Note: {note}")
        return sizes
