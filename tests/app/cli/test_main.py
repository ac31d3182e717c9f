import argparse
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from app import launch
from app.cli.main import main, make_parser

MANUAL = Path(__file__).parents[3] / "docs" / "command-line.md"


def surface(parser):
    """Each command, and each of its flags."""
    if parser.get_default("run"):
        yield parser.prog, ""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from surface(command)
        elif action.dest != "help":
            yield from ((parser.prog, flag) for flag in action.option_strings)


def test_the_manual_lists_every_command_and_flag_and_no_other():
    synopsis = MANUAL.read_text(encoding="utf-8").split("```")[1].strip().splitlines()
    promised = {
        (re.match(r"[a-z ]+", line)[0].strip(), flag)
        for line in synopsis
        for flag in ("", *re.findall(r"-[-a-z]+", line))
    }
    assert set(surface(make_parser())) == promised


def test_a_flag_cannot_be_shortened(capsys):
    assert main(["army", "import", "list.txt", "--dry"]) == 2
    assert "--dry" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line():
    script = "from app.cli.main import main; raise SystemExit(main(['--version']))"
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([sys.executable, "-c", script], stdout=full, stderr=subprocess.PIPE)
    (line,) = ran.stderr.splitlines()
    assert (ran.returncode, line.startswith(b"tallyman: cannot go on: ")) == (2, True)


def test_it_gives_its_version(capsys):
    assert (main(["--version"]), capsys.readouterr().out) == (
        0,
        f"tallyman {version('tallyman')}\n",
    )


def test_no_command_opens_the_window(monkeypatch):
    monkeypatch.setattr(launch, "run_window", lambda: 7)
    assert main([]) == 7


def test_an_unknown_command_is_refused_in_one_line(capsys):
    assert main(["odd"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "'odd'" in line
    assert "odds" in line
