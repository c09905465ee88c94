"""Judges a folder of files against its `expected.json`: python -m tests.importers.judge FOLDER"""

import json
import sys
from pathlib import Path

from dh_events.importers.files import ImportBatch

FOLDERS = sorted((Path(__file__).parent / "blind").iterdir())


def _value(sheet, field):
    if field == "features":
        return sorted(feature.name for feature in sheet.features or ())
    return dict(sheet.traits or ()) if field == "traits" else json.loads(json.dumps(getattr(sheet, field)))


def mistakes_in(file):
    reading = ImportBatch()
    reading.add_path(file)
    sheets = {(name, False): block.sheet for name, block in reading.blocks.items()}
    sheets |= {(name, True): character.pc.sheet for name, character in reading.characters.items()}
    mistakes = []
    for wanted in json.loads(file.with_name("expected.json").read_text(encoding="utf-8"))[file.name]:
        name = wanted.pop("name")
        sheet = sheets.pop((name.casefold(), wanted.pop("pc")), None)
        for field, value in wanted.items() if sheet else ():
            if _value(sheet, field) != (sorted(value) if field == "features" else value):
                mistakes.append(f"{name}'s {field} is {_value(sheet, field)}, and not {value}")
        mistakes += [] if sheet else [f"{name} is missing"]
    return mistakes + [f"{name} is not in the file" for name, _ in sheets]


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).iterdir()):
        if path.stem != "expected":
            print(path.name, mistakes_in(path) or "right")
