"""Importing this stops PySide from reading the source of every module that is imported after it.

PySide looks there for modules that might ask for its `__feature__` spellings, which none of ours
or our libraries' do. Python then keeps each text for good: 33 MB, with every tab open.
"""

import sys

import PySide6.QtCore  # noqa: F401

vars(sys.modules["shibokensupport.feature"])["_mod_uses_pyside"] = lambda _module: False
