"""Running an estimate: its arguments, and its trials until the precision is reached."""

from __future__ import annotations

from typing import Any

from .. import _core
from .._base import checks
from .._base.checks import Count, Integer
from .._base.variant import VariantName, agreed
from .._cards.card_set import CardSet, hall_of
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._results.estimate import Estimate, Question
from .driver import Collector, Driver
from .tasks import Job


def estimate(
    cards: CardSet | Count,
    *,
    pattern: Pattern | str = "line",
    variant: VariantName | None = None,
    precision: float = 0.01,
    seed: Integer | None = None,
    threads: Count | None = None,
    progress: bool | None = None,
) -> Estimate:
    """The odds of a game among any cards, with the chance of a win by each call to a precision.

    One seed gives one answer on any machine and threads, but a later release may use a better
    method. If the work is cut short, the exception's `partial` is the `Estimate` so far, with the
    precision that it has reached, or None. The other arguments are those of `simulate`.

    Args:
        cards: a `CardSet`, or a number of random cards (in strips, for 90-ball).
        precision: from 0.0005 to 0.1. Each entry of `cdf`, however small, and `mean_winners` have
            a 95% margin within this part of themselves, and `mean_calls` within a tenth of that.
            The margin of `tie_probability` may be wider.
    """
    hall, driver = hall_of(cards), Driver(threads, progress, None)
    kind = hall.variant if variant is None else agreed(variant, hall.variant, "the cards")
    question = Question(
        cards=hall.size,
        is_fixed=hall.variant is not None,
        pattern=as_pattern(pattern, kind),
        seed=checks.seed_or_new(seed),
        precision=checks.precision(precision),
    )
    shapes = shapes_of(question.pattern)
    try:
        estimator = _core.Estimator(hall.cards, shapes, question.precision, question.seed)
    except KeyboardInterrupt as interrupt:
        interrupt.partial = None  # type: ignore[attr-defined]
        raise
    job = Job(hall.cards, lambda *_: estimator, shapes, question.seed, keep=False, block=1)
    collector = _Trials(question, estimator)
    return driver.run(job, range(collector.lacking()), "trials", collector)


class _Trials(Collector[Estimate]):
    def __init__(self, question: Question, estimator: _core.Estimator) -> None:
        self.question, self.estimator, self.trials = question, estimator, _core.Trials()

    def add(self, places: slice, part: Any) -> None:
        self.trials.add(part)

    def lacking(self) -> int:
        return self.estimator.lacking(self.trials)

    def result(self) -> Estimate | None:
        if (figures := self.estimator.figures(self.trials)) is None:
            return None
        reached, cdf, means, winners_pmf = figures
        question = self.question._replace(precision=max(self.question.precision, reached))
        return Estimate(question, cdf, means, winners_pmf)
