"""Hash against range under skew, on four PostgreSQL instances whose queries mostly wait."""

import itertools
from pathlib import Path

from postgres_rig import Shards, version
from postgres_trial import Trial
from support import machine

SHARDS, TENANTS, ORDERS_EACH, WIDTH = 4, 1000, 200, 20
MIX = {"point": 92, "neighbours": 5, "report": 3}
POPULARITY = list(itertools.accumulate(tenant**-0.7 for tenant in range(1, TENANTS + 1)))


def placements(shards):
    """For each design, the shard of each tenant. The hash is the server's own."""
    partitions = "".join(f"CREATE TABLE p{part} PARTITION OF placed FOR VALUES WITH (MODULUS {SHARDS}, REMAINDER {part});" for part in range(SHARDS))
    listed = shards.sql(0, f"""CREATE TABLE placed (tenant_id bigint) PARTITION BY HASH (tenant_id); {partitions}
        INSERT INTO placed SELECT generate_series(1, {TENANTS}); SELECT tenant_id, tableoid::regclass FROM placed;""")
    return {"hash": {int(tenant): int(part) for tenant, part in (line.split("|p") for line in listed.split())},
            "range": {tenant: (tenant - 1) * SHARDS // TENANTS for tenant in range(1, TENANTS + 1)}}


def load(shards, design, shard_of):
    for shard in range(SHARDS):
        tenants = [tenant for tenant, owner in shard_of.items() if owner == shard]
        shards.sql(shard, f"""CREATE TABLE {design}_orders AS SELECT tenant_id::bigint, order_id, random() AS total
            FROM unnest(ARRAY{tenants}) tenant_id, generate_series(1, {ORDERS_EACH}) order_id;
            ALTER TABLE {design}_orders ADD PRIMARY KEY (tenant_id, order_id); VACUUM ANALYZE {design}_orders;""")


def drawer(design, shard_of, mix):
    def draw(dice):
        query = dice.choices(list(mix), mix.values())[0]
        order = dice.randint(1, ORDERS_EACH)
        if query == "point":
            tenant = dice.choices(range(1, TENANTS + 1), cum_weights=POPULARITY)[0]
            reached, rows = {shard_of[tenant]}, f"tenant_id = {tenant} AND order_id = {order}"
        elif query == "neighbours":
            low = dice.randint(1, TENANTS - WIDTH + 1)
            pruned = {shard_of[tenant] for tenant in range(low, low + WIDTH)}
            reached = pruned if design == "range" else range(SHARDS)
            rows = f"tenant_id = ANY (ARRAY{list(range(low, low + WIDTH))}) AND order_id = {order}"
        else:
            reached, rows = range(SHARDS), f"tenant_id > 0 ORDER BY tenant_id, order_id LIMIT {order}"
        # A wait stands for the disk. It is a sum of two exponentials, which is not the lognormal that Shardlab is given.
        wait = f"{0.001 if query == 'point' else 0.002} * -ln(random() * random())"
        return reached, f"SELECT sum(total), pg_sleep({wait}) FROM (SELECT total FROM {design}_orders WHERE {rows}) found", query

    return draw


def order_of(trial):
    pairs = [(trial.figures[name, rate, "hash"], figures) for (name, rate, design), figures in trial.figures.items() if design == "range"]
    right = sum((hashed[0] < ranged[0]) == (hashed[1] < ranged[1]) for hashed, ranged in pairs)
    return f"The two designs are in the right order in {right} of {len(pairs)} comparisons of p50 and p99."


def measure():
    with Shards(SHARDS, pool=2) as shards:
        placed = placements(shards)
        for design, shard_of in placed.items():
            load(shards, design, shard_of)
        trial = Trial(shards, Path(__file__).with_suffix(".toml"), {design: drawer(design, placed[design], MIX) for design in placed})
        evenly = drawer("hash", placed["hash"], {"point": 2, "neighbours": 1, "report": 1})

        def on_first_shard(dice):
            while 0 not in (request := evenly(dice))[0]:
                pass
            return [0], *request[1:]

        trial.calibrate(on_first_shard, MIX, rate=100, seconds=40)
        for load_share, seconds in ((0.3, 60), (0.6, 40), (0.85, 60)):
            for design in placed:
                trial.compare(design, round(load_share * trial.ceiling("range")), seconds)
        trial.compare("hash", round(0.85 * trial.ceiling("hash")), 60)
        for design in placed:
            trial.saturate(design, 10)
    return f"PostgreSQL {version()} on {machine()}. {trial.markdown()} {order_of(trial)}"
