"""What Wine needs and Windows does not. It runs first in the test build, and never in a release."""

from PySide6.QtGui import QGuiApplication

# Wine 8 lacks the interface through which Qt asks for the desktop's colours.
QGuiApplication.setDesktopSettingsAware(False)
