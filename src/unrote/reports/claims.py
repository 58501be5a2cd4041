"""The figures on twins, arguments and judges, as sentences and as tables for the terminal and the page alike."""

from collections.abc import Iterator

from unrote.answers.rubrics import FULL, HALF, NOTHING
from unrote.core.words import counted
from unrote.reports.agreement import Agreement
from unrote.reports.arguments import Arguments, Explanations, Group, Process
from unrote.reports.judged import NOT_GRADED, UNDECIDED
from unrote.reports.people import Marks, People
from unrote.reports.results import Result
from unrote.reports.twins import Pairs, Twins
from unrote.reports.wording import Cell, Figures, Finding, cell, interval, percent, rate
from unrote.stats.intervals import Estimate

_LANGUAGES = {"en": "in English", "zh": "in Chinese"}


def claim_findings(result: Result) -> Iterator[Finding]:
    if result.twins:
        yield from _of_twins(result.twins)
    for name, arguments in result.arguments.items():
        for finding in (*_of_direction(arguments), *_of_process(arguments, result.model)):
            if result.people and finding.topic == "Process" and not arguments.process:
                continue
            yield finding._replace(text=f"{name}: {finding.text}") if len(result.arguments) > 1 else finding
    if result.explanations:
        yield _of_explanations(result.explanations)
    yield from (_of_agreement(*each) for each in result.agreement.items())
    if result.people:
        yield from _of_people(result.people)


def tables(result: Result) -> list[Figures]:
    found = [_twins_table(result.twins)] if result.twins else []
    found += [_arguments_table(*each) for each in result.arguments.items() if _is_asked(each[1])]
    return found + ([_people_table(result.people)] if result.people and result.people.settled else [])


def missing_judgements(result: Result) -> int:
    processes = (process for each in result.arguments.values() for process in each.process.values())
    return sum(each.counts[NOT_GRADED] for each in (*processes, result.explanations) if each)


def _is_asked(arguments: Arguments) -> bool:
    """Whether these are questions to argue, and not the true twins of constructions."""
    return bool(arguments.direction.attempts or arguments.left_out)


def _stated(estimate: Estimate | None) -> str:
    return f"{rate(estimate)} ({interval(estimate)})"


def _of_twins(twins: Twins) -> Iterator[Finding]:
    text = f"It told true from false in {_stated(twins.direction)} of trials, where a guess gives 50%. "
    if twins.same_verdict:
        text += (
            f"Of the {counted(twins.committed, 'pair')} of twins on which it gave two verdicts, it gave the same one "
            f"in {_stated(twins.same_verdict)}: it called both true {counted(twins.both_true, 'time')} "
            f"and both false {counted(twins.both_false, 'time')}."
        )
    else:
        text += "It never gave a verdict on both twins of a pair."
    yield Finding("Twins", text, bool(twins.same_verdict and twins.same_verdict.low > 0.5))
    found = twins.counterexamples
    text = f"It gave a valid counterexample in {found.correct:,} of {counted(found.graded, 'trial')} of false claims"
    yield Finding("Objects", text + (f", and {twins.distinct:,} of them were distinct." if found.correct else "."))


def _of_direction(arguments: Arguments) -> Iterator[Finding]:
    sentences, accuracy, baseline = [], arguments.direction.rate, arguments.always_yes
    if accuracy and baseline is not None:
        sides = (f"{s.correct:,} of {s.graded:,} where the key says {side}" for side, s in arguments.by_answer.items())
        sentences.append(
            f"Direction accuracy is {_stated(accuracy)}, and always answering yes would give {percent(baseline)}. "
            f"It was right in {', and in '.join(sides)}."
        )
        sentences += ["The key is model-labelled."] * arguments.model_labelled
    if left_out := arguments.left_out:
        sentences.append(f"No direction is known for {counted(left_out, 'problem')}, which the score leaves out.")
    if sentences:
        yield Finding("Direction", " ".join(sentences), bool(accuracy and baseline and accuracy.low <= baseline))


def _of_process(arguments: Arguments, model: str) -> Iterator[Finding]:
    what = "Process accuracy" if _is_asked(arguments) else "The proofs of true claims"
    if not arguments.process:
        yield Finding(
            "Process",
            f"{what}: not graded by a judge. Use --judge, or have people grade with `unrote serve`.",
        )
    for rubric, process in arguments.process.items():
        judges, counts = arguments.judges[rubric], process.counts
        text = f"{what} by the {rubric} rubric: {_stated(process.rate) if process.rate else 'not graded'}. "
        text += f"{counts[FULL]:,} scored 1, {counts[HALF]:,} scored 0.5 and {counts[NOTHING]:,} scored 0. "
        if counts[NOT_GRADED]:
            text += f"The judging is unfinished, with {counts[NOT_GRADED]:,} to go. "
        if counts[UNDECIDED]:
            text += f"With {counts[UNDECIDED]:,} undecided, it could be up to {percent(process.at_most)}. "
        text += f"The scores are model-labelled, by {', '.join(judges)}"
        if process.unanimous is not None:
            text += f", who were unanimous on {percent(process.unanimous)}"
        text += ". It judged its own responses." if model in judges else "."
        yield Finding("Process", text, process.mean_score is None or model in judges)


def _of_explanations(explained: Explanations) -> Finding:
    classes = ", ".join(
        f"{name.replace('_', ' ')} {count:,}" + (f" ({rate(share)})" if (share := explained.shares[name]) else "")
        for name, count in explained.counts.items()
        if count
    )
    return Finding(
        "Explanations",
        f"Its {counted(sum(explained.counts.values()), 'wrong or missing answer')}, as model-labelled by "
        f"{', '.join(explained.judges)}: {classes}.",
    )


def _of_agreement(rubric: str, judge: Agreement) -> Finding:
    text = f"By the {rubric} rubric, {judge.readable:,} of its {counted(judge.judgements, 'judgement')} could be read."
    if judge.constant is not None:
        text += f" On those it agreed in {_stated(judge.agreement)},"
        text += f" where a constant grade would in {percent(judge.constant)}."
    text += _kappa(kappa := judge.kappa)
    if judge.false_passes:
        text += f" It passed {_stated(judge.false_passes)} of the incorrect proofs."
    if judge.false_fails:
        text += f" It failed {_stated(judge.false_fails)} of the correct ones."
    return Finding("As a judge", text, not kappa or kappa.low <= 0 or judge.readable < 0.9 * judge.judgements)


def _of_people(people: People) -> Iterator[Finding]:
    text = f"People have settled {people.settled:,} of its {counted(people.responses, 'response')}. "
    if people.settled:
        text += (
            f"Of those, {_stated(people.direction)} have the right direction, and {_stated(people.process)} score 1. "
        )
    if people.disputed:
        text += f"The {people.disputed:,} in dispute are left out, and are likely to be the harder ones to grade. "
    if people.errors:
        text += f"The errors tagged are {', '.join(f'{name} {count:,}' for name, count in people.errors.items())}."
    yield Finding("People's grades", text.strip(), people.settled < people.responses)
    if (accord := people.between_graders).pairs:
        text = (
            f"Over {counted(accord.pairs, 'pair')} of grades, from {counted(people.graders, 'grader')}, they agreed on "
        )
        text += f"the direction in {_stated(accord.direction)} and on the score in {_stated(accord.score)}."
        yield Finding("Between graders", text + _kappa(accord.kappa))
    for rubric, judge in people.judges.items():
        found = _of_agreement(rubric, judge)
        yield found._replace(topic="Judge and people", text=f"The judge against people. {found.text}")


def _kappa(kappa: Estimate | None) -> str:
    return f" Kappa is {kappa.value:z.2f} ({kappa.low:z.2f} to {kappa.high:z.2f})." if kappa else ""


def _people_table(people: People) -> Figures:
    def row(marks: Marks) -> tuple[Cell, ...]:
        return Cell(f"{marks.settled:,}"), cell(marks.direction), cell(marks.process), Cell(f"{marks.mean_score:.2f}")

    return Figures(
        "People's grades",
        "A response is settled once all its graders agree, or an adjudicator has ruled. These grades stand beside the "
        "rule's verdicts, and change no other figure.",
        ("People", "Settled", "Direction", "Score 1", "Mean score"),
        {
            name: row(marks)
            for name, marks in (*(people.fields.items() if len(people.fields) > 1 else ()), ("all", people))
        },
    )


def _twins_table(twins: Twins) -> Figures:
    def row(pairs: Pairs) -> tuple[Cell, ...]:
        found = pairs.counterexamples
        same = f"{pairs.both_true + pairs.both_false}/{pairs.committed}"
        counts = same, f"{found.correct}/{found.graded}", str(pairs.distinct)
        return cell(pairs.direction), cell(pairs.both_right), *map(Cell, counts)

    families = twins.families if len(twins.families) > 1 else {}
    return Figures(
        "Twins",
        "Each false claim has a true twin that differs in one hypothesis. To get both right, a model must call the "
        "true one true and give a counterexample to the other that passes every check. Counterexamples count as "
        "distinct if they differ as written objects, even where they are isomorphic.",
        ("Twins", "Direction", "Both right", "Same verdict", "Counterexamples", "Distinct"),
        {name: row(pairs) for name, pairs in (*families.items(), ("all", twins))},
    )


def _arguments_table(benchmark: str, arguments: Arguments) -> Figures:
    def process(graded: Process | None) -> Cell:
        if not (graded and graded.rate):
            return Cell("not graded")
        undecided = graded.counts[UNDECIDED]
        return Cell(rate(graded.rate) + f" + {undecided} undecided" * bool(undecided), interval(graded.rate))

    def row(group: Group) -> tuple[Cell, ...]:
        baseline = "–" if group.always_yes is None else percent(group.always_yes)
        processes = (process(group.process.get(rubric)) for rubric in arguments.judges or [""])
        return cell(group.direction.rate), Cell(baseline), Cell(str(group.left_out)), *processes

    languages = {_LANGUAGES[lang]: group for lang, group in arguments.languages.items()}
    groups = {name: group for each in (arguments.fields, languages) if len(each) > 1 for name, group in each.items()}
    return Figures(
        f"Arguments in {benchmark}",
        "Direction is graded by rule against the key, and leaves out problems that have none. Process is the share of "
        "all responses that scored 1; one with the wrong direction scores 0, and a judge reads the others.",
        (
            benchmark,
            "Direction",
            "Always yes",
            "Left out",
            *([f"Process, {r}" for r in arguments.judges] or ["Process"]),
        ),
        {name: row(group) for name, group in (*groups.items(), ("all", arguments))},
    )
