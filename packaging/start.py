"""Start Tallyman from a checkout, installing what it needs the first time.

    python3 packaging/start.py [ARGUMENTS]        open the app; ARGUMENTS go to `tallyman`
    python3 packaging/start.py test [ARGUMENTS]   run the tests; ARGUMENTS go to pytest

Standard library only, in syntax that an old Python can read far enough to be told that it is old.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
OLDEST_UV = (0, 8)
WINDOWS = os.name == "nt"

# What Qt's wheels load but don't carry, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
}
FONTS = Path("/usr/share/fonts")


class SetUpError(Exception):
    """Set-up can't go on. The message says what to do."""


def main(arguments: Sequence[str]) -> int:
    testing = list(arguments[:1]) == ["test"]
    try:
        check_python(sys.version_info[:2])
        # A command such as `odds` needs no Qt.
        if sys.platform == "linux" and (testing or not arguments):
            ensure_qt_libraries(window=not testing)
        ensure_environment(ROOT, dev=testing)
    except SetUpError as error:
        say(str(error))
        return 1
    python = str(program(ROOT / ".venv", "python"))
    if not testing:
        return hand_over([str(program(ROOT / ".venv", "tallyman")), *arguments])
    os.chdir(ROOT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    in_parallel = ["-n", "auto", "--maxprocesses", "8", "--dist", "worksteal"]
    return hand_over([python, "-m", "pytest", *in_parallel, *arguments[1:]])


def check_python(version: tuple[int, int]) -> None:
    if version < OLDEST_PYTHON:
        raise SetUpError(
            f"Tallyman needs Python 3.11 or later, and this is {version[0]}.{version[1]}. "
            "Install a newer Python and start this script with it."
        )


def ensure_environment(root: Path, dev: bool) -> None:
    """Make `.venv` match the lock file. A stamp lets later starts skip uv, and so the network."""
    environment = root / ".venv"
    wanted = fingerprint(root)
    stamps = [environment / "app.stamp"] + [environment / "dev.stamp"] * dev
    programs = ["python", "tallyman"] + ["pytest"] * dev
    if all(program(environment, name).exists() for name in programs) and all(
        stamp.exists() and stamp.read_text() == wanted for stamp in stamps
    ):
        return
    uv = find_uv(root)
    say("Installing Tallyman's packages. This needs the network once.")
    # --inexact, so that opening the app doesn't remove what the tests installed.
    command = [uv, "sync", "--frozen", "--inexact", "--python", sys.executable]
    variables = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(environment))
    variables.pop("VIRTUAL_ENV", None)
    if subprocess.call(command if dev else [*command, "--no-dev"], cwd=root, env=variables):
        raise SetUpError("The packages could not be installed. Check the network and start again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def fingerprint(root: Path) -> str:
    """The folder counts too: an environment holds its own path, and breaks when it is moved."""
    files = [(root / name).read_bytes() for name in ("uv.lock", "pyproject.toml")]
    return hashlib.sha256(b"\0".join([os.fsencode(root), *files])).hexdigest()


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if WINDOWS else environment / "bin" / name


def find_uv(root: Path) -> str:
    """The machine's uv if it is new enough, or else a copy of our own in `build/uv`."""
    home = root / "build" / "uv"
    found = _usable_uv(None) or _usable_uv(home)
    if found:
        return found
    say("Fetching uv, the installer that reads the lock file.")
    requirement = f"uv>={OLDEST_UV[0]}.{OLDEST_UV[1]}"
    # --target leaves the system's Python alone, so a managed one allows it.
    options = ["--quiet", "--disable-pip-version-check", "--upgrade", "--only-binary", ":all:"]
    command = [*_pip(root), "install", *options, "--target", str(home), requirement]
    subprocess.call(command, env=dict(os.environ, PIP_REQUIRE_VIRTUALENV="0", PIP_USER="0"))
    found = _usable_uv(home)
    if found:
        return found
    if (home / "uv").exists():
        raise SetUpError("uv was fetched, but does not run on this system.")
    raise SetUpError("uv could not be fetched. Check the network, or install uv yourself.")


def _usable_uv(home: Path | None) -> str | None:
    folders = os.pathsep.join(str(home / name) for name in ("bin", "Scripts")) if home else None
    uv = shutil.which("uv", path=folders)
    if not uv:
        return None
    try:
        printed = subprocess.run([uv, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return None
    version = tuple(int(part) for part in re.findall(r"\d+", printed)[:2])
    return uv if version >= OLDEST_UV else None


def _pip(root: Path) -> list[str]:
    """A command that runs pip. Debian's python3 comes with neither pip nor ensurepip."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    spare = root / "build" / "pip"
    if importlib.util.find_spec("ensurepip") and not subprocess.call(
        [sys.executable, "-m", "venv", "--clear", str(spare)]
    ):
        return [str(program(spare, "python")), "-m", "pip"]
    if not shutil.which("apt-get"):
        raise SetUpError("This Python has no pip. Install pip or uv, then start again.")
    install_packages(["python3-pip"], "Fetching uv needs pip")
    return [sys.executable, "-m", "pip"]


def ensure_qt_libraries(window: bool) -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb")
    needed = {**QT_LIBRARIES, **(X11_LIBRARIES if window and "xcb" in platform else {})}
    missing = [name for name in needed if not loads(name)]
    if not shutil.which("apt-get"):
        # Other systems name their packages differently, and may find libraries in other ways.
        if missing:
            say(f"If Qt fails to start, install the packages that provide: {' '.join(missing)}")
        return
    packages = [needed[name] for name in missing]
    if not any(FONTS.rglob("*.[ot]t[fc]")):
        packages.append("fonts-dejavu-core")
    if not packages:
        return
    try:
        install_packages(packages, "Qt needs system packages that are missing")
    except SetUpError as error:
        if not (os.environ.get("WAYLAND_DISPLAY") and QT_LIBRARIES.keys().isdisjoint(missing)):
            raise
        say(f"{error}\nTrying Wayland without them.")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_packages(packages: Sequence[str], reason: str) -> None:
    """Install with apt, asking first if there is a terminal, or raise with the command to run."""
    update = ["apt-get", "update"]
    install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    sudo = [] if is_root() else ["sudo"]
    by_hand = f"{shlex.join(sudo + update)} && {shlex.join(sudo + install)}"
    refusal = SetUpError(f"{reason}. Run this, then start again:\n\n    {by_hand}\n")
    if sudo and not shutil.which("sudo"):
        raise refusal
    say(f"{reason}: {' '.join(packages)}")
    if sys.stdin and sys.stdin.isatty():
        if not _agrees("Install now with apt-get? [Y/n] "):
            raise refusal
    elif sudo:
        # Nobody is there to type a password.
        sudo.append("-n")
    variables = dict(os.environ, DEBIAN_FRONTEND="noninteractive")
    # One dead source fails the update, yet the packages may well come from another.
    subprocess.call(sudo + update, env=variables)
    if subprocess.call(sudo + install, env=variables):
        raise refusal


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


def hand_over(command: list[str]) -> int:
    """Become `command`, so that signals reach it. Windows can only wait for it."""
    if not WINDOWS:
        os.execv(command[0], command)
    return subprocess.call(command)


def say(message: str) -> None:
    """On standard error, so that `--json` output stays clean."""
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
