"""What every plot shares."""

import pytest
from matplotlib.figure import Figure

import bingo_fast as bf

NIGHT = bf.Programme([[bf.Stage("line", 50)]], price=2, minimum=20, players=30)


@pytest.mark.parametrize("layout", ["constrained", None])
@pytest.mark.parametrize(
    "result_of",
    [
        bf.odds,
        lambda size: bf.simulate(size, 1000, seed=1),
        lambda size: NIGHT.simulate(size, 1000, seed=1),
        lambda size: NIGHT.season(9, players=size, seasons=30, seed=1),
    ],
)
def test_the_legend_of_a_small_figure_is_above_the_curves(result_of, layout):
    figure = Figure(figsize=(3.5, 2.5), layout=layout)
    ax = figure.add_subplot()
    for size in (30, 10, 90):
        result_of(size).plot(ax)
    figure.draw_without_rendering()
    lowest, highest = ax.dataLim.transformed(ax.transData).intervaly
    assert ax.bbox.y0 - 0.01 < lowest < highest < ax.get_legend().get_window_extent().y0
