"""Playing and showing seasons, which `season` does, and `price` for a night with players."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import Any

import bingo_fast as bf

from .._base import checks
from .._base.text import listed, printable
from .._errors import Place
from .._report.parts import Notes, Part
from .._report.report import with_parts
from .._report.solutions import Solver, Target, target_parts
from .options import Format, counts
from .output import formatted
from .running import check_outputs, check_page, save_page, save_plot, work_out
from .tables import tables_text


@dataclass
class Budget:
    """The options of such a command."""

    files: Sequence[str]
    nights: int
    seasons: int
    seed: int
    threads: int | None
    key: str
    """The argument of `Programme.season` that is varied."""
    values: Sequence[Any]
    """None keeps the file's."""
    target: float | None
    table: str | None
    form: Format
    page: str | None
    pack: str | None = None
    """The one whose price is varied or sought."""

    def run(self, scheduler: str | None, plot: str | None, force: bool) -> None:
        check_outputs(plot, force, self.table, bf.Season.TABLES)
        check_page(self.page, force)
        programmes = [self._read(file) for file in self.files]
        jobs = [partial(self._play, it, value) for it in programmes for value in self.values]
        played = work_out(jobs, scheduler, self.form, self._written, self._how_far)
        save_page(self._report, self.page)
        save_plot(played, plot)

    def _read(self, file: str) -> bf.Programme:
        programme = bf.Programme.read(file)
        if programme.players is None and (self.key != "players" or self.values == [None]):
            where = "write players = 100 at the top of the file, or give --players 100"
            cards = (
                "; or, for so many cards, give --cards N or --set FILE" if self.nights == 1 else ""
            )
            raise Place(file).error(
                "a season needs players", option="players", advice=where + cards
            )
        names = [pack.name for pack in programme.packs]
        if self.pack is not None and self.pack.lower() not in map(str.lower, names):
            cause = f"no pack is named {self.pack[:40]!r}; it has {listed(names) or 'none'}"
            raise Place(file).error(cause)
        return programme

    def _play(self, programme: bf.Programme, value: Any, executor: Executor | None) -> bf.Season:
        return programme.season(
            self.nights,
            seasons=self.seasons,
            seed=self.seed,
            threads=self.threads,
            executor=executor,
            pack=self.pack if self.key == "price" else None,
            **{self.key: value},
        )

    def _how_far(self, played: Sequence[bf.Season]) -> str:
        total, unit = self.seasons * len(self.files) * len(self.values), "seasons"
        done = sum(season.seasons for season in played)
        return f"played {done:,} of {total:,} {unit if self.nights > 1 else 'nights'}"

    def _written(self, played: Sequence[bf.Season], is_whole: bool) -> str:
        """A solution plays more seasons, so it is found only if it is shown."""
        data, parts = [season.to_dict() for season in played], list[Part]()
        if self.key == "price":  # That of the pack which is varied.
            data = [it | {"price": price} for it, price in zip(data, cycle(self.values))]
        if len(self.files) > 1:
            files = [file for file in self.files for _ in self.values][: len(played)]
            numbered = (f"{at} is {printable(file)}" for at, file in enumerate(files, 1))
            parts.append(Notes([f"{'; '.join(numbered)}."]))
        is_shown = self.page is not None or (self.form is Format.TABLE and self.table is None)
        if is_whole and is_shown:
            parts.append(Notes(self._break_evens(played)))
        if is_whole and self.target is not None and (is_shown or self.table is None):
            targets = [Target(Solver(it, self.pack, self.threads), self.target) for it in played]
            parts += target_parts(targets, self._names(played))
            data = [it | target.to_dict() for it, target in zip(data, targets, strict=True)]
        self._report = with_parts(played[0].report(*played[1:]), parts)
        if self.table is not None:
            return tables_text(played, self.table, self.form, self._varied(len(played)))
        return formatted(self.form, str(self._report), data, map(_row, data))

    def _names(self, played: Sequence[bf.Season]) -> list[str]:
        """What tells them apart in the report."""
        if len(self.files) == 1 < len(self.values):
            form = "{:,} players" if self.key == "players" else "a price of {:,.2f}"
            return [*map(form.format, self.values)]
        return [f"{at}. {it.programme.name or 'Programme'}" for at, it in enumerate(played, 1)]

    def _break_evens(self, played: Sequence[bf.Season]) -> list[str]:
        """One for each file, from the last of its values."""
        size, unknown = len(self.values), self.key if len(self.values) > 1 else "players"
        lasts = [
            max(played[at : at + size], key=lambda it: it.mean_takings)
            for at in range(0, len(played), size)
        ]
        return [
            self._solver(season).break_even(unknown, file if len(lasts) > 1 else "")
            for file, season in zip(self.files, lasts, strict=True)
            if season.mean_takings
        ]

    def _solver(self, season: bf.Season) -> Solver:
        """For the pack that --price varies, which is the first unless --pack names another."""
        first = next((pack.name for pack in season.programme.packs), None)
        return Solver(season, self.pack or first, self.threads)

    def _varied(self, count: int) -> dict[str, Sequence[Any]]:
        pairs = [(file, value) for file in self.files for value in self.values][:count]
        varied: dict[str, Sequence[Any]] = {}
        if len(self.files) > 1:
            varied["file"] = [file for file, _ in pairs]
        if len(self.values) > 1:
            varied[self.key] = [value for _, value in pairs]
        return varied


def crowds_in(players: str | None, encoding: str | None) -> list[Any]:
    """The values of `--players`: each number, or the one list of a file's past nights."""
    if players is None:
        return [None]
    if os.path.isfile(players) or re.search(r"[/\\]|\.[A-Za-z]{2,5}$", players):
        return [bf.read_players(players, encoding=encoding)]
    return [checks.player_count(count, "players") for count in counts(players, "--players")]


def _row(data: dict[str, Any]) -> dict[str, Any]:
    """The single figures of a season."""
    if isinstance(data["players"], dict):
        data = data | {"players": "{least} to {most}".format_map(data["players"])}
    data = data | {f"solved_{key}": value for key, value in data.get("solutions", {}).items()}
    return {name: value for name, value in data.items() if not isinstance(value, dict)}
