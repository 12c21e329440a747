"""The cases of bench.py: scenarios/shapes.toml with one feature each, and the files that they need."""

import random
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENGINES = tomllib.loads((HERE.parent.parent / "resources/engines.toml").read_text())


@dataclass
class Case:
    """`changes` are the PATH=VALUE of `--set`, with $d for the design, $q for the query and $c for the clients."""

    name: str
    changes: list = field(default_factory=list)
    scenario: str = "shapes"
    options: list = field(default_factory=list)
    cached: bool = False  # Each request asks a cache, an operation that no node counts.

    def arguments(self):
        paths = {"$d": "design.hash", "$q": "query.get", "$c": "clients.web"}
        settings = (paths[change[:2]] + change[2:] if change[0] == "$" else change for change in self.changes)
        return [*self.options, *(word for setting in settings for word in ("--set", setting))]


def key(*parts):
    return f"$d.key={list(parts)}"


def query(body, rate=100_000):
    return [f"$q={{ {body} }}", f"$c.rate={rate}"]


def on_orders(body, rate=100_000):
    return query(f"table = 'orders', {body}", rate)


def users(count, think):
    return [f"$c={{ region = 'eu', users = {count}, think = '{think}' }}"]


def events(*bodies):
    return f"event=[{', '.join(f'{{ {body} }}' for body in bodies)}]"


RANGE = "$d.strategy=range"
ROUGH = ["network.jitter=0.25", "$c.timeout=200ms", "$c.retries=2"]
UPDATE = on_orders("kind = 'update', where = ['id', 'tenant_id']", 40_000)
MONTH = "range = { column = 'created_at', width = '30d' }, scan = '5ms'"
PARENTS = ["table.tenants={ rows = 20_000, columns.tenant_id = { kind = 'sequence' } }",
           "table.projects={ rows = 1_000_000, columns.id = { kind = 'sequence' }, "
           "columns.tenant_id = { kind = 'reference', table = 'tenants', skew = 0.7 } }",
           "table.orders.columns.project_id={ kind = 'reference', table = 'projects' }"]
TRANSFER = [*PARENTS, "$d.table.orders.key=['id']",
            *query("transaction = true, steps = [{ table = 'orders', kind = 'update', where = ['id'] }, "
                   "{ table = 'projects', kind = 'update', where = ['id', 'tenant_id'] }]", 20_000)]
OVERLOAD = ["node_type.standard.workers=1"]
STORM = [*OVERLOAD, "$c.rate=50_000", "$c.timeout=100ms", "$c.retries=3", "$c.backoff=10ms"]
FAILURES = ["$d.replicas=3", "$d.failover=1s", "$c.retries=1",
            events("at = '5ms', action = 'fail_node', node = 3, for = '5s'",
                   "at = '5ms', action = 'slow_node', node = 4, factor = 3, for = '10s'")]
REBALANCE = ["$d.rebalance={ rate = '500MB/s', parallel = 4, freeze = '50ms' }",
             events("at = '5ms', action = 'add_nodes', count = 16")]

PLAIN = Case("hash")
FEATURES = [
    *(Case(f"hash, {name}", [f"$d.placement={name}"]) for name in ("ring", "jump", "rendezvous")),
    Case("rendezvous, 1,024 shards", ["$d.placement=rendezvous", "$d.shards=1024"]),
    Case("rendezvous, unique keys", ["$d.placement=rendezvous", key("id")]),
    Case("rendezvous, unique keys, 1,024 shards", ["$d.placement=rendezvous", key("id"), "$d.shards=1024"]),
    Case("hash, salted", ["$d.salt={ ways = 4 }"]),
    Case("range", [RANGE, key("created_at")]),
    Case("range, compound key", [RANGE, key("tenant_id", "id")]),
    Case("lookup", ["$d.strategy=lookup", "$d.lookup={ cache_hit = '99%', service = '1ms' }"]),
    Case("lookup, directory nodes", ["$d.strategy=lookup", "$d.lookup={ cache_hit = '50%', service = '0.1ms', nodes = 4 }"]),
    Case("geo", ["$d.strategy=geo", key("country"), "$d.zones={ eu = ['DE', 'FR'], us = ['US'] }",
                 "$d.within={ key = ['tenant_id'] }"]),
    *(Case(f"engine {name}", [f"$d.engine={name}"]) for name in ENGINES),
    *(Case(f"hash of {name}", [f"$d.hash={name}"]) for name in ("vitess-hash", "ketama", "librdkafka")),
    *(Case(f"engine {name}, uuid key", [f"$d.engine={name}", key("token")]) for name in ("mongodb", "elasticsearch", "redis")),
    *(Case(f"{name}, unique keys", [setting, key("id")])
      for name, setting in (("engine mongodb", "$d.engine=mongodb"), ("hash of ketama", "$d.hash=ketama"))),
    Case("engine redis, time key", ["$d.engine=redis", key("created_at")]),
    Case("compound key", [key("tenant_id", "id")]),
    Case("text key", [key("country", "suffix(id, 3)")]),
    Case("uuid key", [key("token")]),
    Case("calendar key", [key("month(created_at)", "tenant_id")]),
    Case("picked rows", ["$q.pick={ by = 'id', skew = 0.8 }"]),
    Case("named tenants", ["table.orders.columns.tenant_id.heavy={ 7 = { rows = '1%', traffic = '5%' } }"]),
    Case("confined clients", ["$c.only={ country = ['DE'] }"]),
    Case("lognormal service", ["$q.distribution=lognormal"]),
    Case("sample table", ["table.orders={ sample = 'sample.csv', rows = 200_000_000 }",
                          *on_orders("where = ['tenant_id']")]),
    Case("parent path", [*PARENTS, "$d.table.orders.key=['project_id.tenant_id']", "$q.knows=['project_id.tenant_id']"]),
    Case("join", [*PARENTS, "$q.join=['projects']", "$d.table.projects.key=['id']", "$c.rate=50_000"]),
    Case("three steps", [*PARENTS, *query("steps = [" + ", ".join(
        f"{{ table = '{table}', where = ['tenant_id'] }}" for table in ("tenants", "projects", "orders")) + "]", 30_000)]),
    Case("20 keys a read", ["$q.keys=20", "$c.rate=5_000"]),
    Case("inserts", on_orders("kind = 'insert'")),
    Case("scatter", on_orders("service = '1ms'", 500)),
    Case("scatter, 8 at a time", [*on_orders("service = '1ms'", 400), "$d.parallelism=8"]),
    Case("scan of every shard", on_orders(MONTH, 500)),
    Case("scan of a range", [RANGE, key("created_at"), *on_orders(MONTH, 10_000)]),
    Case("scan of a tenant", [RANGE, key("tenant_id", "id"), *on_orders("where = ['tenant_id'], scan = '1ms'", 50_000)]),
    Case("scan of a country", on_orders("where = ['country'], scan = '5ms'", 400)),
    Case("scan, key of 50,000 texts", [key("city"), *on_orders("where = ['country'], scan = '5ms'", 400)], "cities"),
    Case("scan, ranges of 50,000 texts", [RANGE, key("city", "id"), *on_orders("where = ['city'], scan = '1ms'", 50_000)], "cities"),
    Case("scan, key of 50,000 texts and a month", [key("city", "month(created_at)"), *on_orders(MONTH, 400)], "cities"),
    Case("scan of a sample", ["table.orders={ sample = 'sample.csv', rows = 200_000_000 }",
                              *on_orders("where = ['country'], scan = '5ms'", 400)]),
    Case("replicas, reads", ["$d.replicas=3", "$d.read=nearest"]),
    *(Case(f"replicas, writes to {policy}", [*UPDATE, "$d.replicas=3", f"$d.write={policy}"])
      for policy in ("primary", "majority", "all")),
    Case("hedged reads", ["$d.replicas=2", "$d.hedge=3ms"]),
    Case("transactions, two phases", [*TRANSFER, "$d.commit_service=0.5ms"]),
    Case("transactions, eventual", [*TRANSFER, "$d.commit=eventual", "$c.rate=50_000"]),
    Case("index", ["$d.index.by_token={ table = 'orders', key = ['token'] }", *on_orders("where = ['token']", 50_000)]),
    Case("view", ["$d.view.totals={ table = 'orders', queries = ['totals'], key = ['id'] }",
                  "query.totals={ table = 'orders', where = ['id'] }", *on_orders("kind = 'insert'", 70_000)]),
    Case("cache", ["$d.cache={ hit = '50%' }"], cached=True),
    Case("quota", ["$d.quota={ reads = 1000 }"]),
    Case("locks", on_orders("kind = 'update', where = ['id', 'tenant_id'], lock = true")),
    Case("memory and bandwidth", ["node_type.standard.memory=100MB", "node_type.standard.bandwidth=1GB/s"]),
    Case("coordinators", ["$d.coordinator={ nodes = 4 }", "$c.rate=50_000"]),
    Case("500 coordinators", ["$d.coordinator={ nodes = 500 }", "$c.rate=50_000"]),
    Case("copied table", ["$d.table.orders.copied=true"]),
    Case("jitter and time-outs", ROUGH),
    Case("closed loop", users(14_000, "100ms")),
    Case("closed loop, a million users", users(1_000_000, "10s")),
    Case("closed loop, no pauses", [*users(200, "0s"), "network={ rtt = '0s' }", "$d.nodes={ eu = 64 }",
                                    "$q.service=2ms"]),
    Case("closed loop, rejected at once", [*users(100, "0s"), "network={ rtt = '0s' }", "$d.nodes={ eu = 1 }",
                                           "node_type.standard.queue_limit=0", "run.duration=40ms"]),
    Case("trace", ["$c={ region = 'eu', trace = { file = 'trace.csv', query = 'get', column = 'tenant_id', repeat = true } }"]),
    Case("daily cycle", ["$c.cycle={ period = '10s', peak = '0s' }"]),
    Case("overload", OVERLOAD),
    Case("retry storm", STORM),
    Case("failures", FAILURES),
    Case("live rebalance", REBALANCE),
    Case("series", options=["--series"]),
    Case("200 queries", scenario="queries"),
    Case("50 tables", scenario="tables"),
]

# Each is run as it is, and then with the change that makes it ten times as large.
LONGER = ["run.duration=200s"]
TENFOLD = [
    (Case("duration"), LONGER),
    (Case("duration, overloaded", OVERLOAD), LONGER),
    (Case("duration, retry storm", STORM), LONGER),
    (Case("duration, failures", FAILURES), LONGER),
    (Case("duration, live rebalance", REBALANCE), LONGER),
    (Case("duration, series", options=["--series"]), LONGER),
    (Case("rate and nodes", ROUGH), ["$c.rate=1_000_000", "$d.nodes={ eu = 320, us = 320 }", "$d.shards=2560"]),
    (Case("shards", ["$d.shards=10_000"]), ["$d.shards=100_000"]),
    (Case("shards of a scatter", on_orders("service = '0.1ms'", 400)), ["$d.shards=2560"]),
]


def write_inputs(folder):
    """Writes the scenarios that the cases name, and their data files."""
    dice = random.Random(1)
    shapes = (HERE / "scenarios/shapes.toml").read_text()
    cities = ", ".join(f"c{city} = {1 + dice.randrange(100)}" for city in range(50_000))
    read = "[query.q{0}]\ntable = '{1}'\nwhere = ['tenant_id']\nservice = '{2}us'\n".format
    table = "[table.t{0}]\nrows = 10_000_000\ncolumns.tenant_id = {{ kind = 'integer', distinct = {1}, skew = 0.7 }}\n".format
    files = {
        "shapes.toml": shapes,
        "cities.toml": shapes + f"[table.orders.columns.city]\nkind = 'category'\nfollows = 'tenant_id'\nvalues = {{ {cities} }}\n",
        "queries.toml": shapes + "".join(read(n, "orders", 500 + 5 * n) for n in range(199)),
        "tables.toml": shapes + "".join(table(n, 20_000 + n) + read(n, f"t{n}", 1000) for n in range(49)),
        "sample.csv": "id,tenant_id,country\n" + "".join(
            f"{row},{dice.randrange(20_000)},{dice.choice(['DE', 'FR', 'US'])}\n" for row in range(100_000)),
        "trace.csv": "time,key\n" + "".join(f"{row / 100_000},{1 + dice.randrange(20_000)}\n" for row in range(100_000)),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
