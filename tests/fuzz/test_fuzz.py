import random
from pathlib import Path

import pytest

from tests.fuzz import targets

# A target asserts what must hold of anything that it accepts, and lets any other exception through.


@pytest.mark.parametrize("find", sorted(Path(__file__).with_name("finds").glob("*-*")), ids=lambda path: path.name[:20])
def test_what_the_fuzzer_once_found_is_mended(find):
    getattr(targets, find.name.partition("-")[0])(find.read_bytes())


@pytest.mark.parametrize("name", ["lines", "sentences", "logs", "imports"])
def test_spliced_inputs_give_only_errors_meant_for_users(name):
    rng, seeds = random.Random(name), targets.seeds(name)
    for _ in range(400):
        data, other = rng.choice(seeds), rng.choice(seeds)
        at, start = rng.randrange(len(data)), rng.randrange(len(other))
        getattr(targets, name)(data[:at] + other[start : start + rng.randrange(30)] + data[at + rng.randrange(9) :])
