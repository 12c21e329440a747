#!/usr/bin/env python3
"""Times the commands that read users' files, on generated files and on ones ten times as large."""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from bench import BUILD, header, row, timed

BLOCK_ROWS = 5_000
COUNTRIES = ["DE", "US", "United Kingdom", "FR", "JP", "BR", "India", "NL"]
WORDS = "red small heart lantern holder set of vintage glass café tin box with \"\"lights\"\", large".split()


def skewed(dice, values):
    return int(values ** dice.random())


def stamp(second):
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1_700_000_000 + second))


# A shape gives a header, and a row in which "@" stands for the number of its block. Blocks are stamped out from one
# pattern, since Python would take minutes to draw a gigabyte; every cell with an "@" still differs from block to block.
def orders(dice, number):
    return ("order_id,created_at,customer_id,country,items,total",
            f"@{number:04},{stamp(number * 7).replace('2023', '#')},{skewed(dice, 5_000)}@,{dice.choice(COUNTRIES)},"
            f"{skewed(dice, 50)},{dice.randrange(100_000) / 100:.2f}")


def narrow(dice, number):
    return "id,tenant,size", f"@{number:04},{skewed(dice, 20_000)},{skewed(dice, 1_000)}"


def wide(dice, number):
    kinds = [lambda: str(skewed(dice, 100_000)), lambda: dice.choice(COUNTRIES), lambda: stamp(dice.randrange(10**7)),
             lambda: f"{dice.randrange(10**5) / 100:.2f}", lambda: f"{dice.getrandbits(32):08x}@"]
    return "id," + ",".join(f"c{n}" for n in range(59)), f"@{number:04}," + ",".join(kinds[n % 5]() for n in range(59))


def quoted(dice, number):
    def text(words):
        return " ".join(dice.choices(WORDS, k=words))
    return ("id,uuid,title,body",
            f'@{number:04},"{dice.getrandbits(96):024x}-@","{text(4)} @","{text(8)}\r\n{text(10)} @"')


def ids(dice, number, columns=12):
    return (",".join(f"id{n}" for n in range(columns)),
            ",".join(f"{dice.randrange(100_000, 1_000_000)}@" for _ in range(columns)))


def many_ids(dice, number):
    return ids(dice, number, 30)


def documents(dice, number):
    return None, json.dumps({"_id": {"$oid": f"{dice.getrandbits(72):018x}@"}, "at": {"$date": stamp(number).replace("2023", "#")},
                             "customer": {"id": skewed(dice, 50_000), "country": dice.choice(COUNTRIES)},
                             "total": dice.randrange(100_000) / 100})


SHAPES = {shape.__name__: shape for shape in (orders, narrow, wide, quoted, ids, many_ids, documents)}


def requests(dice, number):
    return "time,key,operation", f"@.{number:04},{skewed(dice, 1_000_000)},q"


def keys(dice, number):
    return None, f"user:{dice.getrandbits(32)}@"


def statements(dice, number):
    table = dice.randrange(50)
    return None, f"SELECT a, b FROM t{table} WHERE tenant_id = {number}@ AND c{dice.randrange(9)} = 'x' ORDER BY at LIMIT 9;"


def generate(path, shape, size):
    dice = random.Random(1)
    rows = [shape(dice, number) for number in range(BLOCK_ROWS)]
    pattern = "".join(line + "\n" for _, line in rows).encode()
    with path.open("wb") as file:
        file.write((rows[0][0] + "\n").encode() if rows[0][0] else b"")
        block = 0
        while file.tell() < size:
            block += 1
            file.write(pattern.replace(b"@", b"%d" % block).replace(b"#", b"%d" % (2000 + block % 7000)))


def schema(path, size):
    columns = "".join(f"  c{n} text NOT NULL,\n" for n in range(12))
    path.write_text("".join(f"CREATE TABLE t{n} (\n{columns}  t{n // 2}_id bigint,\n  region_code text,\n  id bigint\n);\n"
                            f"ALTER TABLE ONLY t{n} ADD PRIMARY KEY (id);\n" for n in range(size // 375)))


def scenario(clients, design=""):
    return ("format = 1\nrun.duration = '1h'\ntable.t = { rows = 1_000_000, columns.key.kind = 'sequence' }\n"
            f"query.q = {{ table = 't', where = 'key' }}\nclients.c.{clients}\nnode_type.n.workers = 1\n"
            f"[design.d]\nkey = 'key'\nnodes = 100\n{design}")


def directory(path, size):
    entries = "".join(f"{n} = {n % 100}\n" for n in range(1, size // 12))
    path.write_text(scenario("rate = 1", f"strategy = 'lookup'\n[design.d.directory]\n{entries}"))


def stamped(shape):
    return lambda path, size: generate(path, shape, size)


# Name, the file and what makes it, the larger size in MB, and the arguments.
CASES = [
    *((f"`analyze`, {name.replace('_', ' ')}", "data", stamped(shape), 280, "analyze data") for name, shape in SHAPES.items()),
    ("`import`, orders scaled to 200M rows", "orders.csv", stamped(orders), 50, "import orders.csv --rows 200M"),
    ("`import`, a schema", "schema.sql", schema, 5, "import schema.sql"),
    ("`import`, a log of queries", "log.sql", stamped(statements), 50, "import log.sql"),
    ("`fit`, a trace", "trace.csv", stamped(requests), 50, "fit traced.toml"),
    ("`run` of 10 ms, a large directory", "large.toml", directory, 10, "run large.toml --set run.duration=10ms"),
    ("`route`", "keys", stamped(keys), 50, "route --engine redis --shards 64 < keys"),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=BUILD / "shardlab")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the cases whose name holds this")
    options = parser.parse_args()
    header("Command and input", "MB", "CPU s", "MB/s", "Peak MB", "CPU s at a tenth of the size")
    for name, file, make, megabytes, arguments in CASES:
        if options.only not in name:
            continue
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "traced.toml").write_text(scenario("trace.file = 'trace.csv'"))
            command = ["sh", "-c", f'cd "$1" && "$0" {arguments} > /dev/null && echo {{}}', options.program.resolve(), folder]
            timings = []
            for size in (megabytes * 10**5, megabytes * 10**6):
                make(Path(folder, file), size)
                timings.append(timed(command))
            size = Path(folder, file).stat().st_size / 1e6
        tenth, whole = timings
        row(name, f"{size:.0f}", f"{whole.cpu:.2f}", f"{size / whole.cpu:.0f}", f"{whole.megabytes:.0f}", f"{tenth.cpu:.2f}")


if __name__ == "__main__":
    main()
