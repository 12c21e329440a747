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


def settings_from(outcome, queries):
    return [setting for query in queries for mean, variation in [outcome.service(query)]
            for setting in (f"query.{query}.service={mean:.4f}ms", f"query.{query}.cv={variation:.4f}")]


class Trial:
    def __init__(self, shards, scenario, draws):
        """`draws` has a way to draw requests for each design of the scenario."""
        self.shards, self.scenario, self.draws = shards, scenario, draws
        self.settings, self.rows, self.saturations, self.lateness = [], [], [], 0
        self.figures, self.outcomes = {}, []

    def calibrate(self, draw, queries, rate, seconds):
        outcome = self.shards.drive(arrivals(draw, rate, seconds, 0))
        self.queries, self.settings = queries, settings_from(outcome, queries)
        found = ["`{}` {:.3g} ms with a variation of {:.2f}".format(query, *outcome.service(query)) for query in queries]
        self.calibration = f"Calibrated on one shard at {rate} requests a second for {seconds} s: {'; '.join(found)}."

    def predict(self, design, rate):
        return shardlab("run", self.scenario, *self.settings, f"clients.app.rate={rate}")[design]

    def ceiling(self, design):
        """The rate at which Shardlab has the busiest shard fully busy."""
        return 100 / max(node["offered_load"] for node in self.predict(design, 100)["nodes"])

    def compare(self, design, rate, seconds):
        ours = self.predict(design, rate)
        theirs = self.shards.drive(arrivals(self.draws[design], rate, seconds, len(self.rows) + 1))
        self.outcomes.append((design, rate, theirs))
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

    def hindsight(self):
        """No prediction: it tells an error in the service times from one in the queueing."""
        rows = []
        for design, rate, theirs in self.outcomes:
            ours = shardlab("run", self.scenario, *settings_from(theirs, self.queries), f"clients.app.rate={rate}")[design]["latency_ms"]
            rows.append([f"{rate:,}", *(f"{theirs.service(query)[0]:.3g}" for query in self.queries),
                         error(ours["p50"], theirs.p50, "p50"), error(ours["p99"], theirs.p99, "p99")])
        return table(["Requests a second", *(f"`{query}` in ms" for query in self.queries), "Error of p50", "of p99"], rows, 0)

    def markdown(self):
        shares = ["Worst share"] if len(self.shards.ports) > 1 else []
        headings = ["Design", "Requests a second", "Busiest shard", *shares, "p50 in ms, predicted", "measured", "error",
                    "p99 in ms, predicted", "measured", "error"]
        return "\n".join([f"{self.calibration}\n", table(headings, self.rows),
                          table(["Design", "Saturates at, predicted", "measured", "error"], self.saturations),
                          f"The driver sent 99% of each run's requests within {self.lateness:.2f} ms of their time."])
