import os
from pathlib import Path

import pytest

from tests.support import cases, play_case


@pytest.mark.parametrize("lines", cases(Path(__file__).parent))
def test_features(empty, lines):
    play_case(empty, lines)


@pytest.mark.skipif("DH_SRD_ORIGINS" not in os.environ, reason="the SRD's folders go in DH_SRD and DH_SRD_ORIGINS")
@pytest.mark.parametrize("lines", cases(Path(__file__).parent / "classes"))
def test_each_class_is_played_at_two_levels(empty, lines):
    cards, forms = Path(os.environ["DH_SRD"], "abilities.json"), "kin.json"
    empty.imports(os.environ["DH_SRD_ORIGINS"], cards, forms)

    play_case(empty, lines)


def test_a_summons_of_less_than_nobody_brings_nobody(table):
    table.play("foe prepare Eel difficulty 8 hp 1", "feature warden Call: Spend a Fear to summon 1d4-2 Eels.")

    table.play("set fear 5", "use warden call dice 1")

    assert list(table.state.foes) == ["Warden"]
