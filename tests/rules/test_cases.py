"""The worked cases of the rules. Those that no line can state are at the end."""

import json
from pathlib import Path

import pytest

from tests.support import cases, dhlog, play_case


@pytest.mark.parametrize("lines", cases(Path(__file__).parent))
def test_the_rules_give_the_worked_result(empty, lines):
    play_case(empty, lines)


def test_a_hordes_head_count_is_its_hp_times_the_heads_to_each(empty):
    empty.play("foe add Swarm difficulty 10 hp 3 heads 2")

    assert "6 creatures" in empty.says


@pytest.mark.parametrize(
    ("pcs", "foes", "options", "budget", "cost"),
    [
        pytest.param(
            4, ["A x2 bruiser", "B x2 standard", "C x8 minion 3"], [], 14, 14, id="minions are priced by the party"
        ),
        pytest.param(4, ["A x2 solo"], ["--harder"], 14, 10, id="two solos in a harder fight"),
        pytest.param(
            3, ["A x2 skulk", "B x2 ranged", "C support"], ["--easier"], 11, 9, id="no heavy foe in an easier fight"
        ),
    ],
)
def test_an_encounter_is_priced_in_battle_points(empty, pcs, foes, options, budget, cost):
    empty.play(*(f"pc add Pc{n}" for n in range(pcs)), *(f"foe add {foe}" for foe in foes))

    found = json.loads(dhlog("encounter", *options, "--json", log=empty.path).stdout)

    assert (found["budget"], found["cost"]) == (budget, cost)


@pytest.mark.parametrize(("squares", "band"), [(3, "Very Close"), (7, "Far"), (13, "Very Far")])
def test_a_distance_is_given_its_range_band(squares, band):
    assert dhlog("range", squares).stdout == f"{band}\n"
