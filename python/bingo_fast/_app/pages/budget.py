"""The page of the budget."""

from functools import partial

from nicegui import ui

import bingo_fast as bf

from .. import budget, limits, typed
from ..budget import Budget
from ..store import Store
from .form import Form
from .widgets import (
    FAULTS,
    box,
    button,
    confirmed,
    download,
    entry,
    heading,
    html,
    problem,
    telling_faults,
    upload_button,
    value_in,
)
from .worker import TYPING, Worker, first_answer

_WAITING = "The figures will follow when the marked field is mended."


class BudgetPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        await first_answer(cls(store)._update())

    def __init__(self, store: Store) -> None:
        self._store, self._saved, self._page = store, Budget.saved_in(store), ""
        self._budget = self._saved.model_copy(deep=True)
        heading("What will the night make?", 1)
        with box("line"):
            ui.label("Start from")
            for name in budget.EXAMPLES:
                button(f"A {name}", partial(self._start_from, Budget.example(name)))
            upload_button("Your file", limits.UPLOAD, self._upload)
        self._refusal = problem()
        with box("sides wide"):
            self._form = Form(self._edited)
            with box("panel stack results"):
                self._lay_out_results()
        self._strip = ui.label().classes("strip").props("aria-hidden=true")  # For a phone.
        self._form.show(self._budget)

    def _lay_out_results(self) -> None:
        self._player, self._filer = Worker(), Worker()
        self._problem = problem()
        self._opening = html("opening").props("aria-live=polite")
        with box("line"):
            self._target = entry("Target profit").classes("narrow")
            self._target.on("keydown.enter", self._solve).on_value_change(self._forget_the_page)
            self._buttons = [button("Solve", self._solve)]
        self._chart = html("chart")
        with box("line"):
            self._buttons += [
                button("Download the report", self._download_report, "unelevated"),
                button("Download the programme", self._download_programme),
            ]
        with ui.expansion("All the figures"):
            self._report = html()

    async def _start_from(self, other: Budget) -> None:
        is_an_example = any(self._budget == Budget.example(name) for name in budget.EXAMPLES)
        question = "Replace your budget? To keep it, download the programme first."
        if is_an_example or await confirmed(question, "Replace it", "Keep it"):
            self._budget = other.model_copy(deep=True)
            self._form.show(self._budget)
            await self._edited()

    async def _upload(self, name: str, content: bytes) -> None:
        try:
            tables, _ = await self._filer.run(budget.uploaded, name, content)
        except bf.BingoError as error:
            self._refusal.text = f"{error}. Mend the file, and upload it again."
            return
        await self._start_from(Budget(programme=tables, nights=self._budget.nights))

    async def _edited(self) -> None:
        with telling_faults():
            self._check_no_other_change()
            self._store.save(self._budget)
            self._saved = self._budget.model_copy(deep=True)
        await self._update()

    def _check_no_other_change(self) -> None:
        if (stored := self._store.load(Budget)) and stored != self._saved:
            self._budget, self._saved = stored, stored.model_copy(deep=True)
            self._form.show(stored)
            raise bf.BingoError("another window has changed the budget; this is it now")

    @property
    def _title(self) -> str:
        return str(self._budget.programme.get("name", "Budget"))

    def _forget_the_page(self) -> None:
        self._page = ""

    async def _update(self) -> None:
        """The figures come first, since the break-even takes longer."""
        self._forget_the_page()
        self._refusal.text = ""
        self._enable(False)
        self._opening.classes("stale")
        if self._form.fields.has_typing_mistakes():
            return self._refuse(_WAITING)
        self._problem.text = ""
        try:
            found, _ = await self._player.run(budget.outlook, self._budget, pause=TYPING)
        except FAULTS as error:
            return self._refuse(self._form.fields.mark(error))
        self._form.fields.mark(None)
        self._show(found)
        self._enable(True)
        return await self._solve()

    async def _solve(self) -> None:
        currency = self._budget.programme.get("currency")
        target = value_in(self._target, lambda text: typed.profit(text, currency) if text else None)
        if self._buttons[0].enabled:
            with telling_faults():
                asked = self._target.value
                found, _ = await self._player.run(budget.outlook, self._budget, True, target)
                self._show(found)
                self._page = found.page if self._target.value == asked else ""

    def _show(self, found: budget.Outlook, fault: str = "") -> None:
        self._problem.text, self._strip.text = fault, found.profit
        self._opening.content, self._chart.content = found.opening, found.chart
        self._report.content = found.report
        self._opening.classes(remove="stale")

    def _refuse(self, reason: str) -> None:
        self._player.stop()
        self._show(budget.Outlook("", "", "", "", ""), reason)

    def _enable(self, is_enabled: bool) -> None:
        for each in self._buttons:
            each.set_enabled(is_enabled)

    async def _download_report(self) -> None:
        if not self._page:
            await self._solve()
        if self._page and not self._target.error:
            download(self._page.encode(), f"{self._title} report", "html")

    async def _download_programme(self) -> None:
        with telling_faults():
            content, _ = await self._filer.run(budget.as_file, self._budget)
            download(content, self._title, "toml")
