"""Times whole `shardlab run` commands, and prints Markdown tables for docs/performance.md."""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build/release"
ROUGH = ["--set", "network.jitter=0.25", "--set", "clients.web.timeout=200ms", "--set", "clients.web.retries=2"]
SCANS = ["--set", "clients.web.mix={ get = 95, report = 5 }"]
TWO = ["--design", "hash", "--design", "ring"]

RACES = ["point", "fanout", "large"]
# Name, scenario, threads, further arguments.
SHAPES = [
    ("hash", "shapes", 1, ["--design", "hash"]),
    ("hash, ring", "shapes", 1, ["--design", "ring"]),
    ("hash, rendezvous", "shapes", 1, ["--design", "rendezvous"]),
    ("hash, compound key", "shapes", 1, ["--design", "compound"]),
    ("hash, text key", "shapes", 1, ["--design", "text"]),
    *((f"hash of {name}", "shapes", 1, ["--design", "hash", "--set", f"design.hash.hash={name}"])
      for name in ("citus", "redis", "mongodb", "vitess-hash")),
    ("range", "shapes", 1, ["--design", "range"]),
    ("range, 5% scans", "shapes", 1, ["--design", "range", *SCANS]),
    ("lookup", "shapes", 1, ["--design", "lookup"]),
    ("geo", "shapes", 1, ["--design", "geo"]),
    ("two designs, one thread", "shapes", 1, TWO),
    ("two designs, two threads", "shapes", 2, TWO),
    ("large, ten times as long", "large", 1, ["--set", "run.duration=50s"]),
    ("100,000 shards, 10,000 nodes, 10¹² rows", "limits", 1, []),
]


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


def shardlab(scenario, threads, arguments):
    return [BUILD / "shardlab", "run", HERE / f"scenarios/{scenario}.toml", "--json", f"--threads={threads}", *arguments]


def millions(timing):
    return sum(design["requests"]["offered"] for design in timing.answer["designs"]) / 1e6


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def race(name, repeats):
    commands = [[BUILD / "tests/bench/baseline", name], shardlab(name, 1, []), shardlab(name, 1, ROUGH)]
    baseline, plain, rough = medians(commands, repeats)
    p99 = plain.answer["designs"][0]["latency_ms"]["p99"]
    # A race means something only if both did the same work.
    if abs(millions(plain) * 1e6 / baseline.answer["requests"] - 1) > 0.005 or abs(p99 / baseline.answer["p99_ms"] - 1) > 0.03:
        sys.exit(f"{name}: {millions(plain)} million requests with a p99 of {p99} ms, but the baseline has {baseline.answer}")
    for label, ours in ((name, plain), (f"{name}, jitter and time-outs", rough)):
        row(label, f"{millions(ours):.1f}", f"{ours.cpu:.2f}", f"{baseline.cpu:.2f}", f"{baseline.cpu / ours.cpu:.1f}×",
            f"{millions(ours) / ours.cpu:.1f}", f"{ours.megabytes:.0f}")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, choices=range(1, 100), metavar="N", help="runs of each case (5)")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the cases whose name holds this")
    options = parser.parse_args()
    races = [name for name in RACES if options.only in name]
    shapes = [shape for shape in SHAPES if options.only in shape[0]]
    if not races and not shapes:
        parser.error(f"no case is named like {options.only!r}")

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{processor[1] if processor else os.uname().machine}, {len(os.sched_getaffinity(0))} cores; "
          f"medians of {options.repeats}.")
    if races:
        header("Workload", "Million requests", "CPU s", "Baseline CPU s", "Speed-up", "Million a CPU s", "Peak MB")
    for name in races:
        race(name, options.repeats)
    if shapes:
        header("Shape", "Million requests", "CPU s", "Wall s", "Million a CPU s", "Peak MB")
    for name, *command in shapes:
        [ours] = medians([shardlab(*command)], options.repeats)
        row(name, f"{millions(ours):.1f}", f"{ours.cpu:.2f}", f"{ours.wall:.2f}", f"{millions(ours) / ours.cpu:.1f}",
            f"{ours.megabytes:.0f}")


if __name__ == "__main__":
    main()
