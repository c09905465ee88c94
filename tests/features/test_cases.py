from pathlib import Path

import pytest

from tests.support import cases, play_case


@pytest.mark.parametrize("lines", cases(Path(__file__).parent))
def test_features(empty, lines):
    play_case(empty, lines)
