"""The figures of the page of odds."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from nicegui import ui

from .widgets import box, html, problem
from .worker import TYPING, Worker

T = TypeVar("T")


class Figures:
    """Large figures over a chart, or in their place the reason that there are none."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.worker = Worker()
        self._problem = problem()
        self.labels, self._values = list[ui.label](), list[tuple[ui.label, ui.label]]()
        with box("figures") as self._all:
            with box("tiles").props("aria-live=polite"):
                for text in labels:
                    with box("tile"):
                        self.labels.append(ui.label(text).classes("quiet"))
                        self._values.append((ui.label().classes("big"), ui.label()))
            self._basis, self._chart = ui.label().classes("quiet"), html("chart")

    async def work_out(self, job: Callable[..., T], *args: Any) -> tuple[T, list[str]]:
        self._all.classes("stale")
        return await self.worker.run(job, *args, pause=TYPING)

    def show(self, figures: Sequence[str], basis: str, chart: str, fault: str = "") -> None:
        for (value, margin), figure in zip(self._values, figures, strict=True):
            value.text, *rest = re.split(r" (?=\+/-|\()", figure, maxsplit=1)
            margin.text = "".join(rest).replace("+/-", "\xb1")
        self._basis.text, self._chart.content, self._problem.text = basis, chart, fault
        self._all.classes(remove="stale")

    def refuse(self, reason: str) -> None:
        self.worker.stop()
        self.show(["\u2013"] * len(self._values), "", "", reason)
