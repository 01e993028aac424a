import os

import pytest

from bingo_fast import _core

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(params=_core.cpu_levels())
def cpu_level(request):
    _core.use_cpu_level(request.param)
    yield request.param
    _core.use_cpu_level(_core.cpu_levels()[0])


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a new file, and returns its path."""

    def write(content, name="file.txt", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
