"""How long whole commands take, as ratios within one run: python -m tests.benchmark [--game GAME] [--quick] [--pages]

F is the time of starting Python with the three libraries that every command needs. Campaigns come from `demo`.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

import cli
import ledger
import projections
from ledger import Amend, Campaign
from ledger import commands as c
from ledger.demo.season import Season
from ledger.store import create_store

FLOOR = [sys.executable, "-c", "import click, msgspec, eventsourcing.sqlite"]
WARLEDGER = [str(Path(sys.executable).with_name("warledger"))]
# Each with the most F for a view, and a key of a report that shifts later post-games.
GAMES = {"wyrdcry": (2.2, "favour"), "wyrdcry-1.0": (2.5, "favour"), "mordheim": (2.5, "gold")}
EXPORTS = ("jsonl", "csv", "xlsx", "md", "html")


def season_in(folder):
    """A game's campaigns lie in a folder of its name."""
    game, _, edition = folder.name.partition("-")
    return Season(game, 1, edition or None)


def campaign_of(folder, events):
    """Eight warbands' season, played until it holds so many events, or else with `undos` or `corrections`."""
    path = folder / f"{events}.warledger"
    if not path.exists():
        subprocess.run([sys.executable, "-m", "tests.benchmark", "--make", str(path)], check=True)
    return path


def make(path):
    season, events, counted = season_in(path.parent), 0, 0
    timeline = season.campaign.timeline
    for round in range(1, sys.maxsize):
        season.play_round(8, round)
        events += sum(len(act.events) for entry in timeline.entries[counted:] for act in entry.acts)
        counted = len(timeline.entries)
        if events >= int(path.stem):
            break
    create_store(path, list(season.campaign.lines()))


def make_corrected(path):
    """The season of 20,000 events with 300 operations spread through it: undos, or amendments of its first week."""
    season, rng, made = season_in(path.parent), Random(1), 0
    with Campaign.open(path.with_stem("20000")) as plain:
        length = max(report.round for _, report in plain.timeline.fights())
    campaign = season.campaign
    for round in range(1, length + 1):
        season.play_round(8, round)
        first_week = [act for act in campaign.timeline.acts[:60] if isinstance(act.input, c.Found)]
        while made < 300 * round // length:
            made += 1
            if path.stem == "undos":
                campaign.do(c.Note(rng.choice(season.active()).id, "a slip"))
                campaign.undo()
            else:
                amendment = Amend(rng.choice(first_week).id, options={"player": f"Player {made}"})
                campaign.apply(campaign.plan(amendment, "misspelt"))
    create_store(path, list(campaign.lines()))


def run(command):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"WARLEDGER_ACTOR": "Bench"})
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def ratio(command, baseline, times, before=None):
    """The two take turns, so that whatever else the machine is doing slows both."""
    pairs = []
    for _ in range(times):
        if before:
            before()
        pairs.append((run(command), run(baseline)))
    return median(a[0] / b[0] for a, b in pairs), max(a[1] for a, _ in pairs)


def show(what, figure, unit, target, met):
    print(f"{what:<58} {figure:>7.2f} {unit:<14} {target:<16} {'met' if met else 'MISSED'}", flush=True)


def on(path, *words):
    return [*WARLEDGER, "-c", str(path), *words]


def everyday(folder):
    source, work = campaign_of(folder, 20_000), folder / "work.warledger"
    ready = shutil.copy(source, folder / "ready.warledger")
    with Campaign.open(ready, "Bench") as campaign:
        state = campaign.timeline.state
        one, two, three = [w for w in state.warbands.values() if w.status == "active"][:3]
        heroes = (unit for unit in one.units if unit.status == "ready" and unit.role == "hero")
        fallen = next(unit for unit in heroes if "vampire" not in unit.tags)  # who may make no injury roll
        first = next(act.input.report for act in campaign.timeline.acts if isinstance(act.input, c.Fight))
        campaign.battle({"winner": one.id, "sides": {one.id: {"out_of_action": [fallen.id]}, two.id: None}})
    views, key = GAMES[folder.name]
    sides = {side.warband: side.facts | {key: 11} for side in first.sides}
    winner = next((side.warband for side in first.sides if side.result == "won"), "draw")
    report = folder / "report.json"
    report.write_text(json.dumps({"winner": winner, "sides": sides}))
    for name, words, limit, turns in (
        ("standings", ["standings"], views, 45),
        ("roster W", ["roster", one.name], views, 45),
        ("answer", ["answer", f"{fallen.name}/injury", "45"], 2.5, 45),
        ("buy", ["buy", three.name, "Rope", "--cost", "1"], 2.5, 45),
        ("undo", ["undo"], 2.5, 45),
        ("audit W/gold", ["audit", f"{one.name}/gold"], 2.5, 45),
        ("amend --dry-run, first battle", ["amend", "b1", str(report), "--reason", "x", "--keep", "--dry-run"], 10, 15),
    ):
        figure, _ = ratio(on(work, *words), FLOOR, turns, lambda: shutil.copy(ready, work))
        show(f"{name} at 20,000 events", figure, "F", f"at most {limit}", figure <= limit)


def draws(folder):
    """Sixty-four warbands, of whom a few miss each of nineteen rounds."""
    path, rng = folder / "draw.warledger", Random(1)
    if not path.exists():
        season = season_in(folder)
        ids = [season.found().id for _ in range(64)]
        for _ in range(19):
            season.campaign.do(c.Pair(absent=tuple(rng.sample(ids, 4)), scenario=("Raid", "Ford", "Mill")))
            for table in season.campaign.allowed.tonight:
                sides = [season.campaign.timeline.state.warbands[id] for id in table.sides]
                if sides[1:]:
                    season.fight(tuple(sides))
        while len(season.active()) < 64:
            season.found()
        create_store(path, list(season.campaign.lines()))
    work, first = folder / "work.warledger", "Ashen Crows"
    for options in ([], ["--by", "standings"], ["--odd", "three", "--absent", first]):
        figure, _ = ratio(on(work, "pair", *options), FLOOR, 5, lambda: shutil.copy(path, work))
        name = " ".join(["pair", *options[:2]])
        show(f"{name}, 64 warbands in round 20", figure, "F", "at most 20", figure <= 20)


def histories(folder):
    plain = campaign_of(folder, 20_000)

    def export(path):
        return on(path, "export", str(path.with_suffix(".jsonl")), "--overwrite")

    def imported(path):
        return on(path.with_stem(f"imported-{path.stem}"), "import", str(path.with_suffix(".jsonl")))

    def clear():
        for made in folder.glob("imported-*"):
            made.unlink()

    for kind in ("undos", "corrections"):
        for word, command in (("export", export), ("import", imported)):
            figure, _ = ratio(command(campaign_of(folder, kind)), command(plain), 7, clear)
            show(f"{word} .jsonl with 300 {kind}, against none", figure, "times", "at most 2", figure <= 2)


def floor(times=1):
    return median(run(FLOOR)[0] for _ in range(times))


def served(folder, events):
    return Path(shutil.copy(campaign_of(folder, events), folder / "served.warledger"))


def nobody_waits(folder, events, limit):
    from tests.benchmark.phones import during_downloads, first_pages

    for kind, address, pairs in first_pages(served(folder, events), ("/standings", "/log", "/audit?ref=b1"), floor):
        figure = median(page / f for page, f in pairs)
        show(f"{address} after {kind} at {events:,} events", figure, "F", f"at most {limit}", figure <= limit)
    addresses = ["/desk/print", *(f"/desk/export.{kind}" for kind in EXPORTS)]
    for address, *slowest in during_downloads(served(folder, events), addresses):
        f = floor(5)
        for what, seconds in zip(("roster", "answer or poll"), slowest, strict=True):
            show(f"{what} during {address} at {events:,}", seconds / f, "F", "at most 5", seconds / f <= 5)


def club_nights(folder):
    from tests.benchmark.phones import club_night

    for what, playing, watching, limit in (
        ("answer by 30 phones, a tap each 3 s", 30, 0, 0.5),
        ("any request, 20 answering and 10 watching", 20, 10, 2),
    ):
        before = floor(9)
        players, watchers = club_night(served(folder, 20_000), playing, watching)
        timed = [each.seconds for each in players + watchers] if watchers else [each.taps for each in players]
        figure = quantiles(chain(*timed), n=20)[-1] / mean([before, floor(9)])
        show(f"{what}, 95th percentile", figure, "F", f"at most {limit}", figure <= limit)


def against_hledger(folder):
    if not shutil.which("hledger"):
        return print("hledger is not installed, so its two rows are left out.")
    journal = folder / "100000.journal"
    lines = (f"2026-01-01 t{n}\n  warband:w{n % 8}  {n % 90 + 1} gc\n  market\n\n" for n in range(100_000))
    journal.write_text("".join(lines))
    for word in ("verify", "standings"):
        figure = 1 / ratio(on(campaign_of(folder, 100_000), word), ["hledger", "-f", str(journal), "balance"], 7)[0]
        show(f"{word} at 100,000 events, against hledger balance", figure, "times faster", "at least 5", figure >= 5)
    return None


def growth(folder):
    for word in ("verify", "standings"):
        figure, peak = ratio(on(campaign_of(folder, 1_000_000), word), on(campaign_of(folder, 100_000), word), 3)
        show(f"{word} from 100,000 to 1,000,000 events", figure, "times", "at most 12", figure <= 12)
        show(f"{word} at 1,000,000 events", peak, "MB", "under 500", peak < 500)
    exports = [["export", str(folder / f"out.{kind}"), "--overwrite"] for kind in EXPORTS]
    for words in (["replay"], *exports):
        figure, _ = ratio(on(campaign_of(folder, 200_000), *words), on(campaign_of(folder, 20_000), *words), 3)
        name = f"export {Path(words[1]).suffix}" if words[1:] else words[0]
        show(f"{name} from 20,000 to 200,000 events", figure, "times", "at most 12", figure <= 12)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default="wyrdcry")
    parser.add_argument("--quick", action="store_true", help="only the rows at 20,000 events, and the draw")
    parser.add_argument("--pages", action="store_true", help="only the rows through `serve`")
    parser.add_argument("--keep", type=Path, help="keep the campaigns in this folder, for the next run")
    parser.add_argument("--make", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.make:  # in a process of its own, since a child's peak memory starts from its parent's
        return (make if options.make.stem.isdecimal() else make_corrected)(options.make)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / options.game
        folder.mkdir(parents=True, exist_ok=True)
        for package in (cli, ledger, projections):  # as an installer does
            compileall.compile_dir(package.__path__[0], quiet=1)
        print(f"F is {floor(9) * 1000:.0f} ms on {os.cpu_count()} cores, Python {sys.version.split()[0]}")
        if not options.pages:
            everyday(folder)
            draws(folder)
            histories(folder)
        if not (options.pages or options.quick):
            against_hledger(folder)
            growth(folder)
        # These come last, since they make this process large, and a child's peak memory starts from that.
        nobody_waits(folder, 20_000, 1)
        if not options.quick:
            nobody_waits(folder, 100_000, 3)
        club_nights(folder)
    return None


main()
