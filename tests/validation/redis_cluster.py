"""Keys and requests on a real Redis Cluster, before and after it gains a fourth master."""

import contextlib
import os
import random
import re
import secrets
import subprocess
import tempfile
from pathlib import Path

from support import free_ports, output, server, shardlab, table, wait_until

TENANTS, TAGGED_KEYS, PLAIN_KEYS, REQUESTS = 2_000, 40_000, 10_000, 100_000

SCENARIO = """format = 1
[run]
duration = "130s"
warmup = "10s"
[table.keys]
sample = "keys.csv"
row_size = "1kB"
[query.get]
table = "keys"
where = ["key"]
service = "10us"
[clients.app]
trace = { file = "trace.csv", query = "get", column = "key" }
[node_type.master]
workers = 1
[design.three]
engine = "redis"
key = ["key"]
nodes = 3
[design.four]
extends = "three"
[[event]]
at = "1s"
action = "add_nodes"
count = 1
designs = ["four"]
"""


def zipf(dice, values, count):
    return dice.choices(values, [1 / rank for rank in range(1, len(values) + 1)], k=count)


def make_load():
    """Most keys carry their tenant as a hash tag, so a large tenant fills one slot."""
    dice = random.Random(1)
    keys = [f"order:{{t{tenant}}}:{number}" for number, tenant in enumerate(zipf(dice, range(TENANTS), TAGGED_KEYS))]
    keys += [f"session:{dice.getrandbits(48):x}" for _ in range(PLAIN_KEYS)]
    dice.shuffle(keys)
    return keys, zipf(dice, keys, REQUESTS)


def predict(folder, keys, requests):
    (folder / "keys.csv").write_text("key\n" + "".join(f"{key}\n" for key in keys))
    # The first request only starts the clock, so that the others come after the move.
    times = [0] + [20 + number / 1000 for number in range(len(requests))]
    rows = "".join(f"{time:.3f},{key}\n" for time, key in zip(times, [keys[0], *requests]))
    (folder / "trace.csv").write_text("time,key\n" + rows)
    (folder / "redis.toml").write_text(SCENARIO)
    designs = shardlab("run", folder / "redis.toml")

    def by_master(design):
        asked = [0] * len(design["nodes"])
        for shard in design["shards"]:
            asked[shard["node"]] += shard["operations"]
        return [(round(node["bytes"] / 1000), count) for node, count in zip(design["nodes"], asked)]

    return by_master(designs["three"]), by_master(designs["four"]), round(designs["four"]["rebalance"]["bytes_moved"] / 1000)


class Cluster:
    def __init__(self, folder, stack):
        ports = free_ports(8)
        self.ports = ports[:4]
        self.environment = {**os.environ, "REDISCLI_AUTH": secrets.token_hex()}
        for port, bus in zip(self.ports, ports[4:]):
            (folder / f"{port}.conf").write_text(
                f'bind 127.0.0.1\nport {port}\ncluster-port {bus}\ncluster-enabled yes\ndir "{folder}"\nsave ""\n'
                f"cluster-config-file nodes-{port}.conf\nrequirepass {self.environment['REDISCLI_AUTH']}\n")
            stack.enter_context(server("redis-server", folder / f"{port}.conf"))
            wait_until(lambda: self.answers(port), "Redis to start")
        self.buses = dict(zip(self.ports, ports[4:]))

    def call(self, *words, **options):
        return output("redis-cli", *words, env=self.environment, **options)

    def answers(self, port):
        return subprocess.run(["redis-cli", "-p", str(port), "ping"], env=self.environment, capture_output=True).returncode == 0

    def settle(self, count):
        def agreed():
            views = [self.call("-p", port, "cluster", "info") + self.call("-p", port, "cluster", "nodes") for port in self.ports[:count]]
            return all("cluster_state:ok" in view and view.count("master") == count for view in views)

        wait_until(agreed, "the masters to agree")

    def create(self):
        self.call("--cluster", "create", *(f"127.0.0.1:{port}" for port in self.ports[:3]), "--cluster-yes")
        self.settle(3)

    def grow(self):
        first = f"127.0.0.1:{self.ports[0]}"
        self.call("--cluster", "add-node", f"127.0.0.1:{self.ports[3]}", first)
        self.settle(4)
        self.call("--cluster", "rebalance", first, "--cluster-use-empty-masters")
        self.settle(4)

    def send(self, commands):
        self.call("-c", "-p", self.ports[0], input="".join(f"{command}\n" for command in commands))

    def owners(self):
        return {key: port for port in self.ports for key in self.call("-p", port, "--scan").split()}

    def serve(self, count, requests):
        """The keys and the requests that each master reports."""
        for port in self.ports[:count]:
            self.call("-p", port, "config", "resetstat")
        self.send(f"GET {key}" for key in requests)
        return [(int(self.call("-p", port, "dbsize")),
                 int(re.search(r"cmdstat_get:calls=(\d+)", self.call("-p", port, "info", "commandstats"))[1]))
                for port in self.ports[:count]]


def measure():
    keys, requests = make_load()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        *predicted, predicted_moves = predict(folder, keys, requests)
        cluster = Cluster(folder, stack)
        cluster.create()
        cluster.send(f"SET {key} 1" for key in keys)
        before, measured = cluster.owners(), [cluster.serve(3, requests)]
        cluster.grow()
        moves = sum(port != before[key] for key, port in cluster.owners().items())
        measured.append(cluster.serve(4, requests))

    rows = []
    for ours, theirs in zip(predicted, measured):
        for master, (our, their) in enumerate(zip(ours, theirs, strict=True)):
            rows.append([f"{master + 1} of {len(ours)}", *(f"{count:,}" for count in (our[0], their[0], our[1], their[1]))])
    rows.append(["Moved by the rebalance", f"{predicted_moves:,}", f"{moves:,}", "", ""])
    version = re.search(r"v=(\S+)", output("redis-server", "--version"))[1]
    same = predicted == measured and predicted_moves == moves
    return (table(["Master", "Keys, predicted", "measured", "Requests, predicted", "measured"], rows) +
            f"\nOn Redis {version}, {'every count matches' if same else '**some counts differ**'}.")
