"""Times whole `shardlab run` commands, and prints Markdown tables for docs/performance.md."""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from features import FEATURES, PLAIN, ROUGH, TENFOLD, Case, write_inputs

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build/release"
SHARDLAB = os.environ.get("SHARDLAB", BUILD / "shardlab")
RACES = ["point", "fanout", "large"]


@dataclass
class Timing:
    answer: dict
    cpu: float
    wall: float
    megabytes: float


def timed(command):
    # GNU time, because a child of this process would report this process's peak memory if that were the larger.
    start = time.perf_counter()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(["time", "--format=%M", *command], capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(json.loads(done.stdout), cpu, wall, int(done.stderr.split()[-1]) * 1024 / 1e6)


def medians(commands, repeats):
    """Takes the commands in turn, so that a change in the machine's speed falls on all of them."""
    rounds = [[timed(command) for command in commands] for _ in range(repeats)]
    return [Timing(runs[0].answer, *map(statistics.median, zip(*((r.cpu, r.wall, r.megabytes) for r in runs))))
            for runs in zip(*rounds)]


def shardlab(folder, case, changes=(), threads=1):
    arguments = replace(case, changes=[*case.changes, *changes]).arguments()
    return [SHARDLAB, "run", folder / f"{case.scenario}.toml", "--json", f"--threads={threads}", *arguments]


def millions(timing):
    return sum(design["requests"]["offered"] for design in timing.answer["designs"]) / 1e6


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def race(name, repeats):
    ours = [shardlab(HERE / "scenarios", Case(name, changes, name)) for changes in ([], ROUGH)]
    commands = [[BUILD / "tests/bench/peers/baseline", name], *ours]
    baseline, plain, rough = medians(commands, repeats)
    p99 = plain.answer["designs"][0]["latency_ms"]["p99"]
    # A race means something only if both did the same work.
    if abs(millions(plain) * 1e6 / baseline.answer["requests"] - 1) > 0.005 or abs(p99 / baseline.answer["p99_ms"] - 1) > 0.03:
        sys.exit(f"{name}: {millions(plain)} million requests with a p99 of {p99} ms, but the baseline has {baseline.answer}")
    for label, ours in ((name, plain), (f"{name}, jitter and time-outs", rough)):
        row(label, f"{millions(ours):.1f}", f"{ours.cpu:.2f}", f"{baseline.cpu:.2f}", f"{baseline.cpu / ours.cpu:.1f}×",
            f"{millions(ours) / ours.cpu:.1f}", f"{ours.megabytes:.0f}")


def operations(timing, case):
    [design] = timing.answer["designs"]
    return sum(node["operations"] for node in design["nodes"]) + (design["requests"]["offered"] if case.cached else 0)


def feature(folder, case, repeats):
    """A run of next to no length measures the set-up, which is taken off."""
    commands = [shardlab(folder, each, changes) for each in (case, PLAIN) for changes in ([], ["run.duration=10ms"])]
    whole, setup, plain, plain_setup = medians(commands, repeats)
    cost = (whole.cpu - setup.cpu) / (operations(whole, case) - operations(setup, case))
    plain_cost = (plain.cpu - plain_setup.cpu) / (operations(plain, PLAIN) - operations(plain_setup, PLAIN))
    row(case.name, f"{operations(whole, case) / 1e6:.1f}", f"{cost * 1e9:.0f}", f"{cost / plain_cost:.1f}×",
        f"{whole.megabytes:.0f}")


def tenfold(folder, case, changes, repeats):
    small, large = medians([shardlab(folder, case), shardlab(folder, case, changes)], repeats)
    row(case.name, f"{small.cpu:.2f}", f"{large.cpu:.2f}", f"{large.cpu / small.cpu:.1f}×", f"{small.megabytes:.0f}",
        f"{large.megabytes:.0f}")


def two_cores(folder, name, changes, repeats):
    both = Case(name, ["design.twin={ extends = 'hash' }", "run.duration=100s", *changes])
    one, two = medians([shardlab(folder, both, threads=threads) for threads in (1, 2)], repeats)
    row(name, f"{one.wall:.2f}", f"{two.wall:.2f}", f"{one.wall / two.wall:.2f}×", f"{two.cpu / one.cpu:.2f}×")


def tables(folder):
    """Each table's heading, the function that prints one of its rows, and each row's name and arguments."""
    yield (("Workload", "Million requests", "CPU s", "Baseline CPU s", "Speed-up", "Million a CPU s", "Peak MB"), race,
           [(name, [name]) for name in RACES])
    yield (("Feature", "Million operations", "CPU ns each", "Against hash", "Peak MB"), feature,
           [(case.name, [folder, case]) for case in (PLAIN, *FEATURES)])
    yield (("Tenfold", "CPU s", "Then", "Factor", "Peak MB", "Then"), tenfold,
           [(case.name, [folder, case, changes]) for case, changes in TENFOLD])
    yield (("Two designs", "Wall s, one thread", "Two threads", "Speed-up", "CPU time"), two_cores,
           [(name, [folder, name, changes]) for name, changes in (("hash", []), ("jitter and time-outs", ROUGH))])


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, choices=range(1, 100), metavar="N", help="runs of each case (5)")
    parser.add_argument("--only", default="", type=re.compile, metavar="REGEX",
                        help='only the rows that match, as in "Feature: engine" or "Tenfold"')
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        chosen = [(heading, measure, [arguments for name, arguments in rows if options.only.search(f"{heading[0]}: {name}")])
                  for heading, measure, rows in tables(Path(folder))]
        if not any(rows for _, _, rows in chosen):
            parser.error(f"no row is named like {options.only.pattern!r}")
        write_inputs(Path(folder))
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        print(f"{processor[1] if processor else os.uname().machine}, {len(os.sched_getaffinity(0))} cores; "
              f"medians of {options.repeats}.")
        for heading, measure, rows in chosen:
            if rows:
                header(*heading)
            for arguments in rows:
                measure(*arguments, options.repeats)


if __name__ == "__main__":
    main()
