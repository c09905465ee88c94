import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from dh_events import Campaign, limits
from dh_events.importers.files import ImportBatch
from dh_projections import state
from tests.support import dhlog

FILES = Path(__file__).parent / "files"
WARDENS = [
    path.name
    for path in sorted(FILES.iterdir())
    if path.stem not in ("kin", "library", "party", "foundry-1", "foundry-2")
]


def read(data):
    reading = ImportBatch()
    reading.add("file", data.encode() if isinstance(data, str) else data)
    return reading


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


def bring(table, *files, **options):
    return json.loads(dhlog("import", *files, "--json", log=table.path, **options).stdout)


@pytest.mark.parametrize("name", WARDENS)
def test_every_format_gives_the_same_adversary(name):
    reading = read(text_of(name))
    block = reading.blocks["sluice warden"]
    sheet = block.sheet

    assert (block.name, block.kind, sheet.tier, sheet.type, reading.warnings) == ("Sluice Warden", "foe", 1, "solo", [])
    assert (sheet.difficulty, sheet.thresholds, sheet.hp, sheet.stress) == (13, (7, 13), 5, 2)
    assert (sheet.attack, sheet.weapon, sheet.range, sheet.damage, sheet.damage_types) == (
        "+2",
        "Chain",
        "very close",
        "1d10+2",
        ("phy",),
    )
    assert (sheet.relentless, sheet.momentum, sheet.experiences) == (2, True, (("Old Locks", 3),))
    assert [(one.kind, one.stress, one.fear) for one in sheet.features] == [
        ("passive", 0, 0),
        ("action", 1, 0),
        ("reaction", 0, 0),
    ]


def test_what_is_imported_works_without_its_file(table, tmp_path):
    source = shutil.copy(FILES / "srd.json", tmp_path)
    assert bring(table, source)["imported"] == 4
    Path(source).unlink()

    table.play("foe add eel x3", "damage eel1 4", "foe add midge", "spotlight midge", "use midge smother force")
    table.play("environment add flooded", "foe add sluice", "gain 5 fear", "attack sluice isra d20 10 exp old")

    assert [foe.defeated for name, foe in table.state.foes.items() if "Eel" in name] == [True, True, False]
    assert "15, hit" in table.says
    assert "(Momentum)" in table.says


def test_an_import_is_one_record_that_can_be_undone(table):
    assert bring(table, FILES / "srd.json", FILES / "party.csv")["number"] == 5

    table.play("undo")

    assert list(table.state.pcs) == ["Isra", "Odo"]
    assert json.loads(dhlog("bestiary", "--json", log=table.path).stdout)[0]["name"] == "Warden"


def test_importing_again_updates_the_block_and_leaves_foes_in_play_alone(table):
    bring(table, FILES / "srd.md")
    table.play("foe add sluice")

    bring(table, "-", input=text_of("pasted.txt").replace("HP: 5", "HP: 9"))
    table.play("foe add sluice")

    assert [foe.hp_max for foe in table.state.foes.values()] == [5, 5, 9]


def test_an_exported_script_rebuilds_an_import(table, tmp_path):
    bring(table, FILES)
    table.play("foe add sluice")

    dhlog("run", "-", input=dhlog("export", log=table.path).stdout, log=tmp_path / "rebuilt.dhlog")

    assert state(Campaign.open(tmp_path / "rebuilt.dhlog")) == table.state


def test_a_preview_writes_nothing(table):
    assert "Difficulty 13" in dhlog("import", FILES / "srd.md", "--preview", log=table.path).stdout
    assert table.campaign.number == 4


def test_the_bestiary_searches_by_name_tier_and_type(table):
    bring(table, FILES / "srd.json")

    def names(*words):
        return [block["name"] for block in json.loads(dhlog("bestiary", *words, "--json", log=table.path).stdout)]

    assert (names("eel"), names("--tier", 2), names("--type", "Traversal")) == (
        ["Weir Eel"],
        ["Midge Cloud"],
        ["Flooded Stair"],
    )
    assert "Smother (action · 2 Fear)" in dhlog("bestiary", "midge", log=table.path).stdout


def test_characters_have_their_derived_numbers(empty):
    shown = dhlog(
        "import", FILES / "foundry-1.json", FILES / "foundry-2.json", FILES / "party.csv", log=empty.path
    ).stdout

    numbers = {
        name: (pc.evasion, pc.hp_max, pc.stress_max, pc.thresholds, pc.armor_score)
        for name, pc in empty.state.pcs.items()
    }
    assert numbers == {
        "Wren": (12, 6, 6, (8, 15), 3), "Tam": (9, 7, 6, (10, 18), 4),
        "Isra": (12, 6, 6, (7, 14), 3), "Bríd": (11, 5, 7, (8, 15), 0),
    }  # fmt: skip
    wren = empty.pc("Wren")
    assert (wren.proficiency, wren.hope, wren.hp_marked, wren.armor_marked, wren.gold) == (2, 4, 2, 1, 12)
    assert [one.in_vault for one in wren.features] == [False, True]
    assert "Wren: Wader · level 2 · Evasion 12" in shown


def resaved(text, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["My foes"], [], *csv.reader(io.StringIO(text)), ["", "", ""]])
    return file.getvalue()


@pytest.mark.parametrize("name", ["adversaries.csv", "party.csv", "srd.json", "srd.md", "obsidian.md", "pasted.txt"])
def test_a_file_reads_the_same_however_it_was_saved(name):
    text = text_of(name)
    copies = ["\ufeff" + text, text.replace("\n", "\r\n"), f"\n\n{text}\n\n"]
    if name.endswith(".csv"):
        header, _, rows = text.partition("\n")
        copies += [resaved(text, ";"), resaved(text, "\t"), f"{header.upper()}\n{rows}", f"{text}Total,,2\n"]

    assert [read(copy) for copy in copies] == [read(text)] * len(copies)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"hp": "5"', '"hp": "five"', "hp is `five`, which is not a whole number"),
        ('"hp": "5"', '"hp": "0"', "hp is 0"),
        ('"hp": "5"', '"hp": [5]', "hp is not a single value"),
        ('"7/13"', '"13-Jul"', "if a spreadsheet turned it into a date"),
        ('"7/13"', '"13/7"', "Major first"),
        ('"1d10+2 phy"', '"lots"', "damage is `lots`"),
        ('"1d10+2 phy"', '"999d6"', "more than 100 dice"),
    ],
)
def test_an_odd_field_is_named_with_its_cause_and_costs_only_itself(old, new, cause):
    reading = read(text_of("srd.json").replace(old, new, 1))

    (warning,) = reading.warnings
    assert warning.startswith("file: Sluice Warden: ")
    assert cause in warning
    assert "gives no" not in warning
    assert (len(reading.blocks), reading.blocks["sluice warden"].sheet.difficulty) == (4, 13)


def test_a_missing_number_stays_missing():
    reading = read("name,difficulty,hp,atk,damage\nRat,9,,,1\n")

    assert (reading.blocks["rat"].sheet.hp, reading.blocks["rat"].sheet.attack) == (None, None)
    assert "no HP, thresholds or attack bonus" in reading.warnings[0]


def test_the_dashboards_blank_bonus_is_its_way_of_writing_zero():
    reading = read("name,difficulty,hp_max,threshold_major,threshold_severe,atk,damage\nRat,9,2,3,5,,1d4\n")

    assert reading.blocks["rat"].sheet.attack == "+0"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" " * (limits.FILE_BYTES + 1), "larger than 8 MiB"),
        ("[" * 100_000, "nests more than"),
        ("[" * 50 + "]" * 50, "nests more than"),
        ("```daggerheart\nname: &a [x]\nxp: [*a, *a]\n```", "alias"),
        ("```daggerheart\nname: " + "[" * 99 + "\n```", "nests more than"),
        ("```daggerheart\nname: !!python/object/apply:os.getcwd []\n```", "not valid YAML"),
        ('{"name": "Rat",', "not valid JSON"),
        ("name,hp\nBríd,3".encode("cp1252"), "not UTF-8"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    assert cause in read(data).warnings[0]


def test_a_file_of_no_known_format_lists_the_known_ones(table):
    done = dhlog("import", __file__, log=table.path)

    assert done.returncode == 2
    assert "DaggerForge" in done.stderr
    assert table.campaign.number == 4
