"""The commands that write card sets, as files and as sheets to print."""

import warnings
from collections.abc import Sequence
from typing import Any

import click

import bingo_fast as bf

from .._base import checks
from .._base.text import counted, listed
from .._base.variant import variant_of
from .._base.words import variant_for
from . import options
from .dealt import length_of_a_game, summary, ties_beside_chance
from .options import count
from .output import check_apart, check_free, say
from .repeats import Command

_output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    multiple=True,
    required=True,
    help=".pdf, .html, .csv, .json or .xlsx. May be repeated.",
)
_SHEET = (
    click.option("--title", metavar="TEXT", help="Printed on every card."),
    options.whole_number(
        "--per-page",
        "N",
        "1, 2, 3, 4, 6 (the default) or 9 cards; 1 or 2 strips; 3, 6 or 12 tickets.",
    ),
    click.option("--paper", metavar="a4|letter", default="a4", help="The size of a page."),
    click.option(
        "--caller-sheet/--no-caller-sheet",
        default=None,
        help="A last page with every ball or word to tick. A set with clues has it by default, "
        "and without it the sheet holds no clues.",
    ),
    click.option("--font", metavar="FILE", help="A TrueType font for the title, ids and words."),
    options.whole_number(
        "--games", "N", "Print books: each page once for each game, in its own colour."
    ),
)


def _sheet_options(command: options.Function) -> options.Function:
    """The command gets them as `**sheet`, under the names that `CardSet.write` takes."""
    for option in reversed(_SHEET):
        command = option(command)
    return command


@click.command(cls=Command)
@click.argument("cards", metavar="COUNT", help="Such as 500 or 1M.")
@_output
@options.variant
@click.option(
    "--words",
    metavar="FILE",
    help="Words in place of numbers: one on each line, or a table of words and clues. "
    "--variant then needs only the grid, such as 4x4.",
)
@click.option(
    "--header/--no-header", default=None, help="Whether the list's first row is a header."
)
@click.option("--word-column", metavar="NAME|N", help="The list's column of words.")
@click.option("--clue-column", metavar="NAME|N", help="The list's column of clues.")
@click.option(
    "--separator",
    metavar="TEXT",
    help='What parts the lines of the list into columns, such as " - " or tab; or none.',
)
@options.encoding
@click.option("--few-ties", is_flag=True, help="Design the cards so that they seldom tie.")
@click.option(
    "--pattern", metavar="P", help="What wins, so that no cards always tie; line by default."
)
@options.whole_number("--first-id", "N", "The id of the first card.", default=1)
@options.seed
@_sheet_options
@options.force
def deal(
    cards: str,
    output: Sequence[str],
    variant: str | None,
    words: str | None,
    header: bool | None,
    word_column: str | None,
    clue_column: str | None,
    separator: str | None,
    encoding: str | None,
    few_ties: bool,
    pattern: str | None,
    first_id: int,
    seed: int | None,
    force: bool,
    **sheet: Any,
) -> None:
    """Write or print a set of new cards, or strips of tickets."""
    check_apart(output, [words, sheet["font"]])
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
        cards.write(output, dry_run=dry_run, **sheet)
        return cards

    # Random cards are quick to make, and show any fault before the slow work.
    with warnings.catch_warnings(action="ignore"):
        write(bf.CardSet.random(size, variant=kind.name), dry_run=True)
    dealt = (bf.CardSet.design if few_ties else bf.CardSet.deal)(size, pattern=wins, seed=seed)
    written = write(dealt)
    if word_list:
        say(summary(word_list, clues))
    say(f"{_written(written, output)} (seed {seed})")
    if games := sheet["games"]:
        say(_about_books(games))
    if dealt.passed_over:
        left_out = counted(dealt.passed_over, "card")
        say(f"Passed over {left_out} that would always win with an earlier one")
    if word_list:
        say(length_of_a_game(dealt, wins, is_random=not few_ties))
    if few_ties:
        say(ties_beside_chance(dealt, wins))


@click.command(cls=Command)
@options.card_file
@_output
@options.variant
@options.id_column
@options.encoding
@_sheet_options
@options.force
def convert(
    file: str,
    output: Sequence[str],
    variant: str | None,
    id_column: str | None,
    encoding: str | None,
    force: bool,
    **sheet: Any,
) -> None:
    """Print the cards of a file, or write them in another format."""
    check_apart(output, [file, sheet["font"]])
    for path in output:
        check_free(path, force)
    cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
    cards.write(output, **sheet)
    say(_written(cards, output))
    if games := sheet["games"]:
        say(_about_books(games))


def _about_books(games: int) -> str:
    return f"A book is {counted(games, 'page')} in a row, one for each game: print on one side"


def _written(cards: bf.CardSet, names: Sequence[str]) -> str:
    return f"Wrote {variant_of(cards.variant).cards(len(cards))} to {listed(names)}"
