"""Rewrite resources/wordings.json from the data that the rule packs were written from.

    python packaging/fingerprint_wordings.py DATA_SET...

It holds checksums and no wording; the last data set given wins. A rule that was reworded after that
one's date keeps the checksum, by which an import knows the old wording under a new stamp.
"""

import json
import sys
from pathlib import Path

from db.imports.files import gather
from db.imports.reader import read_files
from db.library.build import shipped_contents
from db.library.comparison import compare
from db.library.fingerprints import fingerprint
from db.library.sources import FINGERPRINTS


def main(paths: list[str]) -> None:
    contents = shipped_contents()
    found = {
        rule.key: fingerprint(record.wording)
        for path in paths
        for rule, record in compare(contents, read_files(gather(Path(path)))).pairs
        if record.wording
    }
    lines = (f"{json.dumps(key)}: {json.dumps(found[key])}" for key in sorted(found))
    FINGERPRINTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(found)} rules have a wording.")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
