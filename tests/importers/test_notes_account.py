"""Whatever a note holds is either imported or named. Every note is invented."""

import json

from tests.importers.test_kinds import read

STATS = "Difficulty: 12 | Thresholds: 6/11 | HP: 4 | Stress: 2\nATK: +2 | Hook: Melee | 1d6+3 mag\n"
LURKER = f"# Peat Lurker\nTier 1 Skulk\n{STATS}"


def only_block(reading):
    [block] = reading.blocks.values()
    return block


def test_a_list_that_no_reader_took_is_named():
    reading = read(f"{LURKER}\n## Rewards\n- **Calm:** everyone recovers 1 stress.\n- A lantern of bog amber\n")

    assert reading.warnings == ["file: these were not read: `lines 7 to 8, from “Calm: everyone recovers 1 stress.”`."]


def test_prose_around_a_block_needs_no_word():
    assert read(f"Somewhere beyond the causeway, something waits.\n\n{LURKER}").warnings == []


def test_a_footer_is_no_part_of_the_last_feature():
    note = f"{LURKER}\n## Features\n- **Lunge - Action:** Mark a Stress to leap.\n\n---\n\nFrom our campaign's wiki."

    assert [feature.text for feature in only_block(read(note)).sheet.features] == ["Mark a Stress to leap."]


def test_numbers_in_small_print_and_a_name_with_a_colon():
    note = """# Peat King: Unbowed (Tier 2 Leader)
- **Difficulty:** `14` | **Attack Modifier:** `+3` | **Hook:** `Melee 2d8+5 phy`

| <small>HP</small> `7` | <small>Major</small> `≥8` <small>Severe</small> `≥15` | <small>Stress</small> `3` |
|:-:|:-:|:-:|
| ↑ | <input type="checkbox" id="a"> | <input type="checkbox" id="b"> |
"""
    block = only_block(read(note, "king.md"))

    sheet = block.sheet
    assert (block.name, sheet.tier, sheet.hp, sheet.thresholds, sheet.stress) == (
        "Peat King: Unbowed",
        2,
        7,
        (8, 15),
        3,
    )
    assert "input" not in (sheet.description or "")


def test_front_matter_names_the_keys_beside_its_block_and_a_kind_that_is_unknown():
    note = """---
title: The Sunken Road
factions: [Reed Cutters, Eel Wardens]
environment:
  name: Unnamed Environment
  tier: 1
  type: Traversal
  difficulty: 11
  features:
    - {name: Soft Ground, type: Hazard, description: Boots sink.}
---
"""
    reading = read(note, "road.md")

    assert only_block(reading).name == "The Sunken Road"
    assert "`Hazard` is no kind of feature, and counts as an action" in reading.warnings[0]
    assert reading.warnings[1] == "road.md: these were not read: `factions`."


def test_a_description_that_is_given_twice_is_kept_once():
    note = f"---\ndescription: It waits in the peat.\n---\n{LURKER}Description: It waits in the peat.\n"

    assert only_block(read(note, "lurker.md")).sheet.description == "It waits in the peat."


def test_a_pcs_remarks_are_no_part_of_a_name_and_labels_are_no_features():
    note = """# Wenna
- Class: Rogue
- Subclass: Nightwalker subclass
- Ancestry: Simian (a fine climber)
- Evasion: 12
- HP: 6 total
- Thresholds: Minor Damage: 10 (Mark 1 HP)
## Features
**Primary Domain**: Deft Steps
- **Special**: Mark a Stress to sprint.
"""
    reading = read(note, "wenna.md")

    [character] = reading.characters.values()
    sheet = character.pc.sheet
    assert [name for _, name in sheet.origins] == ["Rogue", "Nightwalker", "Simian"]
    assert (sheet.hp, sheet.damage, sheet.features) == (6, None, None)
    assert "spreadsheet" not in " ".join(reading.warnings)


def test_an_environment_is_not_added_as_a_blank_foe(table):
    table.play('environment prepare "Bank Heist" event tier 1 difficulty 11')

    error = table.refuses('foe add "Bank Heist"')

    assert (error.message, error.hint) == ("Bank Heist is no foe.", 'To use it: environment add "Bank Heist"')


def test_a_block_printed_in_a_description_keeps_features_that_say_no_kind():
    text = "A wailing thing.\n#### Features\nRelentless (3): It acts often.\nWail - Action: It wails.\n}}\n{{adversary,"
    raw = {"name": "Wailer", "difficulty": 14, "hp": 6, "thresholds": "7/14", "damage": "1d8", "description": text}

    sheet = only_block(read(json.dumps(raw))).sheet

    assert (sheet.description, sheet.relentless) == ("A wailing thing.", 3)
    assert [feature.text for feature in sheet.features] == ["It acts often.", "It wails."]


def test_workings_after_the_features_are_no_part_of_the_description():
    note = f"{LURKER}## Features\nLunge - Action: It leaps.\n## Workings\n### Statistics\nArmor class became guile\n"

    assert only_block(read(note)).sheet.description is None


def test_a_comma_at_the_end_of_a_wrapped_line_is_kept():
    note = f"PEAT LURKER\nTier 1 Skulk\nMotives & Tactics: Hide, drag under, \nfeed\n{STATS}"

    assert only_block(read(note)).sheet.motives == "Hide, drag under, feed"


def test_a_weapons_flat_bonus_is_part_of_its_damage():
    raw = [{"name": "Gaff", "tier": 1, "trait": "Agility", "range": "Melee", "damage": "d8", "flatMod": 3}]

    [entry] = read(json.dumps(raw), "weapons.json").entries.values()

    assert entry.gear.damage == "d8+3"
