"""`make golden SCRIPT=FILE`: plays a script into a new golden log beside it, with the states that it must keep."""

import json
import random
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from dh_events import Campaign, CampaignError
from dh_events.language import scripts
from dh_projections import state, to_json

_NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


def write(script):
    """Each line is its own commit, as at a table. A golden log that exists is never written again."""
    log, expected = script.with_suffix(".dhlog"), script.with_suffix(".json")
    if log.exists() or expected.exists():
        raise FileExistsError(f"{log} is golden, and is never regenerated. Write a new script for the new shape.")
    dice = random.Random(script.stem)
    with TemporaryDirectory() as folder:
        campaign = Campaign.create(
            Path(folder, log.name), script.stem, clock=lambda: _NOON, dice=lambda sides: dice.randint(1, sides)
        )
        for _, text in scripts.numbered(script.read_text(encoding="utf-8-sig")):
            campaign.do(text)
        states = {"state": state(campaign), "as_seen": state(campaign, campaign.number // 2, as_seen=True)}
        log.write_bytes(campaign.path.read_bytes())
    expected.write_text(json.dumps(to_json(states)) + "\n", encoding="utf-8")
    return log


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the script: make golden SCRIPT=tests/golden/NAME.dh")
    try:
        print(f"Wrote {write(Path(sys.argv[1]))}. Commit it with its script and its .json.")
    except CampaignError as error:
        sys.exit(f"{error.line}\n{error}")
    except OSError as error:
        sys.exit(str(error))
