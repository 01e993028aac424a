"""What Click prints for us."""

import pytest

from bingo_fast._cli import app


@pytest.mark.parametrize("name", app.commands)
def test_every_command_has_help(run, name):
    assert f" {name} [OPTIONS]" in run(f"{name} --help").stdout


def test_arguments_and_options_have_help(run):
    text = " ".join(run("deal -h").stdout.split())
    assert "Such as 500 or 1M." in text
    assert "--seed S Makes the result repeatable." in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds", "give either --cards N or --set FILE"),
        ("deal", "Missing argument 'COUNT'"),
        ("patterns --format xml", "'xml' is not one of"),
        ("", "Usage:"),
    ],
)
def test_a_wrong_command_line_says_what_is_wrong(run, line, cause):
    assert cause in run(line, 2).stderr
