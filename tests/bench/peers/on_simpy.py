"""Usage: on_simpy.py SCENARIO SHARE. The model of model.h on SimPy, for that share of the scenario's duration."""

import json
import random
import sys
import tomllib

import simpy


def milliseconds(text):
    return float(text.removesuffix("ms")) if text.endswith("ms") else 1e3 * float(text.removesuffix("s"))


def split_mix(x):
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        x = (x ^ x >> shift) * factor % 2**64
    return x ^ x >> 31


def simulate(scenario, share):
    [table], [design], [hardware], [clients] = (scenario[part].values()
                                                for part in ("table", "design", "node_type", "clients"))
    point = next(query for query in scenario["query"].values() if "pick" in query)
    service, way = milliseconds(point["service"]), milliseconds(scenario["network"]["rtt"]) / 2
    fanning = sum(weight for name, weight in clients["mix"].items() if "pick" not in scenario["query"][name])
    fanning /= sum(clients["mix"].values())
    skew = point["pick"]["skew"]
    rise = 1 - skew
    areas = 0.5**rise, (table["rows"] + 0.5)**rise

    world = simpy.Environment()
    nodes = [simpy.Resource(world, hardware["workers"]) for _ in range(design["nodes"])]
    latencies = []

    def draw_key():
        while True:
            drawn = random.uniform(*areas)
            x = drawn ** (1 / rise)
            key = round(x)
            if key - x < 0.25 or (key + 0.5)**rise - drawn <= rise * key**-skew:
                return key

    def operation(shard):
        yield world.timeout(way)
        with nodes[shard % len(nodes)].request() as worker:
            yield worker
            yield world.timeout(random.expovariate(1 / service))
        yield world.timeout(way)

    def request():
        sent = world.now
        if random.random() < fanning:
            yield world.all_of([world.process(operation(shard)) for shard in range(design["shards"])])
        else:
            yield from operation(split_mix(draw_key()) % design["shards"])
        latencies.append(world.now - sent)

    def arrivals(end):
        while world.now < end:
            world.process(request())
            yield world.timeout(random.expovariate(clients["rate"] / 1e3))

    world.process(arrivals(share * milliseconds(scenario["run"]["duration"])))
    world.run()
    return sorted(latencies)


if __name__ == "__main__":
    random.seed(1)
    with open(sys.argv[1], "rb") as file:
        ordered = simulate(tomllib.load(file), float(sys.argv[2]))
    print(json.dumps({"requests": len(ordered), "p99_ms": ordered[len(ordered) * 99 // 100]}))
