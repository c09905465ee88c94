import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from dh_events.verbs.catalog import VERBS
from tests.history import machine
from tests.support import scale


@pytest.mark.parametrize("batch", range(scale(1, 20)))
def test_corrections_hold_their_properties(batch):
    chosen = settings(
        max_examples=scale(40, 250), stateful_step_count=15, deadline=None, database=None,
        suppress_health_check=list(HealthCheck), phases=[Phase.generate],
    )  # fmt: skip
    run_state_machine_as_test(seed(batch)(lambda: machine.Corrections()), settings=chosen)


def test_the_machine_plays_every_verb():
    lines = machine.forms(machine.ROLLS) + machine.forms(machine.OTHERS) + machine.forms(machine.CORRECTIONS)

    assert set(VERBS) - {line.split()[0].strip(":") for line in lines} == {"import"}
