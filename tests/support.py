"""What several test files share."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "bingo_fast"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or files")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork or Linux limits")


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )


def chi_squared_z(counts, expected=None, freedom=None, scale=1.0):
    """A chi-squared statistic as standard normal deviations (Wilson and Hilferty)."""
    counts = np.asarray(counts, float).ravel()
    expected = counts.mean() if expected is None else np.asarray(expected).ravel()
    freedom = freedom or len(counts) - 1
    statistic = scale * ((counts - expected) ** 2 / expected).sum()
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / variance**0.5
