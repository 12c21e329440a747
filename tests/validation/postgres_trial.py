"""Calibrates Shardlab on one idle shard, and then holds its predictions against loads that it has not seen."""

import random

from postgres_rig import WARMUP, Request
from support import shardlab, table

AIMS = {"share": 0.02, "saturation": 0.10, "p50": 0.15, "p99": 0.25}


def arrivals(draw, rate, seconds, seed):
    """Poisson. `draw(dice)` gives a request's shards, its SQL and the name of its query."""
    dice, requests, due = random.Random(seed), [], 0.0
    while (due := due + dice.expovariate(rate) * 1e6) < WARMUP + seconds * 1e6:
        requests.append(Request(due, *draw(dice)))
    return requests


def error(predicted, measured, aim):
    miss = predicted / measured - 1
    text = f"{miss:+.1%}".replace("-", "−")
    return text if abs(miss) <= AIMS[aim] else f"**{text}**"


class Trial:
    def __init__(self, shards, scenario, draws):
        """`draws` has a way to draw requests for each design of the scenario."""
        self.shards, self.scenario, self.draws = shards, scenario, draws
        self.settings, self.rows, self.saturations, self.lateness = [], [], [], 0
        self.figures = {}

    def calibrate(self, draw, queries, rate, seconds):
        outcome = self.shards.drive(arrivals(draw, rate, seconds, 0))
        found = []
        for query in queries:
            mean, variation = outcome.service(query)
            self.settings += [f"query.{query}.service={mean:.4f}ms", f"query.{query}.cv={variation:.4f}"]
            found.append(f"`{query}` {mean:.3g} ms with a variation of {variation:.2f}")
        self.calibration = f"Calibrated on one shard at {rate} requests a second for {seconds} s: {'; '.join(found)}."

    def predict(self, design, rate):
        return shardlab("run", self.scenario, *self.settings, f"clients.app.rate={rate}")[design]

    def ceiling(self, design):
        """The rate at which Shardlab has the busiest shard fully busy."""
        return 100 / max(node["offered_load"] for node in self.predict(design, 100)["nodes"])

    def compare(self, design, rate, seconds):
        ours = self.predict(design, rate)
        theirs = self.shards.drive(arrivals(self.draws[design], rate, seconds, len(self.rows) + 1))
        self.lateness = max(self.lateness, theirs.lateness)
        operations = [shard["operations"] for shard in ours["shards"]]
        shares = max(((count / sum(operations), share) for count, share in zip(operations, theirs.shares, strict=True)),
                     key=lambda pair: abs(pair[0] / pair[1] - 1))
        row = [design, f"{rate:,}", f"{max(node['utilization'] for node in ours['nodes']):.0%}"]
        if len(operations) > 1:
            row.append(error(*shares, "share"))
        for name, measured in (("p50", theirs.p50), ("p99", theirs.p99)):
            predicted = ours["latency_ms"][name]
            self.figures[name, rate, design] = predicted, measured
            row += [f"{predicted:.3g}", f"{measured:.3g}", error(predicted, measured, name)]
        self.rows.append(row)

    def saturate(self, design, seconds):
        predicted = self.ceiling(design)
        requests = arrivals(self.draws[design], 1.5 * predicted, seconds, 99)
        measured = 1.5 * predicted * self.shards.drive(requests).kept_up()
        self.saturations.append([design, f"{predicted:,.0f}", f"{measured:,.0f}", error(predicted, measured, "saturation")])

    def markdown(self):
        shares = ["Worst share"] if len(self.shards.ports) > 1 else []
        headings = ["Design", "Requests a second", "Busiest shard", *shares, "p50 in ms, predicted", "measured", "error",
                    "p99 in ms, predicted", "measured", "error"]
        return "\n".join([f"{self.calibration}\n", table(headings, self.rows),
                          table(["Design", "Saturates at, predicted", "measured", "error"], self.saturations),
                          f"The driver sent 99% of each run's requests within {self.lateness:.2f} ms of their time."])
