"""Starting the window."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from app import lean_imports  # noqa: F401
from app.collector import Collector
from app.main_window import MainWindow
from app.safety.faults import Faults, recorded
from app.safety.your_data import Job
from app.services import library as library_service
from app.services.library import library_is_current, library_path
from app.services.player import Preferences, open_player_file, prefer, preferences
from app.services.safety.spare_library import open_some_library
from app.theme import apply_theme
from app.waiting import Waiting
from db.library import Library
from db.player import DamagedFileError, PlayerFile
from models.base import InputError

_USUAL_SIZE = (1366, 768)
_WAYS_TO_DRAW = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run_window() -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _WAYS_TO_DRAW)):
        raise InputError("there is no display for the window; see tallyman --help for the commands")
    library_service.builds_apart = True
    # What has been imported stays for good, and is a third of what a collection would look at.
    gc.freeze()
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Tallyman")
    app.setDesktopFileName("tallyman")
    try:
        return keep_open(app)
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else recorded(error)
        # Started from an icon, there is no terminal to read it in.
        box = QMessageBox(QMessageBox.Icon.Critical, "Tallyman cannot start", cause)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
        raise InputError(cause) from None


def keep_open(app: QApplication) -> int:
    """Until the player closes it. After a restore, an import or a recovery it opens again."""
    faults = Faults()
    job: Job | None = None
    news: str | None = ""
    with faults.caught():
        while news is not None:
            try:
                with opened_window(app, job) as window:
                    faults.happened.connect(window.safety.report_fault)
                    if news:
                        window.safety.news.say(news)
                    status = app.exec()
            except DamagedFileError as error:
                from app.safety.recovery import recover

                apply_theme(app, Preferences().theme, Preferences().text_scale)
                job, news = None, recover(error)
                continue
            if (job := window.your_data.job) is None:
                return status
            news = ""
            window.deleteLater()
            app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return 1


@contextmanager
def opened_window(app: QApplication, job: Job | None = None) -> Iterator[MainWindow]:
    with ExitStack() as files:
        file = files.enter_context(open_player_file())
        # A progress bar stays up until the window shows, or the screen would be blank meanwhile.
        with ExitStack() as bars:
            news = _do(job, file, bars) if job else None
            chosen = preferences(file)
            apply_theme(app, chosen.theme, chosen.text_scale)
            if library_is_current(file):
                library = files.enter_context(Library(library_path()))
            else:
                bars.close()
                bar = _waiting("Getting the datasheets and rules ready", bars)
                library = bar.run(lambda progress: open_some_library(files, progress))
            window = _main_window(library, file)
            Collector(window)
            files.callback(window.your_data.shut_down)
            files.callback(window.close)
            if news:
                window.safety.news.say(*news)
            _show(window)
        yield window


def _do(job: Job, file: PlayerFile, bars: ExitStack) -> tuple[str, str]:
    """What to tell the player, and in which role."""
    try:
        return _waiting(job.title, bars).run(lambda _progress: job.run(file)), "good"
    except InputError as error:
        return str(error), "danger"
    except Exception as error:
        return recorded(error), "danger"


def _waiting(title: str, bars: ExitStack) -> Waiting:
    bar = Waiting(title)
    bars.callback(bar.close)
    return bar


def _main_window(library: Library, file: PlayerFile) -> MainWindow:
    """A battle that cannot be shown must not keep the player from all the rest."""
    try:
        return MainWindow(library, file)
    except InputError:
        raise
    except Exception as error:
        if preferences(file).battle is None:
            raise
        prefer(file, battle=None)
        window = MainWindow(library, file)
        window.safety.report_fault(f"The last battle could not be shown. {recorded(error)}")
        return window


def _show(window: MainWindow) -> None:
    if not window.restore_place():
        room = window.screen().availableSize()
        window.resize(*_USUAL_SIZE)
        if room.width() <= _USUAL_SIZE[0] or room.height() <= _USUAL_SIZE[1]:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
