"""The benchmark's rows for views of the whole campaign, and for a server that is kept busy with them."""

import re
import threading
from itertools import count
from pathlib import Path
from statistics import median

from dh_events import Campaign
from tests.bench.timing import DHLOG, copy_of, correcting, full_replay, in_long_turns, in_turns, process, report, timed
from tests.support import Server

LASTING = "insert after 5 npc Bystander"
VIEWS = {
    ("memory",): 2,
    ("memory", "bell"): 2,
    ("prep",): 2,
    ("stats",): 2,
    ("recap", "--so-far"): 2,
    ("history", "--text", "old map"): 5,
    ("rulings",): 5,
    ("why", "fear", "--all"): 5,
}


def after_a_line(path, *words):
    def side():
        Campaign.open(path).do("roll isra 14 fear force")
        return process(DHLOG, "--log", path, *words)()

    return side


def views(short, long):
    """Each is asked for once before it is timed, and the slowest of those first times is reported by itself."""
    paths, first_times = [copy_of(long), copy_of(short)], []
    for words, most in VIEWS.items():
        sides = [after_a_line(path, *words) for path in paths]
        first_times.append([side() for side in sides])
        report(f"`dhlog {' '.join(words)}` after one more line, at 50,000 against 500", *in_turns(9, *sides), most)
    report("The slowest of those, the first time", *max(first_times), 5, "toward")


def journal(short, long):
    paths, folders = [copy_of(long), copy_of(short)], count()
    again = process(DHLOG, "--log", paths[0], "journal", paths[0].with_name("journal"))
    again()

    def after_a_session():
        Campaign.open(paths[0]).run(["session start", *["roll isra 14 fear force: leaps the gap"] * 249])
        return again()

    def first():
        return process(DHLOG, "--log", paths[1], "journal", paths[1].with_name(f"journal-{next(folders)}"))()

    measure = "`dhlog journal` again after one more session at 50,000, against a first one at 500"
    report(measure, *in_turns(5, after_a_session, first), 3)


def lasting(long):
    path = copy_of(long)
    for what, line in (("a person", LASTING), ("a sheet", "amend 1 presence +1")):
        times = in_long_turns(2, correcting(path, line), lambda: full_replay(long))
        report(f"A correction to {what} that lasts from the start, against a full replay", *times, 8)


def busy_server(long):
    """A player's lines while the GM previews a lasting correction, and while she opens Memory for the first time."""
    path = copy_of(long)
    server = Server(path.parent, "--log", path)
    player, keys = server.token_for("Odo"), count()

    def send(line, token, **more):
        body = {"line": line, "key": str(next(keys)), **more}
        server.client.post(
            "/ui/line", json=body, headers={"Authorization": f"Bearer {token}"}, timeout=300
        ).raise_for_status()

    def lines_while(is_going_on):
        times = []
        while is_going_on(times):
            times.append(timed(lambda: send("note: a thought", player)))
            threading.Event().wait(0.25)
        return median(times)

    def open_memory():
        server.client.get("/ui/pad/memory", headers={"Authorization": f"Bearer {server.gm}"}, timeout=300)

    jobs = {"previews that": lambda: send(LASTING, server.gm, ask=True), "opens Memory": open_memory}
    for what, job in jobs.items():
        idle = lines_while(lambda times: len(times) < 15)
        (working := threading.Thread(target=job)).start()
        busy = lines_while(lambda _, working=working: working.is_alive())
        report(f"A player's line while the GM {what}, against an idle server", busy, idle, 3)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    server.stop()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 2**10
