import shlex

import pytest
from click.testing import CliRunner

from bingo_fast._cli import app
from support import DATA


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder; DATA stands for the test data."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        words = [word.replace("DATA", str(DATA)) for word in shlex.split(line)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
