"""The scenarios in scenarios/cases against what their sources report. As a program, it fails if one no longer holds."""

import collections
import statistics
import sys

from support import ROOT, shardlab, table

# A figure holds if it is within `tolerance` of the published one, as a share. With none, it is a known miss.
Row = collections.namedtuple("Row", "figure published simulated form tolerance", defaults=("{:.1%}", 0.02))


def run(case, *settings):
    return shardlab("run", ROOT / f"scenarios/{case}.toml", *settings)


def failed(group):
    return group["requests"]["failed"] / group["requests"]["offered"]


def held(design):
    return [node for node in design["nodes"] if node["bytes"] > 0]


def fan_out_tail(case):
    wide = run(case, "design.leaves.nodes=2000", "query.search.slow.share=0.01%", "run.duration=90s")
    # Four binomial standard errors.
    yield Row("Slow requests, of 100 servers", 0.634, failed(run(case)["leaves"]), tolerance=0.03)
    yield Row("The same of 2,000", 0.181, failed(wide["leaves"]), tolerance=0.14)


def hedging(case):
    designs = run(case)
    plain, hedged = (sum(shard["operations"] for shard in designs[name]["shards"]) for name in ("plain", "hedged"))
    yield Row("p99.9 (fitted)", 1800, designs["plain"]["latency_ms"]["p999"], "{:,.0f} ms")
    yield Row("Further calls (fitted)", 0.02, hedged / plain - 1, tolerance=0.1)
    yield Row("p99.9, hedged", 74, designs["hedged"]["latency_ms"]["p999"], "{:.0f} ms", None)
    yield Row("Hedging cuts it twentyfold or more", True, designs["hedged"]["latency_ms"]["p999"] < 90, "")


def ring_spread(case):
    designs = run(case)

    def spread(name):
        sizes = [node["bytes"] for node in designs[name]["nodes"]]
        return statistics.pstdev(sizes) / statistics.fmean(sizes)

    # The deviation of 1,000 exponential shares is itself known to 4.5%, and of normal ones to 2.2%: three such errors.
    for points, published in ((1, 0.998), (10, 0.315), (100, 0.0997), (1000, 0.0316)):
        yield Row(f"Spread at {points:,} a node", published, spread(f"points_{points}"), "{:.3g}", 0.135 if points < 100 else 0.07)
    yield Row("Jump hash is even to 0.1%", True, spread("jump") < 0.001, "")
    yield Row("Moved from 10 to 12, jump", 1 / 6, designs["jump_grows"]["rebalance"]["share_moved"])
    yield Row("The same, modulo", 5 / 6, designs["modulo_grows"]["rebalance"]["share_moved"])


def retry_storm(case):
    def collapses(*settings):
        # Only the last minute counts, long after the stall.
        return failed(run(case, "run.duration=10min", "run.warmup=9min", *settings)["long_queue"]) > 0.5

    yield Row("Stays down at 280 a second", True, collapses(), "")
    yield Row("Stays down at 140", False, collapses("clients.web.rate=140"), "")
    yield Row("Stays down at 280 without retries", False, collapses("clients.web.retries=0"), "")


def notion(case):
    designs = run(case)
    after = designs["all_new"]
    each = collections.Counter(shard["node"] for shard in after["shards"])
    yield Row("Hosts with exactly 5 shards", 96, list(each.values()).count(5), "{}", 0)
    yield Row("Data copied", 1, after["rebalance"]["share_moved"], "{:.0%}")
    yield Row("The same, had the old hosts stayed (derived)", 2 / 3, designs["reusing_the_old"]["rebalance"]["share_moved"], "{:.0%}")
    yield Row("CPU before (fitted)", 0.9, statistics.fmean(node["utilization"] for node in designs["before"]["nodes"]), "{:.0%}")
    yield Row("CPU after", 0.2, statistics.fmean(node["utilization"] for node in held(after)), "{:.0%}", None)


def cosmos_split(case):
    designs = run(case)
    sizes = {name: sorted((round(shard["bytes"] / 1e9) for shard in design["shards"]), reverse=True) for name, design in designs.items()}
    yield Row("GB after one split", [40, 20, 20], sizes["one_split"], "{}")
    yield Row("GB after both", [20, 20, 20, 20], sizes["both_split"], "{}")
    for rate, throttles in ((19_500, False), (21_000, True)):
        yield Row(f"One split throttles at {rate:,} RU/s (derived)", throttles, failed(run(case, f"clients.app.rate={rate}")["one_split"]) > 0.001, "")
    yield Row("Both throttle at 29,000 (derived)", False, failed(designs["both_split"]) > 0.001, "")


def dynamodb_hot_key(case):
    designs = run(case)
    for name, label in (("four_partitions", "Writes throttled, 4 partitions"), ("many_partitions", "The same, 256")):
        yield Row(f"{label} (derived)", 0.75, failed(designs[name]["queries"]["record"]))
    yield Row("The same with a suffix", 0, failed(designs["with_a_suffix"]["queries"]["record"]))
    yield Row("Queries to read a day", 200, designs["with_a_suffix"]["queries"]["read_a_day"]["operations_per_request"], "{:.0f}")


def foursquare(case):
    designs = run(case)
    yield Row("Memory in use, of the cluster's (derived)", 0.886, statistics.fmean(node["memory_needed"] for node in designs["as_it_was"]["nodes"]), "{:.0%}")
    yield Row("The full shard is overloaded (fitted)", True, designs["as_it_was"]["overloaded"], "")
    yield Row("An even split would be (derived)", False, designs["even"]["overloaded"], "")
    yield Row("It still is with 5% moved", True, designs["third_shard"]["overloaded"], "", None)


def mongodb_balancer(case):
    designs = run(case)
    four, eight = designs["to_four"]["rebalance"], designs["to_eight"]["rebalance"]
    yield Row("Days for 500 GB (derived; its owner said 13)", 14.9, four["seconds"] / 86_400, "{:.1f}")
    yield Row("GB an hour with six new shards (derived)", 1.4, eight["bytes_moved"] / 1e9 / (eight["seconds"] / 3600), "{:.2f}")
    inserts = [shard["operations"] for shard in designs["rising_key"]["shards"]]
    yield Row("Inserts on one shard, rising key", 1, max(inserts) / sum(inserts), "{:.0%}")


def elasticsearch_routing(case):
    designs = run(case)
    for name, shards in (("three", [2, 1, 1]), ("four", [0, 0, 0]), ("five", [4, 3, 0])):
        found = [hot["shard"] for hot in sorted(designs[name]["hot_keys"], key=lambda hot: hot["key"])]
        yield Row(f"Shards of the three values, of {name} (derived)", shards, found, "{}")


def cross_shard_commits(case):
    load = {name: statistics.fmean(node["utilization"] for node in design["nodes"]) for name, design in run(case).items()}
    for shards, published in ((2, 1.001), (5, 1.120), (10, 1.535)):
        yield Row(f"Throughput of {shards} shards, against one", published, load["shards_1"] / load[f"shards_{shards}"], "{:.3f}", 0.005)


def quorum_regions(case):
    designs = run(case)
    for label, design, clients, published, tolerance in (("Local read (fitted)", "los_angeles", "los_angeles_reads", 7.6, 0.02),
                                                         ("Read from the east", "los_angeles", "east_reads", 72.0, 0.05),
                                                         ("Local insert (fitted)", "oregon", "oregon_inserts", 48.4, 0.02),
                                                         ("Insert from the east", "oregon", "east_inserts", 116.9, 0.05)):
        yield Row(label, published, designs[f"led_in_{design}"]["clients"][clients]["latency_ms"]["p50"], "{:.1f} ms", tolerance)


CASES = {"cases/fan-out-tail": fan_out_tail, "cases/hedging": hedging, "cases/ring-spread": ring_spread,
         "retry-storm": retry_storm, "cases/notion": notion, "cases/cosmos-split": cosmos_split,
         "cases/dynamodb-hot-key": dynamodb_hot_key, "cases/foursquare": foursquare,
         "cases/mongodb-balancer": mongodb_balancer, "cases/elasticsearch-routing": elasticsearch_routing,
         "cases/cross-shard-commits": cross_shard_commits, "cases/quorum-regions": quorum_regions}


def holds(row):
    if isinstance(row.published, (bool, list)):
        return row.published == row.simulated
    return abs(row.simulated - row.published) <= (0.05 if row.tolerance is None else row.tolerance) * row.published


def judged():
    return [(case, list(rows(case))) for case, rows in CASES.items()]


def markdown(cases):
    lines = []
    for case, rows in cases:
        for row in rows:
            published, simulated = (("yes" if value else "no") if isinstance(value, bool) else row.form.format(value).strip("[]")
                                    for value in (row.published, row.simulated))
            link = f"[{case.split('/')[-1]}](../scenarios/{case}.toml)" if row is rows[0] else ""
            lines.append([link, row.figure, published, simulated if holds(row) else f"**{simulated}**"])
    return table(["Scenario", "Figure", "Published", "Simulated"], lines, 2)


def measure():
    return markdown(judged())


if __name__ == "__main__":
    results = judged()
    print(markdown(results))
    sys.exit(any(row.tolerance is not None and not holds(row) for _, rows in results for row in rows))
