"""What a night leaves behind: its record as a page, and its calls as files."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime

from .._base.spreadsheet import csv_cell
from .._base.text import counted
from .._report.parts import Facts, Notes, Part, Shapes
from .._report.parts import Table as Rows
from .._report.report import Report
from .night import Play
from .pictures import grid_of
from .store import now
from .table import Table, title_of

_CALLS_ACROSS = 3


def log(table: Table, game: int, *, as_first_printed: bool = False) -> bytes:
    """As CSV, which `verify` reads with a print that has the same words."""
    name_of = table.first_name_of if as_first_printed else table.name_of
    calls = enumerate(table.night.plays[game].balls, 1)
    rows = [[count, ball, name_of(ball)] for count, ball in calls]
    return _csv(["call", "ball", "word"] if table.words else ["call", "ball"], rows)


def order(table: Table) -> bytes:
    """Of this game and of those that are still to come, as CSV."""
    rows = []
    for game in range(table.game, len(table.programme.games)):
        called = table.play.balls if game == table.game else []
        balls = dict.fromkeys([*called, *table.night.order(game)])
        for count, ball in enumerate(balls, 1):
            rows.append([game + 1, count, ball, table.name_of(ball), table.clue_of(ball)])
    names = ["word"] * bool(table.words) + ["clue"] * bool(table.clues)
    return _csv(["game", "call", "ball", *names], rows)


def _csv(header: list[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Each row is cut to the header. With its mark, Excel reads it as UTF-8."""
    lines = (",".join(csv_cell(str(it)) for it in row[: len(header)]) for row in (header, *rows))
    text = "".join(f"{line}\n" for line in lines)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def page(table: Table) -> bytes:
    night = table.night
    noted = {note.game for note in night.notes}
    games = [at for at, play in enumerate(night.plays) if play.calls or at in noted]
    parts: list[Part | Report] = [Facts(_facts(table, games))]
    parts += [_game(table, at) for at in games]
    parts.append(Notes([_note(it.at, it.text) for it in night.notes if it.game > table.game]))
    return Report(f"{table.title}: the record of the night", parts).page().encode()


def _facts(table: Table, games: list[int]) -> list[tuple[str, str]]:
    night, programme = table.night, table.programme
    times = [call.at for play in night.plays for call in play.calls if call.at]
    facts = {
        "First call": _day_and_time(min(times)) if times else "",
        "Last call": _day_and_time(max(times)) if times else "",
        "Cards": f"{table.set.name}: {table.set.about}" if table.set else table.about_cards(),
        "Games played": str(sum(bool(play.calls) for play in night.plays)),
        "Words that were mended": ", ".join(
            f'"{it.was}" on {day(it.at)} (now "{table.name_of(it.ball)}")' for it in table.mends
        ),
        "Hot ball": table.name_of(night.hot_ball) if night.hot_ball else "",
        "Shares rounded up to": table.money(programme.round_up_to) if programme.round_up_to else "",
        "Least share": table.money(programme.minimum) if programme.minimum else "",
        "Paid in all": _total(table, games),
        "Record made": _day_and_time(now()),
    }
    return [(label, text) for label, text in facts.items() if text]


def _counts(table: Table, play: Play) -> str:
    """Those that its prizes went by."""
    counts = play if play.sold else table.night
    sales = {f"Sales of {it}" if it else "Sales": amount for it, amount in counts.sales.items()}
    players = f" Players: {counts.players:,}." if counts.players else ""
    return players + "".join(f" {name}: {table.money(amount)}." for name, amount in sales.items())


def _total(table: Table, games: list[int]) -> str:
    won = [prize for game in games for _, prize in table.prizes(game) if prize.winners]
    total = math.fsum((prize.share or 0) * len(prize.winners) for prize in won)
    if unknown := sum(prize.share is None for prize in won):
        return f"{table.money(total)}, and {counted(unknown, 'prize')} of no known amount"
    return table.money(total) if total else ""


def _game(table: Table, game: int) -> Report:
    play, page = table.night.plays[game], table.page_of(game)
    title = " \xb7 ".join(
        filter(None, (page.mark if page else f"Game {game + 1}", table.programme.games[game].name))
    )
    lead = f"{counted(len(play.calls), 'call')}{_source(play)}."
    if table.cards:
        lead += f" Cards: {table.about_sold(play.sold or table.night.sold)}."
    lead += _counts(table, play)
    rows, drawings = [], []
    for at, (name, prize) in enumerate(table.prizes(game)):
        worth = "not known" if prize.amount is None else table.worth(prize)
        if award := play.awards.get(at):
            ball = table.name_when(play.calls[award.call - 1])
            won = [", ".join(prize.winners), str(award.call), ball, _time(award.at)]
            if award.first_share:
                worth += f" (changed from {table.money(award.first_share)} after the award)"
            rows.append([name, *won, worth])
        else:
            rows.append([name, "not awarded", "", "", "", ""])
        if title_of(prize.pattern) == "drawn pattern":
            grids = [grid_of(table.kind, shape) for shape in prize.pattern.shapes[:12]]
            drawings.append(Shapes(name, grids))
    ball = "Word" if table.words else "Ball"
    header = ["Prize", f"Won by {table.kind.noun}", "Call", ball, "Time", "Paid"]
    notes = Notes([_note(it.at, it.text) for it in table.night.notes if it.game == game])
    calls = [_calls(table, play, ball)] if play.calls else []
    return Report(title, [Rows(header, rows, len(header)), *drawings, notes, *calls], lead)


def _source(play: Play) -> str:
    by_hand = sum(call.by_hand for call in play.calls)
    if 0 < by_hand < len(play.calls):
        return f", of which {by_hand} were entered by hand and the rest drawn by the app"
    return "" if not play.calls else ", entered by hand" if by_hand else ", drawn by the app"


def _calls(table: Table, play: Play, ball: str) -> Rows:
    """In several runs of columns, to save paper."""
    cells = [[str(at), table.name_when(it), _time(it.at)] for at, it in enumerate(play.calls, 1)]
    height = -(-len(cells) // _CALLS_ACROSS)
    rows = [[cell for call in cells[row::height] for cell in call] for row in range(height)]
    header = ["Call", ball, "Time"] * (len(rows[0]) // 3)
    return Rows(header, rows, len(header))


def _note(at: datetime, text: str) -> str:
    return f"{_time(at)}: {text}"


def _time(at: datetime | None) -> str:
    return f"{at:%H:%M:%S}" if at else ""


def _day_and_time(at: datetime) -> str:
    return f"{day(at)}, {at:%H:%M} (UTC{at:%z})"


def day(at: datetime) -> str:
    return f"{at.day} {at:%B %Y}"
