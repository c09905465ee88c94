"""How the benchmark times its sides and reports them."""

import os
import shutil
import subprocess
import sys
import time
from math import floor, log10
from pathlib import Path
from statistics import fmean, median

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.store.backup_folder import BackupFolder

DHLOG = str(Path(sys.executable).with_name("dhlog"))


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(rounds, *sides, average=median):
    """Each side does its own set-up, and answers with the time of the part that counts."""
    return [average(times) for times in zip(*([side() for side in sides] for _ in range(rounds)), strict=True)]


def in_long_turns(rounds, *sides):
    """A shared processor changes speed for seconds on end, so medians could set a slow spell against a fast one."""
    return in_turns(rounds, *sides, average=fmean)


def rounded(figure):
    """To two significant figures, which is all that the noise leaves."""
    places = 1 - floor(log10(float(f"{figure:.2g}")))
    return f"{round(figure, places):,.{max(places, 0)}f}"


def report(measure, ours, theirs, most, aim="at most"):
    verdict = f"{aim} {most:g} | {'met' if ours / theirs <= most else '**missed**'}"
    print(
        f"| {measure} | {rounded(ours * 1e3)} | {rounded(theirs * 1e3)} | {rounded(ours / theirs)} | {verdict} |",
        flush=True,
    )


def without_snapshot(path):
    for cache in ("snapshot", "index"):
        Path(f"{path}.{cache}").unlink(missing_ok=True)
    shutil.rmtree(f"{path}.views", ignore_errors=True)
    return path


def full_replay(path):
    without_snapshot(path)
    return timed(lambda: view_of(Campaign.open(path)).read(lambda timeline: timeline.head))


def process(*command):
    return lambda: timed(lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL))


def copy_of(path):
    copy = shutil.copy(path, path.with_name(f"copy-{path.name}"))
    shutil.rmtree(BackupFolder.of(copy).path, ignore_errors=True)
    Campaign.open(without_snapshot(copy))
    os.sync()
    return copy


def correcting(path, line):
    def side():
        taken = process(DHLOG, "--log", path, f"{line} --keep all")()
        subprocess.run([DHLOG, "--log", path, "undo"], check=True, stdout=subprocess.DEVNULL)
        return taken

    return side
