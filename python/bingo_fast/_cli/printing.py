"""The commands that write card sets, as files and as sheets to print."""

import warnings
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .._base import checks
from .._base.text import counted, listed
from .._base.variant import variant_of
from .._base.words import variant_for
from . import options
from .dealt import length_of_a_game, summary, ties_beside_chance
from .options import count
from .output import check_apart, check_free, say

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
GamesOption = Annotated[
    int | None,
    options.whole_number("N", "Print books: each page once for each game, in its own colour."),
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
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the list's first row is a header."),
    ] = None,
    word_column: Annotated[
        str | None, typer.Option(metavar="NAME|N", help="The list's column of words.")
    ] = None,
    clue_column: Annotated[
        str | None, typer.Option(metavar="NAME|N", help="The list's column of clues.")
    ] = None,
    separator: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help='What parts the lines of the list into columns, such as " - " or tab; or none.',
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
    games: GamesOption = None,
    force: options.Force = False,
) -> None:
    """Write or print a set of new cards, or strips of tickets."""
    check_apart(output, [words, font])
    for path in output:
        check_free(path, force)
    seed, size = checks.seed_or_new(seed), checks.card_count(count(cards, "COUNT"), "count")
    first_id = checks.bounded(first_id, "--first-id", 0, 10**18)
    word_list, clues = None, None
    if words is not None:  # Any list will do that fills the smallest of the usual grids.
        word_list, clues = bf.read_words(
            words,
            header=header,
            word_column=word_column,
            clue_column=clue_column,
            separator=separator,
            encoding=encoding,
            variant=variant or "3x3",
        )
    elif (header, word_column, clue_column, separator) != (None, None, None, None):
        those = "--header, --word-column, --clue-column and --separator"
        raise bf.BingoError(f"{those} need a list: give --words")
    kind = variant_for(word_list, variant) if word_list else variant_of(variant)
    wins = bf.Pattern.parse("line" if pattern is None else pattern, variant=kind.name)

    def write(cards: bf.CardSet, *, dry_run: bool = False) -> bf.CardSet:
        cards = bf.CardSet(cards, range(first_id, first_id + size))
        cards = cards.with_words(word_list, clues) if word_list else cards
        sheet: dict[str, Any] = {"title": title, "per_page": per_page, "paper": paper, "font": font}
        cards.write(output, caller_sheet=caller_sheet, games=games, dry_run=dry_run, **sheet)
        return cards

    # Random cards are quick to make, and show any fault before the slow work.
    with warnings.catch_warnings(action="ignore"):
        write(bf.CardSet.random(size, variant=kind.name), dry_run=True)
    dealt = (bf.CardSet.design if few_ties else bf.CardSet.deal)(size, pattern=wins, seed=seed)
    written = write(dealt)
    if word_list:
        say(summary(word_list, clues))
    say(f"{_written(written, output)} (seed {seed})")
    if games:
        say(_about_books(games))
    if dealt.passed_over:
        left_out = counted(dealt.passed_over, "card")
        say(f"Passed over {left_out} that would always win with an earlier one")
    if word_list:
        say(length_of_a_game(dealt, wins, is_random=not few_ties))
    if few_ties:
        say(ties_beside_chance(dealt, wins))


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
    games: GamesOption = None,
    force: options.Force = False,
) -> None:
    """Print the cards of a file, or write them in another format."""
    check_apart(output, [file, font])
    for path in output:
        check_free(path, force)
    cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
    cards.write(
        output,
        title=title,
        per_page=per_page,
        paper=paper,
        caller_sheet=caller_sheet,
        font=font,
        games=games,
    )
    say(_written(cards, output))
    if games:
        say(_about_books(games))


def _about_books(games: int) -> str:
    return f"A book is {counted(games, 'page')} in a row, one for each game: print on one side"


def _written(cards: bf.CardSet, names: list[str]) -> str:
    return f"Wrote {variant_of(cards.variant).cards(len(cards))} to {listed(names)}"
