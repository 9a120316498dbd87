"""Run a `clinicplay` command in this process."""

from typing import NamedTuple

import pytest

from clinicplay.cli.app import main


class Result(NamedTuple):
    status: int
    out: str
    error: str


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return Result(stop.value.code, *capsys.readouterr())


def printed(capsys, *arguments):
    """The output of a command that must succeed."""
    result = run(capsys, *arguments)
    assert result.status == 0, result.error
    return result.out
