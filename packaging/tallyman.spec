# The PyInstaller bundle: a folder, dist/tallyman, that needs no Python. See docs/installing.md.
# It is a folder and not one file so that it starts quickly and its Qt can be replaced.

import argparse
import shutil
import sys
from importlib.metadata import files, version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtGui import QImage

HERE = Path(SPECPATH)
ROOT = HERE.parent
SVG = ROOT / "resources" / "icons" / "tallyman.svg"
sys.path.insert(0, str(HERE))

from notices import write_notices

# Arguments after "--". A test build may need a hook that a release does not.
parser = argparse.ArgumentParser()
parser.add_argument("--runtime-hook", action="append", default=[])
options = parser.parse_args()

# readline and gdbm are under the GPL. The rest is dragged in by imports that never run.
UNWANTED = [
    "readline", "dbm", "_gdbm", "_dbm", "curses", "tkinter", "setuptools", "pkg_resources",
    "_distutils_hack", "packaging", "pytest", "mypy", "hypothesis", "jsonschema", "PySide6.QtNetwork",
    "pyqtgraph.opengl", "pyqtgraph.examples", "pyqtgraph.jupyter",
]
# Plugins that Tallyman has no use for. The GTK theme alone brings most of GTK.
UNWANTED_PLUGINS = ("qgtk3", "qvnc", "qpdf", "qtuiotouch", "virtualkeyboard", "eglfs", "linuxfb")


def icon():
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform, "png")
    path = Path(workpath) / f"tallyman.{suffix}"
    if not QImage(str(SVG)).save(str(path)):
        raise SystemExit(f"{SVG} could not be drawn as {path}")
    return str(path)


def unused_libraries(binaries):
    """The names of the unwanted plugins, and of the libraries that only they need."""
    sources = {Path(name).name: source for name, source, _kind in binaries}
    plugins = {name for name in sources if any(word in name.lower() for word in UNWANTED_PLUGINS)}
    needs = {name: {Path(each).name for each, _ in get_imports(sources[name])} for name in sources}

    def with_needs(names):
        more = names.union(*(needs.get(name, ()) for name in names))
        return names if more == names else with_needs(more)

    suspects = with_needs(plugins)
    return suspects - with_needs(sources.keys() - suspects)


resources = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in (ROOT / "resources").rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc")
]
# Packages that were compiled with mypyc import a module whose name no source spells.
compiled = [
    file.name.partition(".")[0]
    for package in ("tomli", "charset-normalizer")
    for file in files(package)
    if "__mypyc" in file.name and len(file.parts) == 1
]
analysis = Analysis(
    [str(HERE / "frozen.py")],
    pathex=[str(ROOT)],
    datas=[
        *resources,
        # The library finds this file through the package, which it never imports.
        *collect_data_files("wh40kdc", includes=["_bundle.json", "__init__.py"], include_py_files=True),
        *copy_metadata("tallyman"),
        *copy_metadata("wh40kdc"),
    ],
    hiddenimports=compiled,
    excludes=UNWANTED,
    runtime_hooks=options.runtime_hook,
)
dropped = unused_libraries(analysis.binaries)
# direct_url.json would tell where the checkout was.
dropped.add("direct_url.json")
analysis.binaries = [entry for entry in analysis.binaries if Path(entry[0]).name not in dropped]
analysis.datas = [entry for entry in analysis.datas if Path(entry[0]).name not in dropped]

notices = Path(workpath) / "licences"
shutil.rmtree(notices, ignore_errors=True)
modules = [entry[0] for entry in analysis.pure]
write_notices(notices, modules, [entry[1] for entry in analysis.binaries])

archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        icon=None if sys.platform == "linux" else icon(),
        console=console,
        upx=False,
    )


programs = [program("tallyman", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # There a program either prints to a console or opens without one, so it takes two.
    programs.append(program("Start Tallyman", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="tallyman", upx=False)

made = Path(DISTPATH) / "tallyman"
shutil.copytree(notices, made / "licences")
if sys.platform == "linux":
    for path in (HERE / "tallyman.desktop", SVG, icon()):
        shutil.copy(path, made)
elif sys.platform == "win32":
    shutil.make_archive(f"{made}-{version('tallyman')}-windows", "zip", DISTPATH, "tallyman")
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        [(f"licences/{path.relative_to(notices)}", str(path), "DATA") for path in notices.rglob("*") if path.is_file()],
        name="Tallyman.app",
        icon=icon(),
        version=version("tallyman"),
        info_plist={"NSHighResolutionCapable": True},
    )
