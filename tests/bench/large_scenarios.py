"""Generates scenarios at the limits: 100,000 shards, 10,000 nodes, 10¹² rows, 200 queries and 50 tables."""

import random
from dataclasses import dataclass, replace

COUNTRIES = [f"C{number:02}" for number in range(40)]
# Of the placements and engines that take fewer; None for one on each node.
MOST_SHARDS = {"rendezvous": 1024, "citus": 64_000, "vitess": 65_536, "redis": 16_384, "elasticsearch": 1024,
               "mongodb": None, "cassandra": None}


@dataclass(frozen=True)
class Shape:
    design: str = 'key = ["tenant"]'
    shards: int | None = 100_000
    nodes: int | str = 10_000
    rows: int = 10**12
    queries: int = 4
    tables: int = 1
    sample: bool = False
    transactions: bool = False
    hardware: str = ""
    rest: str = ""
    rate: int = 20
    seconds: int = 60


def write_sample(file):
    dice = random.Random(1)
    lines = ["id,tenant,customer,country,email,created_at"]
    for row in range(50_000):
        tenant = int(20_000 * dice.random() ** 2)
        lines.append(f"{row + 1},{tenant},{dice.randrange(10**7)},{COUNTRIES[tenant % 40]},"
                     f"user{dice.getrandbits(40):x}@example.com,2025-{1 + row * 12 // 50_000:02}-{1 + row % 28:02}")
    file.write_text("\n".join(lines) + "\n")


def table(shape, number):
    head = f'[table.t{number}]\nrows = {shape.rows // (1 + number)}\nrow_size = "{200 + 10 * number}B"\n'
    if shape.sample:
        return head + 'sample = "sample.csv"\n'
    return head + f"""columns.id = {{ kind = "sequence" }}
columns.tenant = {{ kind = "integer", distinct = 10_000_000, skew = {0.5 + number / 200} }}
columns.customer = {{ kind = "integer", distinct = {shape.rows // 100} }}
columns.country = {{ kind = "category", values = {COUNTRIES}, follows = "tenant" }}
columns.email = {{ kind = "uuid" }}
columns.created_at = {{ kind = "timestamp", span = "730d" }}
"""


def query(shape, number):
    """Every kind of route in turn, and no two queries alike."""
    own = f'table = "t{number // 4 % shape.tables}"'
    service = f'service = "{500 + number}us"'
    if shape.transactions and number % 4 == 1:
        other = f'table = "t{(number // 4 + 1) % shape.tables}"'
        return (f'[query.q{number}]\ntransaction = true\nsteps = [{{ {own}, kind = "update", where = ["tenant", "id"], '
                f'{service} }}, {{ {other}, kind = "insert" }}]\n')
    kinds = [f'where = ["tenant", "id", "email", "country"]\npick = {{ by = "tenant", skew = {0.3 + number / 1000} }}',
             'kind = "insert"',
             f'where = ["tenant"]\nrange = {{ column = "created_at", width = "{1 + number}d" }}\nscan = "2ms"',
             'kind = "update"\nwhere = ["tenant", "id", "email", "country"]' if number % 8 == 7 else 'where = ["customer"]']
    return f"[query.q{number}]\n{own}\n{kinds[number % 4]}\n{service}\n"


def scenario(shape):
    # Few requests go to every shard, so that the run itself is short.
    mix = ", ".join(f"q{number} = {1000 if number % 4 < 2 else 1}" for number in range(shape.queries))
    shards = f"shards = {shape.shards}" if shape.shards else ""
    return "\n".join([
        f'format = 1\n[run]\nduration = "{shape.seconds}s"\n[network]\n'
        + ('between = [{ regions = ["eu", "us"], rtt = "80ms" }]\n' if "eu" in str(shape.nodes) else ""),
        *(table(shape, number) for number in range(shape.tables)),
        *(query(shape, number) for number in range(shape.queries)),
        f"[clients.web]\nrate = {shape.rate}\nmix = {{ {mix} }}\n",
        f'[node_type.standard]\nstorage = "2TB"\nprice = 500\n{shape.hardware}\n',
        f"[design.large]\n{shape.design}\n{shards}\nnodes = {shape.nodes}\n",
        '[goals]\np99 = "50ms"\nutilization = "70%"\n[growth]\nrows = "2%"\ntraffic = "2%"\nhorizon = "12mo"\n',
        shape.rest])


def designs():
    tenant, two_regions = 'key = ["tenant"]\n', "{ eu = 5000, us = 5000 }"
    yield "hash", Shape()
    for placement in ("ring", "jump", "rendezvous"):
        yield f"hash, {placement}", Shape(f'{tenant}placement = "{placement}"', shards=MOST_SHARDS.get(placement, 100_000))
    yield "hash, compound key", Shape('key = ["tenant", "id"]')
    yield "hash, text key", Shape('key = ["country", "email"]')
    yield "hash, salted", Shape(tenant + "salt = { ways = 8 }")
    yield "range", Shape(tenant + 'strategy = "range"')
    yield "range, compound key", Shape('key = ["tenant", "created_at"]\nstrategy = "range"')
    yield "lookup", Shape(tenant + 'strategy = "lookup"')
    yield "lookup by load", Shape(tenant + 'strategy = "lookup"\nbalance = "load"')
    yield "geo", Shape(f'key = ["country"]\nstrategy = "geo"\nzones = {{ eu = {COUNTRIES[:20]}, us = {COUNTRIES[20:]} }}\n'
                       'within = { strategy = "hash", key = ["tenant"] }', nodes=two_regions)
    yield "replicas", Shape(tenant + 'replicas = 3\nwrite = "majority"\nread = "nearest"', nodes=two_regions)
    yield "transactions", Shape(transactions=True)
    yield "sample", Shape(sample=True)
    yield "sample, text range", Shape('key = ["email"]\nstrategy = "range"', sample=True)


def engines():
    for engine in ("mongodb", "citus", "postgres", "vitess", "cassandra", "redis", "elasticsearch", "kafka",
                   "cockroachdb", "cosmosdb", "azure-sql", "dynamodb"):
        nodes = 1024 if engine == "elasticsearch" else 10_000
        yield engine, Shape(f'key = ["tenant"]\nengine = "{engine}"', MOST_SHARDS.get(engine, 100_000), nodes)


def rebalances():
    tenant = 'key = ["tenant"]\nrebalance = { parallel = 100, rate = "10GB/s" }\n'
    grow = '[[event]]\nat = "10s"\naction = "add_nodes"\ncount = 1000\n'
    yield "new nodes", Shape(tenant, rest=grow)
    yield "new nodes, by load", Shape(tenant.replace(" }", ', by = "load" }'), rest=grow)
    yield "new nodes, 3 copies by bytes", Shape(tenant.replace(" }", ', by = "bytes" }') + "replicas = 3", rest=grow)
    for strategy in ("hash", "range", "lookup"):
        yield f"new nodes, a {strategy} shard on each", Shape(f'{tenant}strategy = "{strategy}"', shards=None, rest=grow)
    yield "new nodes, 10,000 moves at once", Shape('key = ["tenant"]\nrebalance = { parallel = 10_000 }', rest=grow,
                                                   hardware='bandwidth = "100MB/s"', rate=2)
    yield "reshard", Shape(tenant, rest='[design.next]\nextends = "large"\nkey = ["id"]\n'
                                        '[[event]]\nat = "10s"\naction = "reshard"\nto = "next"\n')
    yield "node down", Shape(tenant + 'replicas = 2\nfailover = "5s"',
                             rest='[[event]]\nat = "10s"\naction = "fail_node"\nnode = 0\n')


def cases():
    small = Shape(shards=64, nodes=16, rows=10**9)
    yield "none of the limits", small
    yield "10,000 shards", Shape(shards=10_000, nodes=1000)
    yield from designs()
    yield from engines()
    yield from rebalances()
    yield "200 queries alone", replace(small, queries=200)
    yield "50 tables alone", replace(small, tables=50)
    yield "5 tables, 20 queries", Shape(tables=5, queries=20)
    chosen = dict([*designs(), *engines(), *rebalances()])
    for name in ("hash", "range", "lookup", "geo", "transactions", "sample", "mongodb", "new nodes"):
        yield f"all limits: {name}", replace(chosen[name], tables=50, queries=200)
