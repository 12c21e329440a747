"""One PostgreSQL instance that is bound by its own core, with the driver on another."""

from pathlib import Path

from postgres_rig import Shards, version
from postgres_trial import Trial
from support import machine

ORDERS = 400_000
WIDTHS = {"page": 2_000, "summary": 20_000}


def draw(dice):
    query = dice.choices(list(WIDTHS), (9, 1))[0]
    width = round(WIDTHS[query] * dice.uniform(0.5, 1.5))
    low = dice.randint(1, ORDERS - width)
    return [0], f"SELECT avg(total), max(note) FROM orders WHERE order_id BETWEEN {low} AND {low + width}", query


def measure():
    with Shards(1, pool=1, server_core=1, driver_core=0) as shards:
        shards.sql(0, f"""CREATE TABLE orders AS SELECT order_id, (random() * 100)::numeric(6, 2) AS total, md5(order_id::text) AS note
            FROM generate_series(1, {ORDERS}) order_id; ALTER TABLE orders ADD PRIMARY KEY (order_id); VACUUM ANALYZE orders;""")
        trial = Trial(shards, Path(__file__).with_suffix(".toml"), {"single": draw})
        trial.calibrate(draw, WIDTHS, rate=150, seconds=30)
        for load_share, seconds in ((0.3, 20), (0.6, 30), (0.85, 50)):
            trial.compare("single", round(load_share * trial.ceiling("single")), seconds)
        trial.saturate("single", 10)
    return f"PostgreSQL {version()} on {machine()}. {trial.markdown()}" + (
        f" Given each run's own times on the connection, in place of the calibrated ones:\n\n{trial.hindsight()}")
