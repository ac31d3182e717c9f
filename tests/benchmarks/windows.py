"""The Windows build under Wine: its tests, its start script, its window and its bundle.

    xvfb-run -a -s "-screen 0 1400x800x24" python -m tests.benchmarks.windows [PART...]

It needs Debian's wine and wine64, micromamba, uv, xdotool and the network, and keeps what it
fetches in build/windows. It exits 1 on a fault. Wine is not Windows: it shows only so much.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.installs import ROOT, run, wait_for

WORK = ROOT / "build" / "windows"
PYTHON = WORK / "python" / "python.exe"
HOOK = Path(__file__).with_name("wine_hook.py")
# Paths, locks, replacing open files, backups, encodings and kills.
TESTS = (
    *("tests/db/player", "tests/db/imports", "tests/db/library/test_building.py"),
    *("tests/formats", "tests/kills", "tests/models", "tests/packaging", "tests/app/safety"),
    *(f"tests/app/services/test_{name}.py" for name in ("battle_files", "imports", "moving")),
)
JOURNEY = "tests/journeys/test_tournament_game.py"
# Where the real window has the button, in the fonts that Wine has.
REHEARSAL = """
import tests.benchmarks.wine_hook
from PySide6.QtWidgets import QApplication
from tests.player import Player
application, player = QApplication([]), Player()
start = player.find("Start battle")
centre = start.mapToGlobal(start.rect().center())
print(centre.x(), centre.y(), player.window.height())
player.quit()
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def wine_environment(**more):
    # Wine keeps back the variables that begin with QT_, unless they have this prefix.
    more = {"WINE" * name.startswith("QT_") + name: value for name, value in more.items()}
    return os.environ | {
        "WINEPREFIX": str(WORK / "prefix"),
        "WINEDEBUG": "-all",
        # numpy needs the C runtime that lies beside Python, not Wine's own.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
        "WINEPATH": ";".join(map(windows_path, (PYTHON.parent, PYTHON.parent / "Library" / "bin"))),
        **more,
    }


def wine(*command, cwd=ROOT, may_fail=False, **variables):
    """Its output, which is piped because Python under Wine cannot write to a file."""
    ran = subprocess.run(
        ["wine", *map(str, command)],
        cwd=cwd,
        env=wine_environment(**variables),
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert may_fail or ran.returncode == 0, f"{command}\n{ran.stdout[-6000:]}{ran.stderr[-2000:]}"
    return ran.stdout + ran.stderr * may_fail


def set_up():
    if not PYTHON.exists():
        create = "micromamba", "create", "-y", "--platform", "win-64", "-c", "conda-forge"
        run(*create, "-p", PYTHON.parent, "python=3.11", "pip")
    locked = run(
        "uv", "export", "--frozen", "--no-hashes", "--no-emit-project", "--group", "bundle"
    )
    # Later releases of Qt need a library that Windows has and Wine 8 lacks.
    pinned = re.sub(r"(?m)^(pyside6-essentials|shiboken6)==[\d.]+", r"\1==6.8.*", locked)
    (WORK / "requirements.txt").write_text(pinned, encoding="utf-8")
    install = ["uv", "pip", "install", "--target", PYTHON.parent / "Lib" / "site-packages"]
    install += ["--python-platform", "windows", "--python-version", "3.11"]
    run(*install, "--only-binary", ":all:", "-r", WORK / "requirements.txt")
    run(*install, "--no-deps", "--reinstall", ROOT)
    if not (WORK / "prefix").exists():
        wine("wineboot", "-i")
        wine("winecfg", "-v", "win10")


def pytest(*arguments, platform="offscreen"):
    command = "-m", "pytest", "-q", "-p", "no:cacheprovider", "--tb=short"
    patience = "-o", "faulthandler_timeout=400", "-o", "faulthandler_exit_on_timeout=true"
    printed = wine(PYTHON, *command, *patience, *arguments, QT_QPA_PLATFORM=platform)
    outcome = printed.strip().splitlines()[-1]
    assert " passed" in outcome, printed
    return outcome


def tests():
    return pytest(*TESTS)


def start_script():
    """It must start the program, or say in a line what stopped it."""
    with TemporaryDirectory() as folder:
        run("git", "clone", "--quiet", ROOT, folder)
        printed = wine(PYTHON, "packaging/start.py", "--version", cwd=folder, may_fail=True)
    assert "Traceback" not in printed, printed
    return printed.strip().splitlines()[-1]


def window():
    # Qt warns of each call about the screen's scale that Wine lacks.
    quiet = "-o", "qt_log_ignore=DpiAwareness|DpiScaling|monitor interface"
    return pytest("-p", "tests.benchmarks.wine_hook", *quiet, JOURNEY, platform="windows")


def bundle():
    """Built, zipped, unpacked elsewhere, and played through a battle by clicks and keys."""
    places = "--distpath", windows_path(WORK / "dist"), "--workpath", windows_path(WORK / "work")
    spec = "packaging/tallyman.spec", "--", "--runtime-hook", windows_path(HOOK)
    shutil.rmtree(WORK / "dist", ignore_errors=True)
    wine(PYTHON, "-m", "PyInstaller", "--noconfirm", *places, *spec, QT_QPA_PLATFORM="offscreen")
    (archive,) = (WORK / "dist").glob("*.zip")
    with TemporaryDirectory(prefix="Ünpacked here ") as name:
        folder, home = Path(name), {"TALLYMAN_HOME": windows_path(Path(name, "home"))}
        shutil.unpack_archive(archive, folder)
        # Windows has its own. Wine's lacks what numpy needs, and is overridden only from here.
        shutil.copy(PYTHON.with_name("ucrtbase.dll"), folder / "tallyman")
        # Python's own folder is off the path, so that the bundle must have all it needs.
        alone = home | {"WINEPATH": "", "QT_QPA_PLATFORM": "windows"}
        rehearsed = {"TALLYMAN_HOME": windows_path(folder / "rehearsal")}
        printed = wine(PYTHON, "-c", REHEARSAL, QT_QPA_PLATFORM="windows", **rehearsed)
        x, y, height = printed.split()[-3:]
        assert int(height) <= 768, f"the window is {height} pixels high"
        command = folder / "tallyman" / "tallyman.exe"

        def battles():
            return json.loads(wine(command, "battle", "list", "--json", cwd=folder, **alone))

        program = ["wine", folder / "tallyman" / "Start Tallyman.exe"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(program, cwd=folder, env=wine_environment(**alone), **pipes):
            try:
                shown = wait_for(main_window, "the window")
                time.sleep(5)
                run("xdotool", "windowfocus", shown, "mousemove", x, y, "click", "1")
                wait_for(battles, "a battle")
                # An attack and its casualty; every tab, since each loads its own code; the rest.
                attack = "space", "space", "Left", "Right", "1", "Return", "Escape"
                tabs = [f"ctrl+{number}" for number in (2, 3, 4, 5, 6, 7, 8, 1)]
                press(*attack, *tabs, pause=2)
                press(*["t"] * 9, *["space"] * 5, pause=0.7)
                (battle,) = battles()
                steps = json.loads(wine(command, "battle", "export", battle["id"], **alone))
            finally:
                subprocess.run(["wineserver", "-k"], env=wine_environment())
        assert not (folder / "home" / "errors.log").exists()
        assert battle["over"], battle
        assert "Casualties" in [step["action"] for step in steps["battle"]["steps"]]
        assert json.loads(wine(command, "check", "--json", **alone))["library"]["status"] == "sound"
    return f"{archive.name}, {archive.stat().st_size / 1e6:.0f} MB, played to the end"


def press(*keys, pause):
    """xdotool's own delay holds a key down, so that it repeats."""
    for key in keys:
        run("xdotool", "key", key)
        time.sleep(pause)


def main_window():
    """Not the progress bar, which is narrow."""
    search = ["xdotool", "search", "--onlyvisible", "--name", "Tallyman"]
    for found in subprocess.run(search, capture_output=True, text=True).stdout.split():
        size = subprocess.run(
            ["xdotool", "getwindowgeometry", found], capture_output=True, text=True
        )
        if re.search(r"Geometry: 1\d{3}x", size.stdout):
            return found
    return None


def main(names):
    parts = {each.__name__: each for each in (tests, start_script, window, bundle)}
    WORK.mkdir(parents=True, exist_ok=True)
    set_up()
    faults = 0
    for name in names or parts:
        try:
            print(f"{name}: {parts[name]()}", flush=True)
        except AssertionError as fault:
            faults += 1
            print(f"{name}: FAULT {fault}", flush=True)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
