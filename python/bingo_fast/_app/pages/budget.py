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
    Figures,
    Worker,
    box,
    button,
    confirmed,
    entry,
    first_answer,
    heading,
    html,
    telling_faults,
    upload_button,
    value_in,
)

_WAITING = "The figures will follow when the marked field is mended."


class BudgetPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        await first_answer(cls(store)._update())

    def __init__(self, store: Store) -> None:
        self._store, self._saved, self._page = store, store.load(Budget), ""
        self._budget = (self._saved or Budget.example("fundraiser")).model_copy(deep=True)
        heading("What will the night make?", 1)
        with box("line"):
            ui.label("Start from")
            for name in budget.EXAMPLES:
                button(f"A {name}", partial(self._start_from, Budget.example(name)))
            upload_button("Your file", limits.UPLOAD, self._upload)
        self._refusal = ui.label().classes("problem").props("role=alert")
        with box("sides wide"):
            self._form = Form(self._edited)
            with box("panel stack results"):
                self._figures = Figures(["Profit", "Chance of a loss", "Minutes in a night"])
                with box("line"):
                    self._target = entry("Target profit", 0).classes("narrow")
                    self._buttons = [button("Solve", self._solve)]
                self._solver, self._solutions = Worker(), html()
                with box("line"):
                    self._buttons += [
                        button("Download the report", self._download_report, "unelevated"),
                        button("Download the programme", self._download_programme),
                    ]
                with ui.expansion("All the figures"):
                    self._report = html()
        self._strip = ui.label().classes("strip").props("aria-hidden=true")  # For a phone.
        self._target.on("keydown.enter", self._solve).on_value_change(self._forget_solutions)
        self._form.show(self._budget)

    async def _start_from(self, other: Budget) -> None:
        is_an_example = any(self._budget == Budget.example(name) for name in budget.EXAMPLES)
        question = "Replace your budget? To keep it, download the programme first."
        if is_an_example or await confirmed(question, "Replace it", "Keep it"):
            self._budget = other.model_copy(deep=True)
            self._form.show(self._budget)
            await self._edited()

    async def _upload(self, name: str, content: bytes) -> None:
        try:
            tables, _ = await self._solver.run(budget.uploaded, name, content)
        except bf.BingoError as error:
            self._refusal.text = f"{error}. Mend the file, and upload it again."
            return
        await self._start_from(Budget(programme=tables, nights=self._budget.nights))

    async def _edited(self) -> None:
        with telling_faults():
            if (stored := self._store.load(Budget)) and stored != self._saved:
                self._budget, self._saved = stored, stored.model_copy(deep=True)
                self._form.show(stored)
                raise bf.BingoError("another window has changed the budget; this is it now")
            self._store.save(self._budget)
            self._saved = self._budget.model_copy(deep=True)
        await self._update()

    def _forget_solutions(self) -> None:
        self._solver.stop()
        self._solutions.content = ""

    async def _update(self) -> None:
        self._forget_solutions()
        self._offer("", "")
        self._refusal.text = self._strip.text = ""
        if self._form.has_typing_mistakes():
            return self._figures.refuse(_WAITING)
        try:
            found, _ = await self._figures.work_out(budget.outlook, self._budget)
        except FAULTS as error:
            return self._figures.refuse(self._form.mark(error))
        self._form.mark(None)
        self._offer(found.report, found.page)
        self._strip.text = f"Profit {found.figures[0]}".replace("+/-", "\xb1")
        return self._figures.show(found.figures, found.basis, found.chart)

    def _offer(self, report: str, page: str) -> None:
        self._report.content, self._page = report, page
        for each in self._buttons:
            each.set_enabled(bool(page))

    async def _solve(self) -> None:
        if self._page and (target := value_in(self._target, typed.profit)) is not None:
            with telling_faults():
                found, _ = await self._solver.run(budget.solutions, self._budget, target)
                self._solutions.content = found

    def _download_report(self) -> None:
        ui.download.content(self._page.encode(), "report.html")

    async def _download_programme(self) -> None:
        with telling_faults():
            content, _ = await self._solver.run(budget.as_file, self._budget)
            ui.download.content(content, "programme.toml")
