#include "tests/bench/window_cases.h"

#include "ui/document/files.h"

#include <fmt/core.h>

#include <array>
#include <random>

namespace shardlab::bench {
namespace {

constexpr auto common = R"(
[run]
duration = "6s"
warmup = "1s"

[node_type.standard]
workers = 8
storage = "2TB"
price = 450

[goals]
p99 = "40ms"
utilization = "70%"

[growth]
rows = "3%"
traffic = "2%"
horizon = "18mo"
)";

/// Every strategy, a sample table, compound and text keys, replicas, transactions, a rebalance and an outage.
constexpr auto strategies = R"(
[network]
between = [{ regions = ["eu", "us"], rtt = "30ms" }]

[table.accounts]
sample = "accounts.csv"
rows = 20_000_000

[query.sign_in]
table = "accounts"
where = ["country", "email"]

[query.transfer]
transaction = true
steps = [{ table = "accounts", kind = "update", where = ["country", "email"], keys = 2 }]

[clients.europe]
region = "eu"
rate = 2_000
mix = { sign_in = 9, transfer = 1 }

[clients.america]
region = "us"
rate = 1_000
mix = { sign_in = 9, transfer = 1 }

[design.hashed]
key = ["email"]
placement = "ring"
shards = 256
nodes = { eu = 8, us = 8 }
replicas = 3
write = "majority"
rebalance = { mode = "online", rate = "200MB/s", parallel = 4 }

[design.ranged]
extends = "hashed"
key = ["country", "email"]
strategy = "range"

[design.listed]
extends = "hashed"
strategy = "lookup"

[design.zoned]
extends = "hashed"
key = ["country"]
strategy = "geo"
zones = { eu = ["DE", "FR"], us = ["US"] }
within = { strategy = "hash", key = ["email"] }

[[event]]
at = "2s"
action = "add_nodes"
count = 2

[[event]]
at = "4s"
action = "fail_node"
node = 1
for = "1s"
)";

constexpr auto orders = R"(
[table.orders]
rows = {}
row_size = "1kB"
columns.id = {{ kind = "sequence" }}
columns.tenant = {{ kind = "integer", distinct = {}, skew = 0.5 }}

[query.get]
table = "orders"
where = ["tenant", "id"]
service = "2ms"

[query.put]
table = "orders"
kind = "insert"
service = "3ms"

[clients.web]
rate = {}
mix = {{ get = 9, put = 1 }}
)";

constexpr auto largestDesigns = R"(
[design.hashed]
key = ["tenant", "id"]
shards = 100_000
nodes = 9_000
rebalance = { mode = "online", rate = "10GB/s", parallel = 500 }

[design.ranged]
extends = "hashed"
strategy = "range"

[[event]]
at = "2s"
action = "add_nodes"
count = 1_000

[[event]]
at = "4s"
action = "fail_node"
node = 7
for = "1s"
)";

std::string accounts()
{
    constexpr std::array countries{"DE", "FR", "US", "US"};
    std::mt19937 random(1);
    std::string text = "email,country,balance\n";
    for (int row = 0; row < 20'000; ++row) {
        const auto draw = random();
        text += fmt::format("{:x}@example.test,{},{}\n", draw, countries.at(draw % countries.size()), draw % 9'973);
    }
    return text;
}

std::string engines()
{
    std::string text = fmt::format(orders, 50'000'000, 40'000, 4'000);
    for (const char* engine : {"mongodb", "citus", "postgres", "vitess", "cassandra", "redis", "elasticsearch", "kafka",
                               "cockroachdb", "cosmosdb", "azure-sql", "dynamodb"})
        text += fmt::format("\n[design.{0}]\nengine = \"{0}\"\nkey = [\"tenant\"]\nnodes = 6\n", engine);
    return text + "\n[[event]]\nat = \"2s\"\naction = \"add_nodes\"\ncount = 2\n";
}

std::string wide()
{
    std::string text;
    for (int table = 0; table < 50; ++table) {
        text += fmt::format("\n[table.ledger_{}]\nrows = {}\ncolumns.id = {{ kind = \"sequence\" }}\n"
                            "columns.tenant = {{ kind = \"integer\", distinct = 5000, skew = 0.7 }}\n",
                            table, 400'000 * (table + 1));
        for (int column = 0; column < 8; ++column)
            text += fmt::format("columns.tag_{}_{} = {{ kind = \"integer\", distinct = 100 }}\n", table, column);
    }
    std::string mix;
    for (int query = 0; query < 200; ++query) {
        text += fmt::format("\n[query.statement_{}]\ntable = \"ledger_{}\"\nkind = \"{}\"\nwhere = [\"{}\"]\n", query,
                            query % 50, query % 7 == 0 ? "update" : "read", query % 3 == 0 ? "id" : "tenant");
        mix += fmt::format("mix.statement_{} = {}\n", query, 1 + (query * 37 % 23));
    }
    return text + "\n[clients.web]\nrate = 3_000\n" + mix +
           "\n[design.by_tenant]\nkey = [\"tenant\"]\nshards = 16\nnodes = 4\n"
           "\n[design.tenant_ranges]\nextends = \"by_tenant\"\nstrategy = \"range\"\n"
           "\n[design.by_row]\nextends = \"by_tenant\"\nkey = [\"id\"]\n";
}

} // namespace

std::vector<std::filesystem::path> writeWindowCases(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> files;
    const auto write = [&](const std::string& name, const char* title, const std::string& body) {
        ui::writeAtomically(files.emplace_back(folder / (name + ".toml")),
                            fmt::format("format = 1\ntitle = \"{}\"\n{}{}", title, common, body));
    };
    ui::writeAtomically(folder / "accounts.csv", accounts());
    write("strategies", "Every strategy, on text keys", strategies);
    write("engines", "Twelve engines", engines());
    write("wide", "50 tables and 200 queries", wide());
    write("largest", "100,000 shards on 10,000 nodes",
          fmt::format(orders, 1'000'000'000'000, 50'000'000, 100'000) + largestDesigns);
    return files;
}

} // namespace shardlab::bench
