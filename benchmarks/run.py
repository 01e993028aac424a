"""Prints every figure of docs/performance.md and the plan's costs, or the sections named.

pip install ".[bench]" && python benchmarks/run.py [SECTION ...]
"""

import os
import platform
import re
import sys
from pathlib import Path

import numba
import numpy as np

import costs
import design
import draws
import estimates
import exact
import files
import library
import one_card
import own_statistics
import pays
import printing
import released
import seasons
import simulation
import survey

SECTIONS = {
    section.__name__: section
    for section in (
        *(simulation.yardstick, simulation.kernel, simulation.patterns, simulation.variants),
        *(simulation.any_grid, draws.draws, own_statistics.statistics, released.released),
        *(simulation.programmes, simulation.threads, simulation.cluster, exact.odds),
        *(
            estimates.estimates,
            estimates.hard_estimates,
            one_card.one_card,
            library.python,
            library.numpy,
        ),
        *(files.files, library.footprint),
        *(seasons.seasons, pays.pays, design.designed, printing.sheets, costs.costs),
        survey.survey,
    )
}


def cpu() -> str:
    info = Path("/proc/cpuinfo")
    name = info.exists() and re.search(r"model name\s*: (.*)", info.read_text("utf-8"))
    return name[1] if name else platform.processor()


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    versions = f"Python {platform.python_version()}, NumPy {np.__version__}"
    print(f"{cpu()}, {os.cpu_count()} cores; {versions}, Numba {numba.__version__}")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()


if __name__ == "__main__":
    main()
