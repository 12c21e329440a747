#!/usr/bin/env python3
"""Usage: generate.py FOLDER. Writes the invented exports that docs/tutorial.md starts from, the same every time."""

import csv
import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

TABLE_ROWS = 2_000_000_000
SAMPLE_ROWS = 4_000
CUSTOMERS = 20_000
FIRST_ORDER = datetime(2024, 1, 1)
HISTORY = timedelta(days=730)
COUNTRIES = {"US": 50, "DE": 20, "GB": 15, "FR": 10, "JP": 5}
STATUSES = {"shipped": 85, "paid": 10, "cancelled": 5}

# The text, the calls, the mean time in milliseconds and the rows of one call.
STATEMENTS = [
    ("SELECT * FROM orders WHERE customer_id = $1 ORDER BY created_at DESC LIMIT $2", 9_000_000, 1.2, 10),
    ("SELECT * FROM orders WHERE order_id = $1", 3_000_000, 0.6, 1),
    ("INSERT INTO orders (customer_id, country, status, total) VALUES ($1, $2, $3, $4)", 1_500_000, 1.5, 1),
    ("UPDATE orders SET status = $1 WHERE customer_id = $2 AND order_id = $3", 900_000, 1.3, 1),
]


def orders():
    """Rows drawn evenly from the whole table, in the order in which they were written. A few customers are large."""
    dice = random.Random(1)

    def draw(weights):
        return dice.choices(list(weights), list(weights.values()))[0]

    sizes = sorted((rank**-0.7 for rank in range(1, CUSTOMERS + 1)), key=lambda _: dice.random())
    customers = [(number, draw(COUNTRIES)) for number in range(1, CUSTOMERS + 1)]
    buyers = dice.choices(customers, sizes, k=SAMPLE_ROWS)
    for place, (customer, country) in zip(sorted(dice.random() for _ in buyers), buyers):
        created = (FIRST_ORDER + HISTORY * place).replace(microsecond=0)
        yield 1 + int(TABLE_ROWS * place), customer, country, draw(STATUSES), f"{dice.uniform(5, 200):.2f}", created


def write(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main(folder):
    write(folder / "orders.csv", ["order_id", "customer_id", "country", "status", "total", "created_at"], orders())
    write(folder / "statements.csv", ["query", "calls", "total_exec_time", "mean_exec_time", "rows"],
          ((text, calls, round(calls * mean), mean, calls * rows) for text, calls, mean, rows in STATEMENTS))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
