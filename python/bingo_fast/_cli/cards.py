"""The commands about card files and game files."""

import os
import sys
from collections.abc import Sequence
from glob import glob

import click

import bingo_fast as bf

from .._base import checks
from .._base.text import printable
from .._base.variant import variant_of
from . import options
from .calling import called_in, first_calls, sold_of
from .options import Format
from .output import FAILED, check_free, formatted, say, say_as
from .repeats import Command

_game_file = click.argument("file", help="One card and its 75 balls.")


def _judge(finding: bf.Audit | bf.Verdict, form: Format) -> None:
    data = finding.to_dict()
    say_as(form, formatted(form, str(finding), data, [data]))
    if not finding:
        sys.exit(FAILED)


def _matches(name: str) -> list[str]:
    """The shells of Windows leave a wildcard to the program."""
    return [name] if os.path.exists(name) else sorted(glob(name)) or [name]


@click.command(cls=Command)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, help="Taken as one set.")
@options.pattern
@options.variant
@options.id_column
@options.encoding
@options.form
def audit(
    files: Sequence[str],
    pattern: str,
    variant: str | None,
    id_column: str | None,
    encoding: str | None,
    form: Format,
) -> None:
    """Check a card set for invalid cards, duplicates and unevenness."""
    names = [name for each in files for name in _matches(each)]
    found = bf.audit_files(
        names, pattern=pattern, id_column=id_column, variant=variant, encoding=encoding
    )
    _judge(found, form)


@click.command(cls=Command)
@options.card_file
@click.argument("card_id", metavar="ID", help="The card that claims a win.")
@options.calls
@options.upto
@options.pattern
@options.sold
@options.variant
@options.id_column
@options.encoding
@options.calls_column
@options.form
def verify(
    file: str,
    card_id: str,
    calls: str,
    upto: int | None,
    pattern: str,
    sold: str | None,
    variant: str | None,
    id_column: str | None,
    encoding: str | None,
    calls_column: str | None,
    form: Format,
) -> None:
    """Check a claim of bingo against the called balls."""
    cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
    called = called_in(calls, calls_column, encoding, cards)
    if upto is None and len(called) == variant_of(cards.variant).balls:
        raise bf.BingoError(
            f"--calls has all {len(called)} {'words' if cards.words else 'balls'}, and every card "
            "has won by then; give the number that were called with --upto N"
        )
    playing, called = sold_of(cards, sold), first_calls(called, upto)
    if sold is not None and (card_id := cards[[cards.index_of(card_id)]].ids[0]) not in playing.ids:
        _refuse_unsold(cards, card_id, form)
    _judge(playing.verify(card_id, called, pattern=pattern), form)


def _refuse_unsold(cards: bf.CardSet, card_id: str, form: Format) -> None:
    card = f"{variant_of(cards.variant).noun.capitalize()} {printable(card_id)}"
    text = f"{card} was not sold: it is in set {cards.code}, but not in --sold."
    data = {"card_id": card_id, "is_winner": False, "reason": "not sold", "code": cards.code}
    say_as(form, formatted(form, text, data, [data]))
    sys.exit(FAILED)


@click.command(cls=Command)
@_game_file
@options.seed
@options.force
def new_game(file: str, seed: int | None, force: bool) -> None:
    """Write a game file: a random card and a random draw."""
    check_free(file, force)
    seed = checks.seed_or_new(seed)
    bf.Bingo(seed).write(file)
    say(f"Wrote a game to {file} (seed {seed})")


@click.command(cls=Command)
@_game_file
@options.form
def play(file: str, form: Format) -> None:
    """Play a game file to a line or the four corners, and print the winning ball."""
    game = bf.Bingo()
    game.read(file)
    ball = game.play_game()
    call = game.stream.index(ball) + 1
    card = bf.BingoCard.from_rows(game.card)
    card.drawn(game.stream[:call])
    data = {"call": call, "ball": ball}
    say_as(form, formatted(form, f"{card}\n\nBingo on call {call}, with ball {ball}", data, [data]))
