"""The commands that run a game: what to call, and who has won."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

import bingo_fast as bf

from .._base import checks
from .._base.disk import extension_of, replacing
from .._base.text import counted, listed, printable
from .._base.variant import Variant, variant_of
from .._errors import Place, placed
from .._report.parts import Table
from .._report.report import Report
from . import options
from .options import Format
from .output import check_apart, check_free, formatted, say, say_as, use_utf_8
from .repeats import Command
from .tables import rows_in

Win = dict[str, Any]
"""A row of `CardSet.winners`."""
Prize = tuple[bf.Pattern, list[Win]]


def first_calls(called: list[int], upto: int | None) -> list[int]:
    """Those that `--upto` keeps."""
    if upto is None:
        return called
    return called[: checks.bounded(upto, "--upto", 1, len(called), f"{len(called)} calls given")]


def called_in(calls: str, column: str | None, encoding: str | None, cards: bf.CardSet) -> list[int]:
    """The balls of `--calls`, which is a file or the calls themselves."""
    is_path = bool(re.search(r"[/\\]|\.[A-Za-z]{2,5}$", calls)) or os.path.exists(calls)
    if not (os.path.isfile(calls) if cards.words else is_path):
        try:  # A word may look like a path: AC/DC.
            return [*map(int, cards.parse_calls(calls, column=column))]
        except bf.BingoError:
            if "," in calls or not is_path:
                raise
    return [*map(int, cards.read_calls(calls, column=column, encoding=encoding))]


def sold_of(cards: bf.CardSet, sold: str | None) -> bf.CardSet:
    with placed(Place(key="--sold")):
        return cards if sold is None else cards.select(sold)


def _prizes(
    cards: bf.CardSet, called: Sequence[int], patterns: Sequence[str], places: int
) -> list[Prize]:
    prizes = []
    for text in patterns or ["line"]:
        pattern = bf.Pattern.parse(text, variant=cards.variant)
        table = _shown(cards.winners(called, pattern=pattern, places=places))
        prizes.append((pattern, [*rows_in({name: each.tolist() for name, each in table.items()})]))
    return prizes


def _shown(table: dict[str, Any]) -> dict[str, Any]:
    """A host knows a card by its id, and has no use for a mask."""
    return {name: column for name, column in table.items() if name not in ("card", "cells")}


def _as_data(prizes: list[Prize]) -> list[Win]:
    spelt = ((pattern.spelling, wins) for pattern, wins in prizes)
    return [{"pattern": spelling} | win for spelling, wins in spelt for win in wins]


def _by_place(wins: list[Win]) -> list[tuple[Win, str]]:
    """For each place: one of its rows, and the ids of all."""
    places = defaultdict(list)
    for win in wins:
        places[win["place"]].append(win)
    return [(tied[0], listed([win["id"] for win in tied])) for tied in places.values()]


def _about(cards: bf.CardSet) -> str:
    return f"{variant_of(cards.variant).cards(len(cards))}, set {cards.code}"


@click.command(cls=Command)
@options.card_file
@options.calls
@options.upto
@options.patterns
@options.places
@options.sold
@options.variant
@options.id_column
@options.encoding
@options.calls_column
@options.form
def winners(
    file: str,
    calls: str,
    upto: int | None,
    patterns: Sequence[str],
    places: int,
    sold: str | None,
    variant: str | None,
    id_column: str | None,
    encoding: str | None,
    calls_column: str | None,
    form: Format,
) -> None:
    """Say who has won each prize, from the calls so far."""
    cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
    cards = sold_of(cards, sold)
    called = first_calls(called_in(calls, calls_column, encoding, cards), upto)
    kind = variant_of(cards.variant)
    prizes = _prizes(cards, called, patterns, places)
    name = partial(kind.ball_name, words=cards.words)
    rows = []
    for pattern, wins in prizes:
        for win, ids in _by_place(wins):
            when = [str(win["place"]), str(win["call"]), name(win["ball"])]
            rows.append([pattern.title, *when, ids])
        if not wins:
            rows.append([pattern.title, "", "", "", "none yet"])
    header = [
        "Pattern",
        "Place",
        "Call",
        "Word" if cards.words else "Ball",
        f"{kind.noun.capitalize()}s",
    ]
    read = f"{counted(len(called), 'call')} (first {name(called[0])}, last {name(called[-1])})"
    text = str(Report(f"Winners after {read}: {_about(cards)}", [Table(header, rows, len(header))]))
    data, columns = _as_data(prizes), ["pattern", *_shown(cards.winners([]))]
    say_as(form, formatted(form, text, data, data, columns))


@click.command(cls=Command)
@click.argument("file", required=False, help="The cards in play, for an answer key.")
@options.seed
@options.whole_number("--game", "G", "Which game of the seed, from 0.", default=0)
@options.patterns
@options.places
@options.sold
@options.variant
@options.id_column
@options.encoding
@click.option("-o", "--output", metavar="FILE", help="Save the list: .txt, .csv or .json.")
@options.force
@options.form
def calls(
    file: str | None,
    seed: int | None,
    game: int,
    patterns: Sequence[str],
    places: int,
    sold: str | None,
    variant: str | None,
    id_column: str | None,
    encoding: str | None,
    output: str | None,
    force: bool,
    form: Format,
) -> None:
    """Draw the balls in an order to read out; with cards, also say who wins when."""
    if output is not None:
        form = _form_of(output, form)
        check_apart([output], [file])
        check_free(output, force)
    cards = None
    if file is not None:
        cards = bf.CardSet.read(file, id_column=id_column, variant=variant, encoding=encoding)
        cards = sold_of(cards, sold)
    elif patterns or places != 1 or id_column is not None or sold is not None:
        raise bf.BingoError("--pattern, --places, --sold and --id-column need a FILE of cards")
    kind, seed = variant_of(cards.variant if cards else variant), checks.seed_or_new(seed)
    drawn = bf.draw(seed, game, variant=kind.name).tolist()
    data: dict[str, Any] = {"seed": seed, "game": game, "variant": kind.name, "calls": drawn}
    columns: dict[str, list[Any]] = {"call": [*range(1, kind.never)], "ball": drawn}
    shown = {"Call": [*map(str, columns["call"])], "Ball": [*map(kind.ball_name, drawn)]}
    if cards and cards.words:
        del shown["Ball"]
        for key, texts in (("clue", cards.clues), ("word", cards.words)):
            if texts:
                data[f"{key}s"] = columns[key] = [texts[ball - 1] for ball in drawn]
                shown[key.title()] = [*map(printable, columns[key])]
    if cards:
        prizes = _prizes(cards, drawn, patterns, places)
        data["winners"] = _as_data(prizes)
        columns["winners"] = shown["Winners"] = _answer_key(prizes, kind, places)
    heading = f"Calls for seed {seed}, game {game}: {_about(cards) if cards else kind.title}"
    table = Table.of_columns({**shown}, labels=len(shown))
    text = formatted(form, str(Report(heading, [table])), data, rows_in(columns))
    if output is None:
        if form is not Format.TABLE or not (sys.stdout and sys.stdout.isatty()):
            use_utf_8()  # A list that is redirected must read back as a log.
        return say(text)
    with replacing(output) as saved:
        saved.write(f"{text}\n".encode())
    return say(f"Wrote {counted(kind.balls, 'call')} to {printable(output)} (seed {seed})")


def _form_of(path: str, asked: Format) -> Format:
    """A .txt file takes any format."""
    named = {".txt": asked, ".csv": Format.CSV, ".json": Format.JSON}.get(extension_of(path))
    if named is None:
        raise Place(path).error("the name of a list of calls must end in .txt, .csv or .json")
    if asked not in (Format.TABLE, named):
        raise bf.BingoError(f"{path} is no name for --format {asked}")
    return named


def _answer_key(prizes: list[Prize], kind: Variant, places: int) -> list[str]:
    """For each call, who wins what on it."""
    key: list[list[str]] = [[] for _ in range(kind.balls)]
    for pattern, wins in prizes:
        for win, ids in _by_place(wins):
            place = f" (place {win['place']})" if places > 1 else ""
            key[win["call"] - 1].append(f"{pattern.title}{place}: {kind.noun} {ids}")
    return ["; ".join(parts) for parts in key]
