#!/usr/bin/env python3
"""Times a study of each bundled scenario and of a large one, beside a run of each, and prints a Markdown table."""

import argparse

from bench import BUILD, HERE, header, row, timed

STUDIES = {"plan": [], "luck": [], "search": [], "sensitivity": [], "sweep": ["--vary", "run.seed=1..4"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", nargs="?", default="plan", choices=STUDIES, help="plan, unless another is named")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the scenarios whose name holds this")
    options = parser.parse_args()
    header("Scenario", f"{options.study}, s", "CPU s", "Peak MB", "One run, CPU s")
    for file in [*sorted(HERE.parent.parent.glob("scenarios/*.toml")), HERE / "scenarios/eight.toml"]:
        if options.only in file.stem:
            study = timed([BUILD / "shardlab", options.study, file, "--json", *STUDIES[options.study]])
            run = timed([BUILD / "shardlab", "run", file, "--json"])
            row(file.stem, f"{study.wall:.1f}", f"{study.cpu:.1f}", f"{study.megabytes:.0f}", f"{run.cpu:.2f}")


if __name__ == "__main__":
    main()
