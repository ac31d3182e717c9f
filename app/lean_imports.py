"""Importing this makes the imports that follow it cheaper.

PySide reads the source of each, for modules that might ask for its `__feature__` spellings, which
none of ours or our libraries' do. Python then keeps each text for good: 33 MB, with every tab open.
"""

import sys

from app.collector import collect_seldom

vars(sys.modules["shibokensupport.feature"])["_mod_uses_pyside"] = lambda _module: False
collect_seldom()
