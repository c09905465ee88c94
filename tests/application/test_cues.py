"""What waits says what is true, and a decline is of one thing."""

from dh_cli.pending.cues import cues_for, decline

ODO = "2.0"


def wave_away(table, seat):
    decline(table.campaign, seat, [cue.wait.id for cue in cues_for(table.campaign, seat)])


def texts(table):
    return [cue.text for cue in cues_for(table.campaign, "gm")]


def test_the_forecast_for_armor_is_the_engines(table):
    bulwark = "When you mark an Armor Slot, you reduce the severity of an attack by two thresholds instead of one."
    table.play(f"feature odo Bulwark: {bulwark}", "set odo hp left 2", "damage odo 30")

    assert [cue.detail for cue in cues_for(table.campaign, ODO) if cue.hp] == ["An Armor Slot makes it 1"]


def test_armor_that_would_be_refused_is_not_offered(table):
    table.play("feature odo Brittle: You can't mark an Armor Slot to reduce magic damage.", "damage odo 9 magic")

    assert texts(table) == []


def test_a_decline_holds_until_a_correction_changes_the_hit(table):
    hit = table.play("damage odo isra 3")
    wave_away(table, ODO)
    table.play("armor isra")
    assert texts(table) == []

    table.play(f"amend {hit} 30")

    assert "Odo is hit for 3 HP" in texts(table)


def test_a_player_cannot_wave_away_a_reaction_roll(table):
    table.play("feature warden Toll: All targets must succeed on a Reaction Roll (12) or take 5 magic damage.")
    table.play("use warden toll target odo")

    wave_away(table, ODO)

    assert texts(table) == ["Odo must react"]
