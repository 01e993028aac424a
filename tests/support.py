"""What several test files share."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "bingo_fast"]


def posix_only(need):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows has no {need}")


def linux_only(need):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"only Linux has {need}")


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )


def is_stopped_by_ctrl_c(call, before=""):
    """Whether the call, in a process of its own, lets another thread run and then ends."""
    code = f"""
import sys, numpy as np, bingo_fast as bf
sys.path.append({str(ROOT / "tests")!r})
import ctrl_c
{before}
ctrl_c.press_soon()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""
    return python(code).stdout == "interrupted\n"


def chi_squared_z(counts, expected=None, freedom=None, scale=1.0):
    """A chi-squared statistic as standard normal deviations (Wilson and Hilferty)."""
    counts = np.asarray(counts, float).ravel()
    expected = counts.mean() if expected is None else np.asarray(expected).ravel()
    freedom = freedom or len(counts) - 1
    statistic = scale * ((counts - expected) ** 2 / expected).sum()
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / variance**0.5
