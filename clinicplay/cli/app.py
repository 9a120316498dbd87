"""The `clinicplay` command. Each module in `commands` holds the function of its own name."""

import pkgutil
import sys
import warnings
from importlib import import_module

import typer

from clinicplay.cli import commands
from clinicplay.cli.shared import plain, write_any_text
from clinicplay.core.errors import BadInput
from clinicplay.core.words import capitalised

BAD_INPUT = 2


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Learn, teach and analyse Clinic, The Sabbath Days and Eye Spy.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.command()(getattr(import_module(f"{commands.__name__}.{module.name}"), module.name))
    return app


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {plain(str(message))}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    write_any_text()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            build_app()(arguments, prog_name="clinicplay")
    except BadInput as error:
        print(capitalised(f"error: {plain(str(error))}"), file=sys.stderr)
        sys.exit(BAD_INPUT)
