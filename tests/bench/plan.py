#!/usr/bin/env python3
"""Times `shardlab plan` on the bundled scenarios, beside a run of each, and prints a Markdown table."""

import argparse
import os
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def measure(command):
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=ROOT / "build/release/shardlab")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Scenario | Plan, s | Plan, CPU s | Peak MB | One run, CPU s |\n|---|--:|--:|--:|--:|")
    for file in sorted((ROOT / "scenarios").glob("*.toml")):
        plans = [measure([options.program, "plan", file, "--json"]) for _ in range(options.repeats)]
        wall, cpu, memory = map(statistics.median, zip(*plans))
        run = measure([options.program, "run", file, "--json"])[1]
        print(f"| {file.stem} | {wall:.1f} | {cpu:.1f} | {memory:.0f} | {run:.2f} |", flush=True)


if __name__ == "__main__":
    main()
