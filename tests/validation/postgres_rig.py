"""PostgreSQL instances on loopback, and the driver that loads them."""

import collections
import contextlib
import os
import re
import secrets
import shutil
import signal
import statistics
import subprocess
import tempfile
from pathlib import Path

from support import BUILD, ROOT, free_ports, output, server, wait_until

Operation = collections.namedtuple("Operation", "request shard queued sent answered")
Request = collections.namedtuple("Request", "due shards sql query")

WARMUP = 2e6  # Microseconds, as are all times here.


def programs():
    return max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: int(folder.parent.name))


def version():
    return re.search(r"\d[\d.]+", output(programs() / "postgres", "--version"))[0]


def pinned(core):
    return [] if core is None else ["taskset", "--cpu-list", sorted(os.sched_getaffinity(0))[core]]


class Shards:
    """Each instance has a password, listens only on 127.0.0.1, and is gone with its files when the block ends."""

    def __init__(self, count, pool, server_core=None, driver_core=None):
        self.ports, self.pool = free_ports(count), pool
        self.server_core, self.driver_core = server_core, driver_core
        self.environment = {"PATH": os.environ["PATH"], "LC_ALL": "C", "PGHOST": "127.0.0.1", "PGUSER": "postgres",
                            "PGPASSWORD": secrets.token_hex()}

    def __enter__(self):
        subprocess.run(["cmake", "--preset", "release", "--log-level=WARNING"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        subprocess.run([ROOT / "scripts/build", "postgres_driver"], check=True)
        with contextlib.ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            (self.folder / "password").write_text(self.environment["PGPASSWORD"])
            # The server refuses to run as root.
            account = {"cwd": self.folder, "env": self.environment}
            if os.geteuid() == 0:
                account["user"] = "postgres"
                shutil.chown(self.folder, "postgres")
            for port in self.ports:
                data = self.folder / str(port)
                output(programs() / "initdb", data, "--no-sync", "--username=postgres", "--auth=scram-sha-256", "--pwfile=password", **account)
                settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "autovacuum=off", "jit=off",
                            "max_parallel_workers_per_gather=0", "shared_preload_libraries=pg_stat_statements"]
                stack.enter_context(server(*pinned(self.server_core), programs() / "postgres", "-D", data, "-p", port,
                                           *(f"--{setting}" for setting in settings), stop=signal.SIGINT, **account))
                ready = [programs() / "pg_isready", "--quiet", f"--port={port}"]
                wait_until(lambda: subprocess.run(ready, env=self.environment).returncode == 0, "PostgreSQL to start")
            for shard in range(len(self.ports)):
                self.sql(shard, "CREATE EXTENSION pg_stat_statements")
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.stack.close()

    def sql(self, shard, statements):
        return output(programs() / "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", f"--port={self.ports[shard]}", input=statements, env=self.environment)

    def drive(self, requests):
        """Sends the requests, and returns what came of them."""
        shards = range(len(self.ports))
        for shard in shards:
            self.sql(shard, "SELECT pg_stat_statements_reset()")
        lines = "".join(f"{round(each.due)} {sum(1 << shard for shard in each.shards)} {each.sql}\n" for each in requests)
        timings = output(*pinned(self.driver_core), BUILD / "tests/validation/postgres_driver", self.pool, *self.ports, input=lines, env=self.environment)
        calls = [int(self.sql(shard, "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements WHERE query LIKE '%orders%'")) for shard in shards]
        return Outcome(requests, [Operation(*map(int, line.split())) for line in timings.splitlines()], calls)


class Outcome:
    def __init__(self, requests, operations, calls):
        self.requests, self.everything = requests, operations
        self.operations = [each for each in operations if requests[each.request].due >= WARMUP]
        self.shares = [count / sum(calls) for count in calls]
        ends = collections.defaultdict(int)
        for each in self.operations:
            ends[each.request] = max(ends[each.request], each.answered)
        cuts = statistics.quantiles([(end - requests[number].due) / 1000 for number, end in ends.items()], n=100)
        self.p50, self.p99 = cuts[49], cuts[98]
        self.lateness = statistics.quantiles([(each.queued - requests[each.request].due) / 1000 for each in self.operations], n=100)[98]

    def service(self, query):
        """The mean time on a connection in milliseconds, and its coefficient of variation."""
        times = [(each.answered - each.sent) / 1000 for each in self.operations if self.requests[each.request].query == query]
        return statistics.fmean(times), statistics.stdev(times) / statistics.fmean(times)

    def kept_up(self):
        """Of the shard that falls furthest behind: its answers for each operation that it was sent in that time."""
        end = self.requests[-1].due
        sent = collections.Counter(each.shard for each in self.operations)
        answered = collections.Counter(each.shard for each in self.everything if WARMUP <= each.answered <= end)
        return min(answered[shard] / count for shard, count in sent.items())
