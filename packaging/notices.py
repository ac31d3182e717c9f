"""Gathers the licences of everything that goes into the PyInstaller bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

# Their wheels hold no licence file, so `licences/` does.
_WRITTEN_OUT = {"pyside6_essentials", "shiboken6", "wh40kdc"}
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def write_notices(folder: Path, modules: Iterable[str], binaries: Iterable[str]) -> None:
    """`modules` are dotted names; `binaries` are the paths that shared libraries came from."""
    shutil.copytree(Path(__file__).with_name("licences"), folder, dirs_exist_ok=True)
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    versions = [f"Python {sys.version.split()[0]}"]
    for name in sorted(names | {"tallyman", "wh40kdc", "pyinstaller"}, key=str.lower):
        package = distribution(name)
        versions.append(f"{name} {package.version}")
        found = [file for file in package.files or () if "-info/" in file.as_posix()]
        found = [file for file in found if _LICENCE.search(file.as_posix())]
        if not found and name.lower().replace("-", "_") not in _WRITTEN_OUT:
            raise SystemExit(f"{name} is in the bundle, but its licence was not found")
        for file in found:
            inner = [part for part in file.parts[1:] if part != "licenses"]
            _copy(Path(str(file.locate())), folder.joinpath(name, *inner))
    (folder / "VERSIONS.txt").write_text("\n".join(versions) + "\n", encoding="utf-8")
    _copy(_python_licence(), folder / "python" / "LICENSE.txt")
    _copy(Path(__file__).parents[1] / "resources/fonts/LICENSE.txt", folder / "inter/LICENSE.txt")
    for package_name in _debian_packages(binaries):
        if (notice := Path("/usr/share/doc", package_name, "copyright")).exists():
            _copy(notice, folder / "system" / f"{package_name}.txt")


def _python_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(path for place in places for path in sorted(place.glob("LICENSE*.txt")))


def _debian_packages(binaries: Iterable[str]) -> set[str]:
    system = [Path(path) for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not system or not shutil.which("dpkg-query"):
        return set()
    # By name, since /lib and /usr/lib are one folder and dpkg knows a file by only one of them.
    patterns = [f"*/{path.resolve().name}" for path in system]
    listed = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    return {line.partition(":")[0] for line in listed.stdout.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
