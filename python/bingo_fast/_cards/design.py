"""Taking the core's search for a set with few ties to its end, step by step."""

from __future__ import annotations

from contextlib import closing

from .. import _checks, _core
from .._checks import Integer
from .._render.progress import Progress
from .pattern import Pattern


def designed(
    count: Integer, pattern: Pattern, seed: Integer | None, progress: bool | None
) -> _core.Cards:
    most = _core.Design.MOST_CARDS
    count = _checks.bounded(count, "count", 1, most, f"{most:,} designed cards")
    wanted = None if progress is None else _checks.flag(progress, "progress")
    design = _core.Design(pattern._core, count, _checks.seed_or_new(seed))
    with closing(Progress(design.revisions, wanted, "revisions")) as bar:
        bar.show(done := 0)
        while done < design.revisions:
            bar.show(done := design.step())
    return design.finish()
