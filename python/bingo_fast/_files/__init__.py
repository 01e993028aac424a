"""Files. Reading goes in four steps: `decode`, `cells`, a layout, and validation.

The modules are imported when they are first needed, which keeps `import bingo_fast` light.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._checks import FilePath

if TYPE_CHECKING:
    from numpy.typing import NDArray


def read_calls(path: FilePath) -> NDArray[np.int16]:
    """The balls of a call log, in order. A column that counts the calls is passed over."""
    from .foreign.calls import read_log

    return np.array(read_log(path), np.int16)
