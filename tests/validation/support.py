"""What the parts of the validation share."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SHARDLAB_BUILD", ROOT / "build/release"))

# So that a kill, like Ctrl-C, still stops the servers.
signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))


def output(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def shardlab(command, scenario, *settings):
    """The designs of a command's JSON, by name. Each setting is PATH=VALUE."""
    overrides = [word for setting in settings for word in ("--set", setting)]
    results = json.loads(output(BUILD / "shardlab", command, scenario, "--json", *overrides))
    return {design["name"]: design for design in results["designs"]}


def table(headings, rows, text_columns=1):
    rule = ["---" if column < text_columns else "--:" for column in range(len(headings))]
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [headings, rule, *rows]) + "\n"


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{len(os.sched_getaffinity(0))} cores of {processor[1] if processor else 'an unnamed processor'}"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.1)


@contextlib.contextmanager
def server(*command, stop=signal.SIGTERM, **options):
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        process.wait()
