#!/usr/bin/env python3
"""Times what comes before the first event of a run and after its last, on the bundled scenarios and at the limits."""

import argparse
import tempfile
from pathlib import Path

from bench import BUILD, HERE, header, row, timed
from large_scenarios import cases, scenario, write_sample


def stages(name, file, *more):
    timing = timed([BUILD / "tests/bench/stage_times", file])
    row(name, f"{1e3 * timing.answer['before']:.0f}", f"{1e3 * timing.answer['after']:.0f}", f"{timing.megabytes:.0f}", *more)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the cases whose name holds this")
    only = parser.parse_args().only
    columns = ["Before, CPU ms", "After, CPU ms", "Peak MB"]
    print("Before: reading the scenario, and setting up its slowest design. After: the results of the slowest.")

    header("Bundled scenario", *columns, "Whole run, CPU s")
    for file in sorted(HERE.parent.parent.glob("scenarios/**/*.toml")):
        if only in file.stem:
            stages(file.stem, file, f"{timed([BUILD / 'shardlab', 'run', file, '--json', '--threads=1']).cpu:.2f}")

    header("100,000 shards, 10,000 nodes, 10¹² rows", *columns)
    with tempfile.TemporaryDirectory() as folder:
        write_sample(Path(folder) / "sample.csv")
        file = Path(folder) / "large.toml"
        for name, shape in cases():
            if only in name:
                file.write_text(scenario(shape))
                stages(name, file)


if __name__ == "__main__":
    main()
