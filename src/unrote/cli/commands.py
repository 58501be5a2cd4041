"""The commands and their flags. Each imports what it needs when it runs, so that `--help` stays quick."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import unrote
from unrote.core.errors import UnroteError
from unrote.models import DEFAULT_MODEL

app = typer.Typer(
    help="Find out whether a model reasons or recites.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

Json = Annotated[bool, Option("--json", help="Print JSON instead.")]
Seed = Annotated[int, Option(metavar="S", help="Decides which problems are drawn.")]
Folder = Annotated[Path | None, Option(metavar="DIR", help="The run's folder. By default, one under runs/.")]
Column = Annotated[
    list[str] | None,
    Option(metavar="ROLE=NAME", help="Which column of a table is the gold, prompt, response or id. May be repeated."),
]
Decimal = Annotated[str | None, Option(metavar="point|comma", help="The decimal mark in a table's golds.")]


def _columns(pairs: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in pairs or () if "=" not in pair]:
        raise UnroteError(f"--column takes ROLE=NAME, such as gold=solution, not '{wrong[0]}'.")
    return dict(pair.split("=", 1) for pair in pairs or ())


def _count(help_: str) -> Any:
    return Option(metavar="N", help=help_)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"unrote {unrote.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    pass


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the suites, families and strategies."""
    from unrote.cli.catalogue import show_catalogue

    show_catalogue(as_json)


@app.command()
def run(
    names: Annotated[
        list[str],
        Argument(metavar="SUITE|FAMILY|FILE...", help="Names from `unrote list`, or tables of questions and golds."),
    ],
    model: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help=f"hf/NAME_OR_PATH or openai/NAME. May be repeated. By default, {DEFAULT_MODEL}.",
        ),
    ] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server.")] = None,
    trials: Annotated[
        int | None, _count("Samples of each prompt. By default 10, 30 for aiw-paper, or 1 for a file.")
    ] = None,
    limit: Annotated[int | None, _count("Ask only the first N prompts.")] = None,
    seed: Seed = 0,
    strategy: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="once (the default), reconsider or confidence. May be repeated."),
    ] = None,
    turns: Annotated[int | None, _count("How often reconsider says to check again. By default, 2.")] = None,
    lang: Annotated[str | None, Option(metavar="en|zh", help="The language of generated problems.")] = None,
    level: Annotated[int | None, _count("The level of generated problems. By default, 1.")] = None,
    variations: Annotated[int | None, _count("Problems of each family. By default, 6.")] = None,
    style: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="standard, thinking, restricted (the defaults), completion, examples, sql or bare. Repeatable.",
        ),
    ] = None,
    perturbation: Annotated[
        list[str] | None, Option(metavar="NAME", help="Apply only this one, or none. May be repeated.")
    ] = None,
    ids: Annotated[
        str | None, Option(metavar="LIST", help="The prompts of aiw-paper, such as 55,56 or 559-564.")
    ] = None,
    data: Annotated[
        Path | None, Option(metavar="PATH", help="Read the suite's data from here instead of downloading it.")
    ] = None,
    column: Column = None,
    decimal: Decimal = None,
    temperature: Annotated[float, Option(metavar="T", help="The sampling temperature.")] = 1.0,
    top_p: Annotated[
        float | None, Option(metavar="P", help="Sample from the likeliest tokens that add up to P.")
    ] = None,
    max_tokens: Annotated[
        int | None, _count("The longest response. By default 1024 for hf/, or the server's own limit.")
    ] = None,
    concurrency: Annotated[int | None, _count("Requests in flight (16), or the batch size for hf/ (32).")] = None,
    device: Annotated[
        str | None, Option(metavar="NAME", help="For hf/: cpu, mps, cuda, cuda:1, or auto for every GPU.")
    ] = None,
    out: Folder = None,
    as_json: Json = False,
) -> None:
    """Run a model, or finish a run that was stopped."""
    from unrote.cli.results import conclude

    try:
        finished = unrote.run(
            names,
            model or (),
            trials=trials,
            out=out,
            strategy=strategy or (),
            turns=turns,
            limit=limit,
            seed=seed,
            lang=lang,  # type: ignore[arg-type]
            level=level,
            variations=variations,
            style=style or (),
            perturbation=perturbation or (),
            ids=ids,
            data=data,
            columns=_columns(column),
            decimal=decimal,  # type: ignore[arg-type]
            temperature=temperature,
            top_p=top_p,
            max_tokens=max_tokens,
            base_url=base_url,
            device=device,
            concurrency=concurrency,
            report=False,
        )
    except KeyboardInterrupt:
        print(
            "Stopped. Every response so far is stored, and the same command finishes the run.",
            file=sys.stderr,
        )
        raise typer.Exit(130) from None
    if failures := conclude([finished], None, as_json):
        raise UnroteError(f"{failures} The same command asks again for those that have no response.")


@app.command()
def grade(
    sources: Annotated[list[Path], Argument(metavar="FILE...|RUN", help="Tables of golds and responses, or a run.")],
    suite: Annotated[str | None, Option(metavar="NAME", help="aiw-paper, if the rows answer its prompts.")] = None,
    column: Column = None,
    decimal: Decimal = None,
    digits: Annotated[int, _count("The significant digits that a rounded answer needs.")] = 3,
    exact: Annotated[bool, Option("--exact", help="Accept no rounded answer.")] = False,
    tolerance: Annotated[float, Option(metavar="R", help="Accept numbers within this share of the gold.")] = 0.0,
    out: Folder = None,
    as_json: Json = False,
) -> None:
    """Grade recorded responses, or grade a run again."""
    from unrote.cli.results import conclude

    graded = unrote.grade(
        sources,
        out=out,
        suite=suite,
        columns=_columns(column),
        decimal=decimal,  # type: ignore[arg-type]
        digits=None if exact else digits,
        tolerance=tolerance,
        report=False,
    )
    if failures := conclude([graded], None, as_json):
        print(f"Warning: {failures}", file=sys.stderr)


@app.command()
def report(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="The folders of one or more runs.")],
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Where to write the page. By default, in the run's folder, or for several runs in this one.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Print a run's findings and write its HTML report."""
    from unrote.cli.results import conclude

    conclude([unrote.Run(path) for path in runs], out, as_json, page=bool(out) or not as_json)


@app.command()
def export(
    folder: Annotated[Path, Argument(metavar="RUN", help="The run's folder.")],
    out: Annotated[Path, Option(metavar="FILE", help="A .jsonl, .csv or .parquet file.")],
) -> None:
    """Write one row for each attempt."""
    print(unrote.Run(folder).export(out))


@app.command()
def generate(
    names: Annotated[list[str], Argument(metavar="FAMILY|SUITE...", help="What to generate.")],
    n: Annotated[int, Option("-n", metavar="N", help="Rows for each name.")],
    out: Annotated[Path, Option(metavar="FILE", help="A JSON Lines file.")],
    seed: Seed = 0,
    lang: Annotated[str, Option(metavar="en|zh", help="The language.")] = "en",
    level: Annotated[int | None, _count("Only this level. By default, all of them.")] = None,
) -> None:
    """Write problems with their answers and worked solutions."""
    from unrote.datasets import write_problems
    from unrote.suites.selection import Choices

    write_problems(names, n, Choices(seed=seed, lang=lang, level=level), out)  # type: ignore[arg-type]
    print(out)
