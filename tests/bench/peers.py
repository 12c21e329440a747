"""Times the three workloads on general-purpose simulators beside Shardlab, in million requests a CPU second."""

import argparse
import sys

from bench import BUILD, HERE, RACES, SHARDLAB, header, medians, millions, row

# SimPy would take minutes over the whole of each.
SIMPY_SHARES = {"point": 0.04, "fanout": 0.04, "large": 0.03}


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench peers", description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 100), metavar="N", help="runs of each (3)")
    repeats = parser.parse_args().repeats

    header("Workload", "Shardlab", "Baseline", "ns-3", "SimPy")
    for name in RACES:
        scenario = HERE / f"scenarios/{name}.toml"
        ours, *peers = medians([[SHARDLAB, "run", scenario, "--json", "--threads=1"],
                                [BUILD / "tests/bench/peers/baseline", name],
                                [BUILD / "tests/bench/peers/on_ns3", name],
                                [sys.executable, HERE / "peers/on_simpy.py", scenario, str(SIMPY_SHARES[name])]], repeats)
        p99 = ours.answer["designs"][0]["latency_ms"]["p99"]
        if any(abs(peer.answer["p99_ms"] / p99 - 1) > 0.03 for peer in peers):
            sys.exit(f"{name}: a p99 of {p99} ms, but the peers have {[peer.answer for peer in peers]}")
        speed = millions(ours) / ours.cpu
        theirs = [peer.answer["requests"] / 1e6 / peer.cpu for peer in peers]
        row(name, f"{speed:.1f}", *(f"{each:.2g} ({speed / each:.{0 if speed > 20 * each else 1}f}×)" for each in theirs))


if __name__ == "__main__":
    main()
