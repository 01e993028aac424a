"""A report, and the base of all that have one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn

from .._base.checks import FilePath
from .._base.disk import extension_of, name_of, replacing
from .._base.text import printable
from .._errors import Place
from . import text
from .parts import Chart, Notes, Part


class Report:
    """What `report()` gives. Print it, show it in a notebook, or write it as a page."""

    def __init__(self, title: str, parts: Iterable[Part | Report], lead: str = "") -> None:
        """The `lead` is a sentence under the title."""
        self._title, self._lead, self._parts = title, lead, tuple(parts)

    @property
    def notes(self) -> list[str]:
        """The sentences that follow its figures, such as a caution."""
        return [each for part in self._parts if isinstance(part, Notes) for each in part.sentences]

    def __str__(self) -> str:
        head = "\n".join(printable(line) for line in (self._title, self._lead) if line)
        parts = (str(p) if isinstance(p, Report) else text.render(p) for p in self._parts)
        return "\n\n".join(filter(None, (head, *parts)))

    def __repr__(self) -> str:
        return f"<Report. {printable(self._title)}>"

    def _repr_html_(self) -> str:
        from . import html  # Like the charts that it draws, it is not needed for text.

        parts = (p._repr_html_() if isinstance(p, Report) else html.render(p) for p in self._parts)
        return html.section(self._title, self._lead, parts)

    def page(self) -> str:
        """A whole HTML page. It needs no other file, and any chart is drawn in it."""
        from . import html

        return html.page(self._title, self._repr_html_())

    def write(self, path: FilePath) -> None:
        """Write the `page` to a .html file."""
        check_page_name(path)
        with replacing(path) as file:
            file.write(self.page().encode())

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Report cannot be pickled; pickle its result, or write its page")


class Reported:
    """Its text and its view in a notebook both come from its `report`."""

    __slots__ = ()

    def report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        return str(self.report())

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()


def with_parts(report: Report, parts: Iterable[Part]) -> Report:
    """The same with more parts, which follow the first."""
    return Report(report._title, [*report._parts[:1], *parts, *report._parts[1:]], report._lead)


def chart_in(report: Report) -> Report:
    """Its chart alone."""
    return Report("", [part for part in report._parts if isinstance(part, Chart)])


def first_part(report: Report) -> Report:
    return Report("", report._parts[:1])


def check_page_name(path: FilePath) -> None:
    if extension_of(name := name_of(path)) not in (".html", ".htm"):
        raise Place(name).error("the name of a report must end in .html")
