"""Taking the core's search for a set with few ties to its end, step by step."""

from __future__ import annotations

from contextlib import closing

from .. import _core
from .._base import checks
from .._base.checks import Integer
from .._base.progress import Progress
from .pattern import Pattern, shapes_of


def designed(
    count: Integer, pattern: Pattern, seed: Integer | None, progress: bool | None
) -> _core.Cards:
    most = _core.Design.MOST_CARDS
    count = checks.bounded(count, "count", 1, most, f"{most:,} designed cards")
    wanted = None if progress is None else checks.flag(progress, "progress")
    design = _core.Design(shapes_of(pattern), count, checks.seed_or_new(seed))
    with closing(Progress(design.revisions, wanted, "revisions")) as bar:
        bar.show(done := 0)
        while done < design.revisions:
            bar.show(done := design.step())
    return design.finish()
