"""The commands that write card sets, as files and as sheets to print."""

from typing import Annotated

import typer

import bingo_fast as bf

from .._base import checks
from .._base.text import counted, listed
from .._base.variant import variant_of
from .._cards.card_set import contents_of, distinct_cards
from .._cards.pattern import shapes_of
from .._errors import warn
from .._files.outputs import Outputs
from .._runs.ties import ties_beside_chance
from .._sheets.options import Options
from . import options
from .options import count
from .output import check_free, say
from .words import length_of_a_game, summary, words_for

OutputOption = Annotated[
    list[str],
    typer.Option(
        "-o", "--output", metavar="FILE", help=".pdf, .html, .csv, .json or .xlsx. May be repeated."
    ),
]
TitleOption = Annotated[str | None, typer.Option(metavar="TEXT", help="Printed on every card.")]
PerPageOption = Annotated[
    int | None,
    options.whole_number("N", "1, 2, 3, 4, 6 (the default) or 9 cards; 1 or 2 strips; 3 tickets."),
]
PaperOption = Annotated[str, typer.Option(metavar="a4|letter", help="The size of a page.")]
CallerSheetOption = Annotated[
    bool | None,
    typer.Option(
        "--caller-sheet/--no-caller-sheet",
        help="A last page with every ball or word to tick. A set with clues has it by default, "
        "and without it the sheet holds no clues.",
    ),
]
FontOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="A TrueType font for the title, ids and words.")
]


def deal(
    cards: Annotated[str, typer.Argument(metavar="COUNT", help="Such as 500 or 1M.")],
    output: OutputOption,
    variant: options.Variant = None,
    words: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Words in place of numbers: one on each line, or a table of words and clues. "
            "--variant then needs only the grid, such as 4x4.",
        ),
    ] = None,
    encoding: options.Encoding = None,
    few_ties: Annotated[
        bool, typer.Option("--few-ties", help="Design the cards so that they seldom tie.")
    ] = False,
    pattern: Annotated[
        str | None,
        typer.Option(metavar="P", help="What wins, so that no cards always tie; line by default."),
    ] = None,
    first_id: Annotated[int, options.whole_number("N", "The id of the first card.")] = 1,
    seed: options.Seed = None,
    title: TitleOption = None,
    per_page: PerPageOption = None,
    paper: PaperOption = "a4",
    caller_sheet: CallerSheetOption = None,
    font: FontOption = None,
    force: options.Force = False,
) -> None:
    """Write or print a set of new cards, or strips of tickets."""
    for path in output:
        check_free(path, force)
    seed, size = checks.seed_or_new(seed), checks.card_count(count(cards, "COUNT"), "count")
    first_id = checks.bounded(first_id, "--first-id", 0, 10**18)
    kind, word_list = (
        (variant_of(variant), None) if words is None else words_for(words, variant, encoding)
    )
    shapes = bf.Pattern.parse("line" if pattern is None else pattern, variant=kind.name)
    sheet = Options(title, per_page, paper, caller_sheet, font)
    outputs = Outputs(output, kind, range(first_id, first_id + size), word_list, sheet)
    passed_over = 0
    if few_ties:
        dealt = bf.CardSet.design(size, pattern=shapes, seed=seed)
    elif kind.is_ticket:
        dealt = bf.CardSet.random(size, seed=seed, variant=kind.name)
        _warn_of_copies(dealt, shapes)
    else:
        dealt, passed_over = distinct_cards(size, shapes, seed)
    outputs.write(contents_of(dealt)[0])
    if word_list:
        say(summary(word_list))
    say(f"{_written(dealt, output)} (seed {seed})")
    if passed_over:
        say(f"Passed over {counted(passed_over, 'card')} that would always win with an earlier one")
    if word_list:
        say(length_of_a_game(dealt, shapes, is_random=not few_ties))
    if few_ties:
        say(ties_beside_chance(dealt, shapes))


def _warn_of_copies(cards: bf.CardSet, pattern: bf.Pattern) -> None:
    """No ticket can be passed over, since strips are whole. Only millions of them have copies."""
    duplicates, twins = contents_of(cards)[0].copies(shapes_of(pattern))
    kinds = {"are duplicates": duplicates, "are twins, which always win together": twins}
    if found := [f"{count:,} tickets {what}" for what, count in kinds.items() if count]:
        warn(f"{' and '.join(found)}; `audit` lists them, and another seed may have none")


def convert(
    file: options.CardFile,
    output: OutputOption,
    variant: options.Variant = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    title: TitleOption = None,
    per_page: PerPageOption = None,
    paper: PaperOption = "a4",
    caller_sheet: CallerSheetOption = None,
    font: FontOption = None,
    force: options.Force = False,
) -> None:
    """Print the cards of a file, or write them in another format."""
    for path in output:
        check_free(path, force)
    sheet = Options(title, per_page, paper, caller_sheet, font)
    cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
    numbers, labels, words = contents_of(cards)
    Outputs(output, variant_of(cards.variant), labels, words, sheet).write(numbers)
    say(_written(cards, output))


def _written(cards: bf.CardSet, names: list[str]) -> str:
    return f"Wrote {variant_of(cards.variant).cards(len(cards))} to {listed(names)}"
