import importlib
import linecache
import sys

import app.launch  # noqa: F401


def test_the_source_of_an_imported_module_is_not_kept(tmp_path, monkeypatch):
    source = tmp_path / "newcomer.py"
    source.write_text("ANSWER = 7\n")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.invalidate_caches()
    import newcomer

    del sys.modules["newcomer"]
    assert newcomer.ANSWER == 7
    assert str(source) not in linecache.cache
