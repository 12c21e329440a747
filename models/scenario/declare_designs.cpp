#include "models/scenario/declarations.h"
#include "models/scenario/engine.h"
#include "models/scenario/hashes.h"

// clang-format off
namespace shardlab::declarations {
namespace {

/// The settings, and those that give their owner nodes apart from the design's.
Settings withNodes(Settings settings, std::string_view help, bool required)
{
    settings.insert(settings.end(), {
        {.key = "nodes", .type = Type::Integer, .help = help,
         .required = required, .least = "1", .most = "100_000", .element = Type::Integer, .nonEmpty = true,
         .otherForm = "{ eu = 2, us = 3 }"},
        {.key = "node_type", .type = Type::Text, .help = "Their hardware: for all, by region, or one by one",
         .fallbackNote = "that of the design's nodes", .element = Type::Text,
         .otherForm = R"({ eu = "big", us = "small" } or ["big", "small"])", .onlyWhen = {"nodes", {}}},
    });
    return settings;
}

Setting rate(std::string_view key, std::string_view help)
{
    return {.key = key, .type = Type::Rate, .help = help,
            .fallbackNote = "not modelled", .least = "1kB/s", .most = "1000TB/s"};
}

Settings nodeType()
{
    return {
        {.key = "preset", .type = Type::Choice, .help = "A built-in node type, whose figures these settings override",
         .choices = {"small", "medium", "large", "memory", "storage", "router"}},
        {.key = "workers", .type = Type::Integer, .help = "Operations that a node serves at once",
         .fallback = "8", .least = "1", .most = "4096"},
        {.key = "queue_limit", .type = Type::Integer, .help = "An operation that finds this many waiting is rejected",
         .fallbackNote = "1,000 a worker", .least = "0", .most = "1_000_000_000"},
        {.key = "storage", .type = Type::Bytes, .help = "Capacity of a node",
         .fallbackNote = "not modelled", .least = "1B", .most = "1000PB"},
        {.key = "price", .type = Type::Number, .help = "Cost of a node for a month",
         .fallback = "0", .least = "0", .most = "1_000_000_000"},
        rate("bandwidth", "Speed of its network card"),
        {.key = "memory", .type = Type::Bytes, .help = "How much of the working set it holds in memory",
         .fallbackNote = "not modelled", .least = "1B", .most = "1000PB"},
        {.key = "disk_read", .type = Type::TimeSpan, .help = "Further time of an operation on rows that are not in memory",
         .fallback = "0.5ms", .least = "0s", .most = "1min", .onlyWhen = {"memory", {}}},
        rate("copy_rate", "What one worker reads or writes of a move"),
        {.key = "connections", .type = Type::Integer, .help = "The most connections that it accepts",
         .fallbackNote = "not modelled", .least = "1", .most = "1_000_000_000"},
        rate("backup_rate", "Speed at which it is backed up"),
        rate("restore_rate", "Speed at which it is restored"),
        rate("alter_rate", "Speed at which a schema change or a backfill rewrites its rows"),
    };
}

Settings design()
{
    const Condition replicated{"replicas", {}};
    const Condition real{"engine", {engineNames.begin(), engineNames.end()}};
    std::vector<std::string_view> engines{"none"};
    engines.insert(engines.end(), engineNames.begin(), engineNames.end());
    return {
        {.key = "extends", .type = Type::Text, .help = "Another design, whose settings this one starts from"},
        {.key = "engine", .type = Type::Choice, .help = "A real system, whose hash, layout, limits and defaults apply",
         .fallback = "none", .choices = engines},
        {.key = "nodes", .type = Type::Integer, .help = "Number of nodes, in all or for each region",
         .required = true, .least = "1", .most = "100_000", .element = Type::Integer, .nonEmpty = true,
         .otherForm = "{ eu = 2, us = 3 }"},
        {.key = "node_type", .type = Type::Text, .help = "Their hardware: for all, by region, or by node number",
         .fallbackNote = "the only one", .element = Type::Text,
         .otherForm = R"({ eu = "big", us = "small" } or ["big", "small"])"},
        {.key = "shards", .type = Type::Integer, .help = "Number of shards",
         .fallbackNote = "by `boundaries` or `shard_nodes`, else the engine's, else one a node", .least = "1", .most = "1_000_000"},
        {.key = "shard_nodes", .type = Type::List, .help = "The node on which each shard starts",
         .fallbackNote = "round-robin", .least = "0", .most = "99_999", .element = Type::Integer,
         .maxEntries = 1'000'000, .nonEmpty = true, .example = "[0, 0, 1, 2]"},
        {.key = "router", .type = Type::Choice,
         .help = "An application also routes by `knows`; SQL, the default with a `coordinator`, by its filter alone",
         .fallback = "application", .choices = {"application", "sql"}},
        {.key = "pin", .type = Type::Table, .help = "Gives key values a shard, or a node, of their own",
         .choices = {"shard", "node"}, .element = Type::Choice, .example = R"({ 4812 = "node" })",
         .onlyWhen = {"strategy", {"lookup"}}, .holdsKeyValues = true},
        {.key = "table", .type = Type::Table, .help = "Tables with a key, a strategy or nodes of their own",
         .example = R"({ users = { key = ["id"] } })"},
        {.key = "index", .type = Type::Table, .help = "Index tables, by name",
         .maxEntries = 64, .example = R"({ by_email = { table = "users", key = ["email"] } })"},
        {.key = "view", .type = Type::Table, .help = "Materialized views and search indexes, by name",
         .maxEntries = 64, .example = R"({ totals = { table = "orders", queries = ["report"] } })"},
        {.key = "fragment", .type = Type::Table, .help = "Columns that are split off to nodes of their own, by name",
         .maxEntries = 64, .example = R"({ photos = { table = "users", share = "70%", nodes = 2 } })"},
        {.key = "replicas", .type = Type::Integer, .help = "Copies of each shard in all, on different nodes",
         .fallback = "1", .least = "1", .most = "9"},
        {.key = "write", .type = Type::Choice, .help = "Which copies must have applied a write before it is answered",
         .fallback = "primary", .choices = {"primary", "majority", "all"}, .onlyWhen = replicated},
        {.key = "read", .type = Type::Choice, .help = "Which copy a read goes to",
         .fallback = "primary", .choices = {"primary", "nearest", "any"}, .onlyWhen = replicated},
        {.key = "primary_region", .type = Type::Text, .help = "The region that holds every primary"},
        {.key = "replica_regions", .type = Type::Texts, .help = "The regions that may hold the other copies",
         .fallbackNote = "any; under geo, the zone", .nonEmpty = true, .example = R"(["eu", "us"])",
         .onlyWhen = replicated},
        {.key = "failover", .type = Type::TimeSpan, .help = "How long a failure lasts before a replica takes over",
         .fallbackNote = "none takes over", .least = "0s", .most = "30d", .onlyWhen = replicated},
        {.key = "commit", .type = Type::Choice, .help = "How writes to several shards commit together",
         .fallback = "two_phase", .choices = {"two_phase", "eventual"}},
        {.key = "commit_service", .type = Type::TimeSpan, .help = "Worker time of each prepare and each commit",
         .fallback = "0s", .least = "0s", .most = "1h", .onlyWhen = {"commit", {"two_phase"}}},
        {.key = "coordinator", .type = Type::Table, .help = "Nodes between the clients and the shards",
         .example = "{ nodes = 2 }"},
        {.key = "cache", .type = Type::Table, .help = "A cache in front of the shards", .example = R"({ hit = "90%" })"},
        {.key = "quota", .type = Type::Table, .help = "Limits on each shard's throughput",
         .example = "{ reads = 3000, writes = 1000 }"},
        {.key = "hedge", .type = Type::TimeSpan, .help = "A read that takes longer is sent a second time",
         .fallbackNote = "never", .least = "1us", .most = "1h"},
        {.key = "parallelism", .type = Type::Integer, .help = "The most operations that a fan-out has out at once",
         .fallbackNote = "no limit", .least = "1", .most = "1_000_000"},
        {.key = "pool_size", .type = Type::Integer,
         .help = "Connections that each coordinator, or else each client instance, keeps to each shard",
         .fallbackNote = "not modelled", .least = "1", .most = "100_000"},
        {.key = "maintenance_parallel", .type = Type::Integer, .help = "Nodes backed up, restored or altered at once",
         .fallback = "1", .least = "1", .most = "100_000"},
        {.key = "rebalance", .type = Type::Table, .help = "How data moves between nodes",
         .example = R"({ mode = "online", rate = "50MB/s" })"},
        {.key = "limits", .type = Type::Table, .help = "What the engine cannot do: a design past one misses its goals",
         .fallbackNote = "the engine's", .example = R"({ key_size = "40GB" })", .onlyWhen = real},
        {.key = "advice", .type = Type::Table, .help = "What the engine's makers advise: the results tell of a design past one",
         .fallbackNote = "the engine's", .example = R"({ shard_size = "100GB" })", .onlyWhen = real},
    };
}

Settings sharding()
{
    const Condition lookup{"strategy", {"lookup"}};
    const Condition geo{"strategy", {"geo"}};
    std::vector<std::string_view> hashNames;
    hashNames.reserve(hashes.size());
    for (const HashInfo& hash : hashes)
        hashNames.push_back(hash.name);
    return {
        {.key = "key", .type = Type::Texts, .help = "The shard key: columns or expressions, most significant first",
         .maxEntries = maxKeyParts, .nonEmpty = true, .example = R"x(["tenant_id", "month(created_at)"])x"},
        {.key = "strategy", .type = Type::Choice, .help = "How a key is given its shard",
         .fallback = "hash", .choices = {"lookup", "range", "hash", "geo"}},
        {.key = "hash", .type = Type::Choice, .help = "Whose hash function a key goes through",
         .fallback = "builtin", .choices = hashNames, .onlyWhen = {"strategy", {"hash"}}},
        {.key = "key_type", .type = Type::Texts, .help = "What a real system stores each part of the key as",
         .fallbackNote = "by the column; integers are int64", .choices = {keyTypeNames.begin(), keyTypeNames.end()},
         .element = Type::Choice, .maxEntries = maxKeyParts, .nonEmpty = true, .example = R"(["int32"])",
         .onlyWhen = {"hash", {hashNames.begin() + 1, hashNames.end()}}, .holdsKeyValues = true},
        {.key = "placement", .type = Type::Choice,
         .help = "How a hash is given its shard; left out, a real system's hash keeps that system's layout",
         .fallback = "modulo", .choices = {"modulo", "ring", "jump", "rendezvous"}, .onlyWhen = {"strategy", {"hash"}}},
        {.key = "points", .type = Type::Integer, .help = "Points on the ring for each shard",
         .fallback = "100", .least = "1", .most = "16_000_000", .onlyWhen = {"placement", {"ring"}}},
        {.key = "salt", .type = Type::Table, .help = "Spreads a key's rows over several shards, which reads then all ask",
         .example = "{ ways = 8, keys = [4812] }", .onlyWhen = {"strategy", {"hash"}}, .holdsKeyValues = true},
        {.key = "boundaries", .type = Type::List, .help = "The lowest key of each shard but the first",
         .fallbackNote = "an even split of the rows", .maxEntries = 999'999, .example = "[1000, 2000]",
         .onlyWhen = {"strategy", {"range"}}, .holdsKeyValues = true},
        {.key = "directory", .type = Type::Table, .help = "Shards of chosen key values",
         .least = "0", .most = "999_999", .element = Type::Integer, .example = "{ X = 10 }", .onlyWhen = lookup,
         .holdsKeyValues = true},
        {.key = "balance", .type = Type::Choice, .help = "What the keys outside the directory are placed to even out",
         .fallback = "bytes", .choices = {"bytes", "load"}, .onlyWhen = lookup},
        {.key = "virtual_shards", .type = Type::Integer, .help = "Unlisted keys hash to this many buckets, placed whole",
         .fallbackNote = "each key is placed", .least = "1", .most = "1_000_000", .onlyWhen = lookup},
        {.key = "lookup", .type = Type::Table, .help = "The cost of asking the directory",
         .example = R"({ cache_hit = "99%", service = "1ms" })", .onlyWhen = lookup},
        {.key = "zones", .type = Type::Table, .help = "The key values that each region holds",
         .required = true, .nonEmpty = true, .example = R"({ eu = ["DE", "FR"], us = ["US"] })", .onlyWhen = geo,
         .holdsKeyValues = true},
        {.key = "default_zone", .type = Type::Text, .help = "The region that holds the values that no zone lists",
         .onlyWhen = geo},
        {.key = "within", .type = Type::Table, .help = "How each zone's rows are spread over its shards",
         .fallbackNote = "a hash of the same key", .example = R"({ strategy = "hash", key = ["id"] })", .onlyWhen = geo},
    };
}

Settings lookup()
{
    return withNodes({
        {.key = "cache_hit", .type = Type::Share, .help = "Share of the look-ups that the client's cache answers",
         .fallback = "100%", .least = "0%", .most = "100%"},
        {.key = "service", .type = Type::TimeSpan, .help = "Time of a miss, on top of a round trip",
         .fallback = "0s", .least = "0s", .most = "1h"},
    }, "Nodes that hold the directory, and queue its misses; only in a design's own `lookup`", false);
}

Settings salt()
{
    return {
        {.key = "ways", .type = Type::Integer, .help = "How many shards each salted key is spread over",
         .required = true, .least = "1", .most = "1024"},
        {.key = "keys", .type = Type::List, .help = "The key values to salt; each a list, for a key of several parts",
         .fallbackNote = "all", .maxEntries = 10'000, .nonEmpty = true, .example = "[4812]"},
    };
}

Settings ownTable()
{
    Settings settings = withNodes({
        {.key = "copied", .type = Type::Boolean, .help = "Keeps it whole on every shard; it then takes no other key",
         .fallback = "false"},
    }, "Moves it to nodes of its own", false);
    settings.push_back({.key = "shards", .type = Type::Integer, .help = "Number of shards on those nodes",
                        .fallbackNote = "by `boundaries`, else one a node", .least = "1", .most = "1_000_000",
                        .onlyWhen = {"nodes", {}}});
    return settings;
}

Settings sideStore()
{
    return {
        {.key = "table", .type = Type::Text, .help = "The table for whose rows it has entries", .required = true},
        {.key = "read", .type = Type::TimeSpan, .help = "Mean worker time of a read there",
         .fallbackNote = "the statement's `service`", .least = "1us", .most = "1h"},
        {.key = "write", .type = Type::TimeSpan, .help = "Mean worker time of keeping it up to date",
         .fallbackNote = "the statement's `service`", .least = "1us", .most = "1h"},
    };
}

Setting entrySize(std::string_view fallback)
{
    return {.key = "entry_size", .type = Type::Bytes, .help = "What it stores for each row",
            .fallback = fallback, .least = "0B", .most = "1TB"};
}

Setting background(std::string_view fallback)
{
    return {.key = "background", .type = Type::Boolean, .help = "A write does not wait for it", .fallback = fallback};
}

Settings index()
{
    return {
        {.key = "key", .type = Type::Texts, .help = "What it finds rows by, and is hashed by",
         .required = true, .maxEntries = maxKeyParts, .nonEmpty = true, .example = R"(["email"])"},
        entrySize("64B"),
        background("false"),
    };
}

Settings view()
{
    return withNodes({
        {.key = "queries", .type = Type::Texts, .help = "The queries whose reads of the table it answers",
         .required = true, .nonEmpty = true, .example = R"(["monthly_report"])"},
        {.key = "key", .type = Type::Texts, .help = "What it is hashed by",
         .fallbackNote = "by row over its own nodes, else all on the first shard", .maxEntries = maxKeyParts,
         .nonEmpty = true, .example = R"(["product_id"])"},
        entrySize("0B"),
        background("true"),
    }, "Makes it an external search index on nodes of its own, a shard on each", false);
}

Settings fragment()
{
    return withNodes({
        {.key = "share", .type = Type::Share, .help = "Share of each row's bytes that it takes",
         .required = true, .above = "0%", .most = "100%"},
        {.key = "queries", .type = Type::Texts, .help = "The queries that need its columns",
         .fallbackNote = "none", .example = R"(["product_page"])"},
    }, "The nodes that hold it, a shard on each", true);
}

Settings coordinator()
{
    return withNodes({
        {.key = "service", .type = Type::TimeSpan, .help = "A coordinator's worker time for each statement",
         .fallback = "0.1ms", .least = "0s", .most = "1h"},
    }, "Number of coordinators, in all or for each region", true);
}

Settings cache()
{
    return {
        {.key = "hit", .type = Type::Share, .help = "Share of the reads that it answers",
         .required = true, .least = "0%", .most = "100%"},
        {.key = "service", .type = Type::TimeSpan, .help = "Time that asking it takes",
         .fallback = "0.2ms", .least = "0s", .most = "1h"},
        {.key = "queries", .type = Type::Texts, .help = "The queries that use it",
         .fallbackNote = "all that read", .nonEmpty = true, .example = R"(["order_by_id"])"},
        {.key = "price", .type = Type::Number, .help = "Its cost for a month",
         .fallback = "0", .least = "0", .most = "1_000_000_000"},
    };
}

Settings quota()
{
    return {
        {.key = "reads", .type = Type::Number, .help = "Reads a second that each shard accepts",
         .fallbackNote = "no limit", .least = "0.001", .most = "1_000_000_000"},
        {.key = "writes", .type = Type::Number, .help = "Writes a second that each shard accepts",
         .fallbackNote = "no limit", .least = "0.001", .most = "1_000_000_000"},
        {.key = "burst", .type = Type::TimeSpan, .help = "For how long a shard banks what it does not use",
         .fallback = "1s", .least = "1ms", .most = "1d"},
    };
}

Settings rebalance()
{
    return {
        {.key = "mode", .type = Type::Choice, .help = "What is down during a move: nothing, the keys that move, or all",
         .fallback = "online", .choices = {"online", "offline", "shutdown"}},
        {.key = "rate", .type = Type::Rate, .help = "Speed of each move",
         .fallback = "50MB/s", .least = "1kB/s", .most = "1000TB/s"},
        {.key = "parallel", .type = Type::Integer, .help = "Moves at once, in the whole cluster",
         .fallback = "1", .least = "1", .most = "10_000"},
        {.key = "freeze", .type = Type::TimeSpan, .help = "The longest that a move may hold writes while it switches",
         .fallback = "0s", .least = "0s", .most = "1d", .onlyWhen = {"mode", {"online"}}},
        {.key = "cleanup", .type = Type::TimeSpan, .help = "How long the old copy stays after a move",
         .fallback = "0s", .least = "0s", .most = "1y"},
        {.key = "by", .type = Type::Choice, .help = "What the balancer evens out among nodes",
         .fallback = "count", .choices = {"count", "bytes", "load"}},
        {.key = "threshold", .type = Type::Share, .help = "It acts on nodes that are further than this from the mean",
         .fallbackNote = "0% by count, else 5%", .least = "0%", .most = "1000%"},
        {.key = "every", .type = Type::TimeSpan, .help = "How often it looks of its own accord",
         .fallbackNote = "10s if ranges split or merge, else only at events", .least = "1ms", .most = "1y"},
        {.key = "split_size", .type = Type::Bytes, .help = "A range larger than this splits",
         .least = "1kB", .most = "1000PB"},
        {.key = "split_load", .type = Type::Number, .help = "A range with more operations a second than this splits",
         .above = "0", .most = "1_000_000_000"},
        {.key = "merge_size", .type = Type::Bytes, .help = "Neighbouring ranges merge if together they are smaller",
         .least = "1B", .most = "1000PB"},
        {.key = "merge_load", .type = Type::Number, .help = "They merge if together they have fewer operations a second",
         .above = "0", .most = "1_000_000_000"},
    };
}

Settings limits()
{
    const auto count = [](std::string_view key, std::string_view help) {
        return Setting{.key = key, .type = Type::Integer, .help = help, .least = "1", .most = "1e15"};
    };
    const auto size = [](std::string_view key, std::string_view help) {
        return Setting{.key = key, .type = Type::Bytes, .help = help, .least = "1B", .most = "1000PB"};
    };
    return {
        count("nodes", "The most nodes"),
        count("shards", "The most shards"),
        count("shards_per_node", "The most copies of shards on one node"),
        count("shard_rows", "The most rows of a table on one shard"),
        size("shard_size", "The largest shard"),
        size("key_size", "The most of a table that one value of the key may hold"),
        size("row_size", "The largest row"),
        count("key_parts", "The most parts of a key"),
    };
}

} // namespace

Sections ofDesigns()
{
    return {
        {Section::NodeType, "node_type.NAME", "A kind of node", {}, nodeType()},
        {Section::Design, "design.NAME", "One way to shard the data", Section::Sharding, design()},
        {Section::Sharding, "Sharding", "A design, its `table.NAME`, or a `within`", {}, sharding()},
        {Section::Lookup, "lookup", "The directory and its cache", {}, lookup()},
        {Section::Salt, "salt", "Keys that are spread over several shards", {}, salt()},
        {Section::OwnTable, "design.NAME.table.NAME", "How one table differs", Section::Sharding, ownTable()},
        {Section::Index, "index.NAME", "An index table", Section::SideStore, index()},
        {Section::View, "view.NAME", "A materialized view, or a search index", Section::SideStore, view()},
        {Section::Fragment, "fragment.NAME", "Some of a table's columns, kept apart", Section::SideStore, fragment()},
        {Section::SideStore, "Side store", "An index, a view or a fragment", {}, sideStore()},
        {Section::Coordinator, "coordinator", "A tier of nodes that routes every statement", {}, coordinator()},
        {Section::Cache, "cache", "A cache beside each client group", {}, cache()},
        {Section::Quota, "quota", "Throughput beyond which a shard throttles", {}, quota()},
        {Section::Rebalance, "rebalance", "How data moves, and when", {}, rebalance()},
        {Section::Limits, "limits", "An engine's `limits`, or its `advice`", {}, limits()},
    };
}

} // namespace shardlab::declarations
// clang-format on
