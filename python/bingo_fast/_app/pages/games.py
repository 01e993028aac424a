"""The editor of games and their prizes, for a budget and for a night."""

from functools import partial
from typing import Any

from nicegui import ui

import bingo_fast as bf

from ..._base.variant import variant_of
from ..._errors import Place
from ..tables import Tables, like, pack_names, packs_of, put, remove
from . import form_keys as keys
from .fields import Fields
from .patterns import PatternPicker
from .widgets import box, choice, heading

_FIRST_STEPS = {"players": "0", "calls": "50"}


class Games:
    """It lays out its fields when it is made. What only a budget needs is left out of a night."""

    def __init__(
        self, fields: Fields, *, is_budget: bool, played: int = 0, awarded: int | None = None
    ) -> None:
        """Of a night, so many games have been `played`, and are not shown.

        If the next has begun, it stays, and so do so many of its stages, for what was `awarded`.
        """
        self._fields, self._tables, self._is_budget = fields, fields.tables, is_budget
        self._pack_choices: list[tuple[Tables, ui.select]] = []
        games = self._tables["game"]
        for at, game in [*enumerate(games)][played:]:
            has_begun = at == played and awarded is not None
            with box("panel stack game"):
                self._lay_out_game(Place(game=at + 1), game, awarded or 0 if has_begun else 0)
                with box("line"):
                    fields.action("Add a prize", partial(self._add_stage, game))
                    if len(games) > played + 1 and not has_begun:
                        fields.action("Remove the game", partial(remove, games, game))
        fields.action("Add a game", self._add_game)
        self._lay_out_hot_ball()

    def show_pack_names(self) -> None:
        for table, element in self._pack_choices:
            element.set_options(pack_names(self._tables), value=packs_of(table, self._tables))

    def _add_game(self) -> None:
        self._tables["game"].append(game := like(self._tables["game"][-1]))
        game.pop("repeat", None)

    def _add_stage(self, game: Tables) -> None:
        is_again = any(it["pattern"] in ("full house", "blackout") for it in game["stages"])
        game["stages"].append(
            {"pattern": "full house"} | ({"next_winner": True} if is_again else {})
        )

    def _lay_out_hot_ball(self) -> None:
        fields, place = self._fields, Place(key="hot_ball")
        if "hot_ball" not in self._tables:
            fields.action("Add a hot ball", partial(put, self._tables, "hot_ball", {"amount": 50}))
            return
        hot_ball = self._tables["hot_ball"]
        with box("panel stack"):
            heading("Hot ball", 2)
            ui.label(
                "One ball is drawn before the night. The first win on it gets this too."
            ).classes("quiet")
            with box("fields"):
                fields.entries(place, hot_ball, keys.HOT_BALL)
                self._lay_out_growth(place, hot_ball, keys.GROWTH)
                self._lay_out_packs(Place(key="hot_ball.pack"), hot_ball, "Packs that feed it")
            fields.action("Remove the hot ball", partial(self._tables.pop, "hot_ball"))

    def _lay_out_growth(self, place: Place, jackpot: Tables, shown: list[keys.Key]) -> None:
        """A night has no later nights, but a share of its own sales may go in."""
        self._fields.entries(
            place, jackpot, *(it for it in shown if self._is_budget or it.name in jackpot)
        )
        if kept := [words for key, words in keys.KEPT.items() if key in jackpot]:
            ui.label(f"Also from your file: {'; '.join(kept)}.").classes("quiet whole")

    def _lay_out_packs(self, place: Place, table: Tables, label: str) -> None:
        if self._is_budget and len(names := pack_names(self._tables)) > 1:
            packs = choice(label, names, packs_of(table, self._tables), multiple=True)
            self._fields.choice(place, table, "pack", packs)
            self._pack_choices.append((table, packs))

    def _lay_out_game(self, place: Place, game: Tables, staying: int) -> None:
        fields, stages = self._fields, game["stages"]
        heading(f"Game {place.game}", 2)
        with box("fields"):
            repeat = [keys.REPEAT] if self._is_budget else []
            fields.entries(place, game, keys.GAME_NAME, *repeat, keys.PRE_CALLED)
            self._lay_out_packs(place, game, "Packs that play")
            order = choice("Prizes are played", keys.ORDER, game.get("together"))
            if "together" not in game:  # Where that is in doubt, the core asks for the choice.
                order.props["display-value"] = keys.ORDER[False]
            order.on_value_change(lambda: order.props(remove="display-value"))
            fields.choice(place, game, "together", order.classes("wide"))
            order.set_visibility(len(stages) > 1)
        for at, stage in enumerate(stages):
            with box("stack item"):
                may_go = len(stages) > 1 and at >= staying
                self._lay_out_stage(place._replace(stage=at + 1), stage, stages if may_go else None)

    def _lay_out_stage(self, place: Place, stage: Tables, among: list[Tables] | None) -> None:
        """It can be removed from `among` others."""
        fields = self._fields
        picker = PatternPicker(str(self._tables.get("variant", "75")), stage["pattern"])
        fields.choice(place, stage, "pattern", picker.select)
        with box("fields"):
            if not isinstance(stage.get("prize"), dict):
                fields.entries(place, stage, keys.PRIZE)
            fields.entries(place, stage, keys.GIFT)
            who = choice("Won by", keys.WHO, stage.get("next_winner")).classes("wide")
            fields.choice(place, stage, "next_winner", who)
            who.set_visibility("next_winner" in stage)
        if isinstance(stage.get("prize"), dict):
            Steps(fields, place._replace(key="prize"), stage["prize"])
        given = stage.get("jackpot", [])
        for jackpot in given if isinstance(given, list) else [given]:
            with box("fields"):
                fields.entries(place._replace(key="jackpot"), jackpot, *keys.JACKPOT)
                self._lay_out_growth(
                    place._replace(key="jackpot"), jackpot, keys.GROWTH + keys.LIFE
                )
        with box("line"):
            if given:
                fields.action("Remove the jackpot", partial(stage.pop, "jackpot"))
            else:
                fields.action("Add a jackpot", partial(self._add_jackpot, stage))
            if among:
                fields.action("Remove the prize", partial(remove, among, stage))
            self._lay_out_rarities(place, stage)

    def _add_jackpot(self, stage: Tables) -> None:
        balls = variant_of(self._tables.get("variant")).balls
        stage["jackpot"] = {"amount": 500, "within": min(50, 2 * balls // 3)}

    def _lay_out_rarities(self, place: Place, stage: Tables) -> None:
        prize = stage.get("prize")
        by = next(iter(prize)) if isinstance(prize, dict) else ""
        is_used = bool(by) or any(key.name in stage for key in keys.BOUNDS)
        with self._fields.more(place, "Steps and limits", is_open=is_used), box("fields"):
            steps = choice("The prize has", {by: by} | keys.STEPS, by)
            steps.on_value_change(lambda: self._fields.act(partial(_go_by, stage, steps.value)))
            self._fields.entries(place, stage, *keys.BOUNDS)


def _go_by(stage: Tables, by: str) -> None:
    """Its amount becomes the first step, or the other way round."""
    prize = stage.get("prize", 0)
    if isinstance(prize, dict):
        prize = next((it for steps in prize.values() for it in steps.values()), 0)
    stage["prize"] = {by: {_FIRST_STEPS[by]: prize}} if by else prize


class Steps:
    """A row for each step of a prize."""

    def __init__(self, fields: Fields, place: Place, prize: dict[str, Tables]) -> None:
        by, self._steps = next(iter(prize.items()))
        self._rows = [{"start": start, "prize": amount} for start, amount in self._steps.items()]
        for row in self._rows:
            with box("fields step"):
                for key in (keys.STEP_STARTS.get(by, keys.STEP_STARTS["calls"]), keys.STEP_PRIZE):
                    fields.entry(place, key, row[key.name], partial(self._put, row, key.name))
                if len(self._rows) > 1:
                    fields.action("Remove the step", partial(self._remove, row))
        fields.action("Add a step", self._add)

    def _put(self, row: Tables, key: str, value: Any) -> None:
        if key == "start" and any(it["start"] == str(value) for it in self._rows if it is not row):
            raise bf.BingoError("another step has this")
        row[key] = str(value) if key == "start" else value
        self._keep()

    def _remove(self, row: Tables) -> None:
        remove(self._rows, row)
        self._keep()

    def _add(self) -> None:
        last = max((int(it) for it in self._steps if it.isdecimal()), default=0)
        self._rows.append({"start": str(last + 5), "prize": 0})
        self._keep()

    def _keep(self) -> None:
        self._steps.clear()
        self._steps.update({row["start"]: row["prize"] for row in self._rows})
