"""Rewrite resources/wordings.json from the data that the rule packs were written from.

    python packaging/fingerprint_wordings.py DATA_SET...

It holds checksums and no wording. A later import that differs flags the rule as reworded.
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from app.services.data.imports import import_data
from app.services.library import open_library
from db.library.imported.fingerprints import fingerprint
from db.library.sources import FINGERPRINTS


def main(paths: list[str]) -> None:
    with TemporaryDirectory() as home:
        os.environ["TALLYMAN_HOME"] = home
        with open_library() as shipped:
            keys = sorted(rule.key for rule in shipped.pack_rules())
        for path in paths:
            import_data(Path(path))
        with open_library() as library:
            found = {key: fingerprint(text) for key in keys for text in library.wording(key)}
    lines = (f"{json.dumps(key)}: {json.dumps(mark)}" for key, mark in found.items())
    FINGERPRINTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(found)} of {len(keys)} rules have a wording.")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
