"""`make bench`. Each ratio is from sides that take turns within this one run."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path
from statistics import median

from dh_events import Campaign
from dh_events.application.campaign import scribe_of, view_of
from dh_events.store import codec, files, log, packing
from dh_events.upkeep.check import check
from dh_projections import narrate
from tests.bench import app_start, campaigns, long_views, peers
from tests.bench.timing import (
    DHLOG,
    copy_of,
    correcting,
    full_replay,
    in_long_turns,
    in_turns,
    process,
    report,
    rounded,
    timed,
    without_snapshot,
)
from tests.speech import judge

IMPORTS = [sys.executable, "-c", "import attrs, cattrs, msgpack, click, filelock"]
LOADING = """
import time, dh_events
started = time.perf_counter()
import dh_events.application.sentences, dh_events.speech.model
dh_events.speech.model.model()
print(time.perf_counter() - started)
"""


def replaying(folder, path):
    actions = Campaign.open(path).actions()
    sides = [peers.Default(folder / "default.db"), peers.Tuned(folder / "tuned.db")]
    for peer in sides:
        peer.stage([event for action in actions for event in action.events])
        peer.save()
        assert peer.replay() == view_of(Campaign.open(without_snapshot(path))).table()
    del actions
    ours, default, tuned = in_long_turns(
        21, lambda: full_replay(path), *(lambda peer=peer: timed(peer.replay) for peer in sides)
    )
    report("Full replay, against the default peer", ours, default, 0.2)
    report("Full replay, against the tuned peer", ours, tuned, 0.5)


def appending(folder, path):
    source = Campaign.open(path)
    entries = view_of(source).read(lambda timeline: timeline.records)
    peer, target = (
        peers.Default(folder / "saves.db"),
        scribe_of(Campaign.create(folder / "appends.dhlog", "Appends")).log,
    )
    live = Campaign.create(folder / "live.dhlog", "Live")
    with (folder / "bare").open("ab", buffering=0) as bare:
        times = []
        for entry in entries:
            data = log.commit_frame([packing.pack(codec.record_to_plain(entry))])

            def append(entry=entry):
                with target.locked():
                    target.append([packing.pack(codec.record_to_plain(entry))])

            peer.stage(entry.revisions[0].events if entry.kind == "play" else entries[-1].revisions[0].events)
            thrown = [face for dice in (entry.said.thrown.values() if entry.said else ()) for _, face in dice]
            head, colon, story = entry.line.partition(":")
            line = f"{head} --thrown {','.join(map(str, thrown))}{colon}{story}" if thrown else entry.line
            sides = (
                append,
                peer.save,
                lambda data=data: (bare.write(data), files.sync(bare)),
                lambda line=line: live.do(line),
            )
            times.append([timed(side) for side in sides])
    ours, save, plain, whole = (median(side) for side in zip(*times, strict=True))
    report("Durable append, against the default peer's save", ours, save, 1)
    report("Durable append, against a bare write and sync", ours, plain, 1.2)
    report("A whole line, against the default peer's save", whole, save, 3)


def speaking(folder):
    """What the prompt does on Enter, less the drawing: each line of three nights, in turn with its first exact line."""
    if "DH_SRD" not in os.environ:
        print("| Sentences are timed with the SRD imported. Put its folder in DH_SRD | | | | | |")
        return
    times = []
    for night in sorted((judge.HERE / "nights").iterdir()):
        campaign = Campaign.create(folder / f"{night.stem}.dhlog", "Speech", dice=lambda sides: 2)
        process(DHLOG, "--log", campaign.path, "import", os.environ["DH_SRD"])()
        for case in judge.cases_in(night)[1:]:
            said, _, means = (part.strip() for part in case.removeprefix("=").rpartition("|||"))
            taken = saying(campaign, said) if said else 0
            exact = [timed(lambda line=line: narrate(campaign.do(line))) for line in judge.lines_in(means)]  # noqa: B023
            times += [(taken, exact[0] if exact else None)] if said else []
    said = sorted(pair[0] for pair in times)
    report("A sentence at the prompt, against 25 ms", median(said), 0.025, 1)
    report("The slowest sentence in 20, against 100 ms", said[len(said) * 95 // 100], 0.1, 1)
    report(
        "A sentence, against its exact line", median(said), median(pair[1] for pair in times if pair[1]), 3, "toward"
    )
    loads = [float(subprocess.check_output([sys.executable, "-c", LOADING])) for _ in range(9)]
    report("Loading the reader, against 200 ms", median(loads), 0.2, 1)


def saying(campaign, text):
    """The time to take a text, which is then taken back."""
    before = campaign.number
    taken = timed(lambda: narrate(campaign.say(text)))
    if campaign.number > before:
        campaign.do("undo")
    return taken


def a_roll_near(path, number):
    campaign = Campaign.open(path)
    records = campaign.records(after=number) if number > 100 else None
    records = records or view_of(campaign).read(lambda timeline: timeline, as_seen=100).records
    return next(record.number for record in records if record.line.startswith("roll") and " hope vs" in record.line)


def amending(path, number):
    return correcting(path, f"amend {number} roll Isra 9 fear vs 30")


def commands(short, long):
    paths = [copy_of(short), copy_of(long)]
    backs = [a_roll_near(path, Campaign.open(path).number - 200) for path in paths]
    late, early = in_turns(11, *(amending(path, back) for path, back in zip(paths[::-1], backs[::-1], strict=True)))
    rolls = [process(DHLOG, "--log", path, "roll", "isra", "14", "fear", "force") for path in paths]
    at_short, at_long, bare = in_turns(21, *rolls, process(*IMPORTS))
    report("`dhlog roll` at 500, against importing the libraries", at_short, bare, 1.7)
    report("`dhlog roll` at 50,000, against 500", at_long, at_short, 1.3)
    for word in ("undo", "state", "recap"):
        report(
            f"`dhlog {word}` at 50,000, against 500",
            *in_turns(15, *(process(DHLOG, "--log", path, word) for path in paths[::-1])),
            1.3,
        )
    report("Amending 200 back at 50,000, against 500", late, early, 1.5)


def old_sessions(short, long):
    """The first request for an old session makes the index, and is reported by itself."""
    paths = [copy_of(long), copy_of(short)]
    first_time = process(DHLOG, "--log", paths[0], "recap", "1")()
    for words in (["recap", "1"], ["state", "--at", "100"]):
        times = in_turns(15, *(process(DHLOG, "--log", path, *words) for path in paths))
        report(f"`dhlog {' '.join(words)}` at 50,000, against 500", *times, 2)
        if words[0] == "recap":
            report("The same, the first time, which makes the index", first_time, times[1], 2, "toward")
    middle = in_turns(
        15, *(process(DHLOG, "--log", path, "recap", at) for path, at in zip(paths, (100, 1), strict=True))
    )
    report("`dhlog recap 100` at 50,000, against `recap 1` at 500", *middle, 2)
    times = in_turns(11, *(amending(path, a_roll_near(path, 0)) for path in paths))
    report("Amending the first roll at 50,000, against 500", *times, 2)
    return peak_megabytes(paths[0], "replay", "all", "--html", paths[0].with_suffix(".html"))


def peak_megabytes(path, *words):
    # From a fresh process, since a child's peak starts at its parent's.
    peak = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
    peak += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", peak, DHLOG, "--log", path, *words]
    return int(subprocess.check_output(command)) / (2**20 if sys.platform == "darwin" else 2**10)


def tenfold(long, longest):
    pair = (longest, long)
    report(
        "Full replay at 500,000, against 50,000",
        *in_long_turns(5, *(lambda path=path: full_replay(path) for path in pair)),
        12,
    )
    report(
        "`check` at 500,000, against 50,000",
        *in_long_turns(5, *(lambda path=path: timed(lambda: check(path)) for path in pair)),
        12,
    )
    lasting = [correcting(copy_of(path), long_views.LASTING) for path in pair]
    report("A correction that lasts from the start, at 500,000 against 50,000", *in_long_turns(2, *lasting), 12)
    return peak_megabytes(without_snapshot(longest), "state")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the campaign of 500,000 records")
    parser.add_argument("--campaigns", type=Path, help="keep the generated campaigns here, for the next run")
    options = parser.parse_args()
    # As pip does on installing, so that no timed process compiles the source.
    for package in ("dh_events", "projections", "cli"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["DHLOG_BACKUPS"] = str(folder / "backups")
        paths = [
            (options.campaigns or folder) / f"{size}.dhlog" for size in (500, 50_000, 500_000)[: 3 - options.quick]
        ]
        for path in [path for path in paths if not path.exists()]:
            (maker := Process(target=campaigns.generate, args=(path, int(path.stem)))).start()
            maker.join()
        print("| Measure | Ours, ms | Theirs, ms | Ratio | Target | |\n|---|--:|--:|--:|---|---|")
        replaying(folder, paths[1])
        appending(folder, paths[0])
        speaking(folder)
        commands(*paths[:2])
        peaks = {"`replay all --html` at 50,000": old_sessions(*paths[:2])}
        long_views.views(*paths[:2])
        long_views.journal(*paths[:2])
        long_views.lasting(paths[1])
        peaks["The server, through that preview and Memory"] = long_views.busy_server(paths[1])
        app_start.return_visit(folder)
        if not options.quick:
            peaks["`state` at 500,000 with no snapshot"] = tenfold(*paths[1:])
        print("\n| Peak memory | MB | Target | |\n|---|--:|---|---|")
        for measure, megabytes in peaks.items():
            print(f"| {measure} | {rounded(megabytes)} | at most 250 | {'met' if megabytes <= 250 else '**missed**'} |")


if __name__ == "__main__":
    main()
