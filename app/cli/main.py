"""`tallyman`: the window, or one of the commands."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from app.cli import army, battle, blessings, board, check, library, odds, plan, search
from app.cli.output import complain
from models.base import InputError

# Each imports what it needs only when it runs, so that none slows the start of another.
_COMMANDS = (odds, plan, board, army, blessings, library, search, battle, check)
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A shortened flag would stop working on the day that another began like it.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are small: waking more threads costs more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        args = make_parser().parse_args(argv)
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A console that lacks a character must not cost the answer.
            sys.stdout.reconfigure(errors="replace")
        status: int = (_print_version() if args.version else args.run(args)) or 0
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        complain(str(error))
        return _BAD_INPUT
    except BrokenPipeError:
        # Whoever was reading has had enough.
        _drop_output()
        return 0
    except OSError as error:
        # Such as a full disk behind a redirection.
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
        _drop_output()
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tallyman",
        description="A Warhammer 40,000 battle tracker, rules reference and odds calculator. "
        "With no command, it opens the window.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    parser.set_defaults(run=_open_window)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in _COMMANDS:
        command.register(subparsers)
    return parser


def _drop_output() -> None:
    """Python would flush it again on exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _print_version() -> int:
    from importlib.metadata import version

    print(f"tallyman {version('tallyman')}")
    return 0


def _open_window(_args: argparse.Namespace) -> int | None:
    from app.launch import run_window

    return run_window()
