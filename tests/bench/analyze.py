#!/usr/bin/env python3
"""Measures the speed and memory of `shardlab analyze` on generated files of several shapes."""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

BLOCK_ROWS = 5_000
COUNTRIES = ["DE", "US", "United Kingdom", "FR", "JP", "BR", "India", "NL"]
WORDS = "red small heart lantern holder set of vintage glass café tin box with \"\"lights\"\", large".split()


def skewed(dice, values):
    return int(values ** dice.random())


def stamp(second):
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1_700_000_000 + second))


# A shape gives a header, and a row in which "@" stands for the number of its block. Blocks are stamped out from one
# pattern, since Python would take minutes to draw a gigabyte; every cell with an "@" still differs from block to block.
def orders(dice, row):
    return ("order_id,created_at,customer_id,country,items,total",
            f"@{row:04},{stamp(row * 7).replace('2023', '#')},{skewed(dice, 5_000)}@,{dice.choice(COUNTRIES)},"
            f"{skewed(dice, 50)},{dice.randrange(100_000) / 100:.2f}")


def narrow(dice, row):
    return "id,tenant,size", f"@{row:04},{skewed(dice, 20_000)},{skewed(dice, 1_000)}"


def wide(dice, row):
    kinds = [lambda: str(skewed(dice, 100_000)), lambda: dice.choice(COUNTRIES), lambda: stamp(dice.randrange(10**7)),
             lambda: f"{dice.randrange(10**5) / 100:.2f}", lambda: f"{dice.getrandbits(32):08x}@"]
    return "id," + ",".join(f"c{n}" for n in range(59)), f"@{row:04}," + ",".join(kinds[n % 5]() for n in range(59))


def quoted(dice, row):
    def text(words):
        return " ".join(dice.choices(WORDS, k=words))
    return ("id,uuid,title,body",
            f'@{row:04},"{dice.getrandbits(96):024x}-@","{text(4)} @","{text(8)}\r\n{text(10)} @"')


def ids(dice, row):
    return ",".join(f"id{n}" for n in range(12)), ",".join(f"{dice.randrange(100_000, 1_000_000)}@" for _ in range(12))


def documents(dice, row):
    return None, json.dumps({"_id": {"$oid": f"{dice.getrandbits(72):018x}@"}, "at": {"$date": stamp(row).replace("2023", "#")},
                             "customer": {"id": skewed(dice, 50_000), "country": dice.choice(COUNTRIES)},
                             "total": dice.randrange(100_000) / 100})


SHAPES = {shape.__name__: shape for shape in (orders, narrow, wide, quoted, ids, documents)}


def generate(path, shape, size):
    dice = random.Random(1)
    rows = [shape(dice, row) for row in range(BLOCK_ROWS)]
    pattern = "".join(row + "\n" for _, row in rows).encode()
    with path.open("wb") as file:
        file.write((rows[0][0] + "\n").encode() if rows[0][0] else b"")
        block = 0
        while file.tell() < size:
            block += 1
            file.write(pattern.replace(b"@", b"%d" % block).replace(b"#", b"%d" % (2000 + block % 7000)))


def measure(program, path):
    with tempfile.NamedTemporaryFile("r") as usage:
        printed = subprocess.run(["/usr/bin/time", "-o", usage.name, "-f", "%U %S %M", program, "analyze", path, "--json"],
                                 check=True, capture_output=True).stdout
        user, system, kibibytes = map(float, usage.read().split())
    return json.loads(printed), user + system, kibibytes * 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=Path(__file__).parents[2] / "build/release/shardlab")
    parser.add_argument("--megabytes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    arguments = parser.parse_args()
    print("| Shape | Columns | Size | Rows | Counts | MB/s of CPU time | Peak memory |\n|---|---|---|---|---|---|---|")
    for megabytes in arguments.megabytes:
        for name in arguments.shapes:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "data"
                generate(path, SHAPES[name], megabytes * 10**6)
                size = os.path.getsize(path)
                result, seconds, memory = measure(arguments.program, path)
            exact = all(column["exact"] for column in result["columns"])
            print(f"| {name} | {len(result['columns'])} | {size / 1e6:,.0f} MB | {result['rows']:,} | "
                  f"{'exact' if exact else 'sketched'} | {size / 1e6 / seconds:.0f} | {memory / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
