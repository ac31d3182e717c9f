"""Where the PyInstaller bundle starts."""

import multiprocessing
import os
import sys

from app.cli.main import main

multiprocessing.freeze_support()
if sys.platform == "linux":
    # The loader has read it by now. A browser opened from a link must not get our libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = before

sys.exit(main())
