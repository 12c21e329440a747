"""How often the 95% intervals hold the true figures of M/M/c queues, and how often two seeds are called different."""

import json
import math
import tempfile
from pathlib import Path

from support import BUILD, output, table

SEEDS = 200
# Workers, load, and what else is set.
CASES = [(1, 0.3, []), (8, 0.7, ["run.duration=20s"]), (1, 0.9, []), (8, 0.95, ["run.duration=20s"]), (1, 0.95, []),
         (1, 0.9, ["run.duration=20s", "run.replications=5"])]


def truth(workers, load):
    """By Erlang's C formula, in mean service times."""
    blocked = 1.0
    for count in range(1, workers + 1):
        blocked = workers * load * blocked / (count + workers * load * blocked)
    waits, drain = blocked / (1 - load * (1 - blocked)), workers * (1 - load)

    def slower_than(time):
        return (1 - waits) * math.exp(-time) + waits * (drain * math.exp(-time) - math.exp(-drain * time)) / (drain - 1)

    def percentile(quantile):
        low, high = 0.0, 1e4
        for _ in range(60):
            middle = (low + high) / 2
            low, high = (middle, high) if slower_than(middle) > 1 - quantile else (low, middle)
        return low

    return {"mean": 1 + waits / drain, "p50": percentile(0.5), "p99": percentile(0.99), "utilization": load}


def row_of(workers, load, settings, folder):
    settings = [f"node_type.server.workers={workers}", f"clients.app.rate={1000 * workers * load:g}", *settings]
    runs = []
    for seed in range(1, SEEDS + 1):
        overrides = [word for setting in [*settings, f"run.seed={seed}"] for word in ("--set", setting)]
        text = output(BUILD / "shardlab", "run", Path(__file__).with_suffix(".toml"), "--json", *overrides)
        (folder / f"{seed}.json").write_text(text)
        runs.append(json.loads(text)["designs"][0])
    held = [sum(run["headline"][name]["low"] <= value <= run["headline"][name]["high"] for run in runs) / SEEDS
            for name, value in truth(workers, load).items()]

    def differ(seed):
        changes = json.loads(output(BUILD / "shardlab", "diff", folder / f"{seed}.json", folder / f"{seed + 1}.json", "--json"))["changes"]
        return any(change["figure"] == "p99" for change in changes)

    different = sum(map(differ, range(1, SEEDS, 2))) / (SEEDS / 2)
    length = " × ".join(setting.split("=")[1].replace("s", " s") for setting in settings[2:]) or "60 s"
    return [f"M/M/{workers} at {load:.0%}", length, *(f"{share:.1%}" if share >= 0.9 else f"**{share:.1%}**" for share in held),
            f"{different:.0%}", f"{sum(bool(run.get('cautions')) for run in runs) / SEEDS:.0%}"]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        rows = [row_of(*case, Path(folder)) for case in CASES]
    return table(["Queue", "Run", "Mean held", "p50 held", "p99 held", "Load held", "p99 called different", "Cautioned"], rows, 2)
