import pytest

from dh_projections import history
from tests.history import retyping
from tests.support import scale


def test_a_corrected_game_equals_the_same_game_typed_rightly():
    games = scale(40, 2_200)
    found = {seed: retyping.differences(seed) for seed in range(games)}

    assert {seed: rows for seed, rows in found.items() if rows} == {}
    assert sum(rows == [] for rows in found.values()) > 0.9 * games


def test_a_countdown_that_is_no_longer_finished_outlasts_the_scene(table):
    table.play("countdown add Ritual 3 long-term")
    tick = table.play("tick ritual 3")
    table.play("scene: Morning")

    table.play(f"amend {tick} 2")

    assert table.state.countdowns["Ritual"].value == 1


def test_a_foe_that_a_correction_defeats_leaves_with_its_scene(table):
    blow = table.play("mark warden 4 hp")
    table.play("scene: Morning", f"amend {blow} 5")

    assert table.state.foes == {}


@pytest.mark.parametrize("ending", ["scene: Morning", "scene end", "session end", "fight end", "session start 9"])
def test_the_gm_chooses_whether_a_foe_that_survives_stays(table, ending):
    table.play("session start")
    blow = table.play("mark warden 5 hp")
    end = table.play(ending)

    [conflict] = table.refuses(f"amend {blow} 4").conflicts
    assert (conflict.number, "Warden is no longer defeated" in conflict.reasons[0]) == (end, True)

    table.play(f"amend {blow} 4 --keep {end}")
    assert table.state.foes == {}
    table.play("insert after 4 gain 1 fear")
    assert table.state.foes == {}

    table.play("undo", "undo", f"amend {blow} 4 --drop {end}")
    assert table.state.foes["Warden"].hp_marked == 4
    rows = {row.number: row for row in history(table.campaign, "all").actions}
    assert (rows[end].status, rows[end].corrections) == ("live", ())


@pytest.mark.parametrize("line", ["gain party 1 hope", "everyone gains a hope"])
def test_the_party_is_whoever_was_there(table, line):
    table.play(line, "insert after 4 away odo")

    assert (table.pc("Isra").hope, table.pc("Odo").hope) == (3, 2)


def test_a_pc_who_is_inserted_gains_the_level(table):
    table.play("level up", "insert after 2 pc add Wren hp 5")

    assert table.pc("Wren").level == 2


def test_all_of_a_kind_are_whoever_was_standing(table):
    table.play("foe add Eel x2 difficulty 9 hp 3 thresholds 5/9")
    killed = table.play("mark eel2 all hp")
    table.play("all eels take 6 damage", f"undo {killed}")

    assert [table.state.foes[name].hp_marked for name in ("Eel1", "Eel2", "Warden")] == [2, 2, 0]


def test_those_left_out_stay_out(table):
    table.play("everyone but Odo marks a stress", "insert after 2 pc add Wren hp 5 stress 6")

    assert [table.pc(name).stress_marked for name in ("Isra", "Odo", "Wren")] == [1, 0, 1]


def test_a_follow_up_for_the_party_follows_its_attack(table):
    table.play("attack warden party 19", "damage party 5", "insert after 4 away odo")

    assert (table.pc("Isra").hp_marked, table.pc("Odo").hp_marked) == (1, 0)


def test_a_group_with_nobody_left_is_a_conflict(table):
    gain = table.play("gain party 1 hope")

    assert [one.number for one in table.refuses("insert after 4 away isra odo").conflicts] == [gain]


def test_a_line_for_an_empty_party_is_refused(empty):
    assert empty.refuses("damage party 5").code == "missing_word"


def test_a_name_beats_the_words_for_a_group(table):
    table.play("foe add Butcher difficulty 9 hp 4 thresholds 5/9", "foe add Everyn difficulty 9 hp 4 thresholds 5/9")

    table.play("damage party but every 3")

    assert [table.state.foes[name].hp_marked for name in ("Butcher", "Everyn")] == [1, 1]


def test_a_line_that_now_means_others_is_not_shown_as_corrected(table):
    gain = table.play("gain party 1 hope")
    table.play("insert after 4 away odo")

    assert [row.corrections for row in history(table.campaign).actions if row.number == gain] == [()]


def test_one_who_was_left_out_stays_out_under_another_name(table):
    eels = "foe add Eel x2 difficulty 8 hp 4 thresholds 5/9"

    table.play(eels, "damage every eel but eel2 6", f"insert after 4 {eels}")

    assert [foe.hp_marked for foe in table.state.foes.values()] == [0, 2, 2, 2, 0]


def test_a_group_attack_is_made_by_whoever_was_standing(table):
    added = table.play("foe add Eel x3 difficulty 9 minion 4 attack -1 damage 2")
    table.play("attack eel x2 isra 18")

    table.play(f"insert after {added} damage eel1 1")

    assert (table.pc("Isra").hp_marked, table.state.holder) == (1, "Eel2")


def test_a_mute_does_not_outlast_its_feature(table):
    added = table.play("feature odo Brace: When you take damage, you can mark a Stress to reduce it by 1d6.")
    muted = table.play("mute odo brace")

    assert [one.number for one in table.refuses(f"undo {added}").conflicts] == [muted]


@pytest.mark.parametrize("text", ["the warden hits isra with a 19 for 21", "isra hits the warden 17 hope for 9"])
def test_a_foe_who_has_left_is_not_taken_for_the_one_who_stays(table, text):
    table.play("foe add Mudjaw difficulty 9 hp 5 thresholds 4/8", "remove warden")

    table.campaign.say(text)

    assert [line.text for line in table.state.unsorted] == [text]


@pytest.mark.parametrize(
    ("first", "damage", "moved"),
    [("Mage", "damage 7 mag", "damage 7 mag"), ('"Jagged Knife"', "damage jagged knife 7 mag", "damage Warden 7 mag")],
)
def test_late_damage_follows_its_attack_to_another_target_and_can_then_be_amended(table, first, damage, moved):
    table.play(f"foe add {first} difficulty 9 hp 5 thresholds 4/8")
    attack, late = table.play(f"attack isra {first} 15 hope"), table.play(damage)

    table.play(f"amend {attack} target warden")
    assert table.campaign.do(f"amend {late} 13").number

    [row] = [row for row in history(table.campaign).actions if row.number == attack]
    assert moved.replace("7", "13") in repr(row)
    assert [foe.hp_marked for foe in table.state.foes.values()] == [3, 0]
