#include "models/scenario/declarations.h"

// clang-format off
namespace shardlab::declarations {
namespace {

constexpr std::string_view maxRows = "10_000_000_000_000";
constexpr std::string_view skewByShare = R"({ top = "1%", share = "40%" })";

Settings table()
{
    return {
        {.key = "rows", .type = Type::Integer, .help = "Number of rows; they are virtual, and take no memory",
         .fallbackNote = "the sample's count; required without one", .least = "1", .most = maxRows},
        {.key = "row_size", .type = Type::Bytes, .help = "Stored size of a row",
         .fallback = "1kB", .least = "1B", .most = "1TB"},
        {.key = "working_set", .type = Type::Share, .help = "Share of its bytes that requests keep coming back to",
         .fallback = "20%", .above = "0%", .most = "100%"},
        {.key = "columns", .type = Type::Table, .help = "Generated columns, by name",
         .maxEntries = 1000, .nonEmpty = true, .example = R"({ id = { kind = "sequence" } })"},
        {.key = "sample", .type = Type::Text, .help = "A data file, relative to the scenario, in place of `columns`",
         .example = R"("orders.csv")"},
        {.key = "dates", .type = Type::Choice, .help = "The order of day, month and year in the file's dates",
         .fallbackNote = "judged from the file", .choices = {"dmy", "mdy", "ymd"}, .onlyWhen = {"sample"}},
        {.key = "decimal_mark", .type = Type::Choice, .help = "What starts a fraction in the file's numbers",
         .fallbackNote = "judged from the file", .choices = {"point", "comma"}, .onlyWhen = {"sample"}},
        {.key = "header", .type = Type::Boolean, .help = "Whether the file's first row names its columns",
         .fallbackNote = "judged from the file", .onlyWhen = {"sample"}},
        {.key = "references", .type = Type::Table,
         .help = "Columns of the sample that hold a parent's key, each with that table or its column",
         .element = Type::Text, .maxEntries = 1000, .example = R"({ invoice_no = "orders" })", .onlyWhen = {"sample"}},
    };
}

Settings column()
{
    const Condition numbered{"kind", {"integer", "reference"}};
    return {
        {.key = "kind", .type = Type::Choice, .help = "How the column's values are made",
         .required = true, .choices = {"sequence", "integer", "category", "timestamp", "uuid", "reference"}},
        {.key = "distinct", .type = Type::Integer, .help = "Values run from 1 to this",
         .required = true, .least = "1", .most = maxRows, .onlyWhen = {"kind", {"integer"}}},
        {.key = "table", .type = Type::Text, .help = "The parent table",
         .required = true, .onlyWhen = {"kind", {"reference"}}},
        {.key = "skew", .type = Type::Number, .help = "Zipf exponent of the rows that each value holds; 0 is even",
         .fallback = "0", .least = "0", .most = "10", .otherForm = skewByShare, .onlyWhen = numbered},
        {.key = "largest", .type = Type::Choice, .help = "Where the values with the most rows lie",
         .fallback = "lowest", .choices = {"lowest", "highest", "scattered"}, .onlyWhen = numbered},
        {.key = "heavy", .type = Type::Table, .help = "Named tenants, by value, with shares of their own",
         .example = R"({ 4812 = { rows = "9%", traffic = "30%" } })", .onlyWhen = numbered},
        {.key = "values", .type = Type::Table, .help = "The values, with their weights",
         .required = true, .above = "0", .most = "1e15", .element = Type::Number, .maxEntries = 100'000,
         .nonEmpty = true, .example = "{ DE = 3, US = 5 }", .otherForm = R"(["DE", "US"])",
         .onlyWhen = {"kind", {"category"}}},
        {.key = "span", .type = Type::TimeSpan, .help = "Time from the first row to the last",
         .required = true, .least = "1ms", .most = "200y", .onlyWhen = {"kind", {"timestamp"}}},
        {.key = "follows", .type = Type::Text, .help = "A column or path that fixes this one, as a tenant its country",
         .onlyWhen = {"kind", {"integer", "category", "reference"}}},
    };
}

Settings whale()
{
    return {
        {.key = "name", .type = Type::Text, .help = "What results and goals call it", .fallbackNote = "its value"},
        {.key = "rows", .type = Type::Share, .help = "Its share of the rows",
         .fallbackNote = "by the skew", .above = "0%", .most = "100%"},
        {.key = "traffic", .type = Type::Share, .help = "Its share of the requests of queries that have no `pick`",
         .fallbackNote = "by its rows", .least = "0%", .most = "100%"},
    };
}

Settings skew()
{
    return {
        {.key = "top", .type = Type::Any, .help = "How many of the commonest values: a count, or a share of them",
         .required = true, .example = R"(1 or "1%")"},
        {.key = "share", .type = Type::Share, .help = "What they take together",
         .required = true, .above = "0%", .most = "100%"},
    };
}

Settings query()
{
    return {
        {.key = "steps", .type = Type::List, .help = "Statements run in turn, in place of a single one",
         .maxEntries = 64, .nonEmpty = true, .example = R"([{ table = "users" }, { table = "orders" }])"},
        {.key = "transaction", .type = Type::Boolean, .help = "Its writes commit together", .fallback = "false"},
    };
}

Settings statement()
{
    const Condition filtered{"kind", {"read", "update", "delete"}};
    return {
        {.key = "table", .type = Type::Text, .help = "The table that it works on",
         .fallbackNote = "none; a statement needs one"},
        {.key = "kind", .type = Type::Choice, .help = "What it does",
         .fallback = "read", .choices = {"read", "insert", "update", "delete"}},
        {.key = "where", .type = Type::Texts, .help = "Columns or expressions that it fixes by equality",
         .maxEntries = 16, .example = R"(["tenant_id"])", .onlyWhen = filtered},
        {.key = "knows", .type = Type::Texts, .help = "Further values that the caller holds, and can route by",
         .maxEntries = 16, .example = R"(["project_id.tenant_id"])"},
        {.key = "pick", .type = Type::Table, .help = "Draws a column's value by popularity, not by rows",
         .example = R"({ by = "id", skew = 0.99 })"},
        {.key = "range", .type = Type::Table, .help = "An interval of one column",
         .example = R"({ column = "created_at", width = "30d" })", .onlyWhen = filtered},
        {.key = "keys", .type = Type::Integer, .help = "Independent rows in one request",
         .fallback = "1", .least = "1", .most = "10_000"},
        {.key = "service", .type = Type::TimeSpan, .help = "Mean worker time of one operation",
         .fallback = "1ms", .least = "1us", .most = "1h", .otherForm = R"({ p50 = "1ms", p99 = "8ms" })"},
        {.key = "distribution", .type = Type::Choice, .help = "Shape of the service time",
         .fallback = "exponential", .choices = {"exponential", "constant", "lognormal", "pareto"}},
        {.key = "cv", .type = Type::Number, .help = "Coefficient of variation of the service time",
         .fallback = "1", .least = "0", .most = "100", .onlyWhen = {"distribution", {"lognormal"}}},
        {.key = "tail_index", .type = Type::Number, .help = "The lower it is, the heavier the tail",
         .fallback = "2", .above = "1", .most = "100", .onlyWhen = {"distribution", {"pareto"}}},
        {.key = "slow", .type = Type::Table, .help = "Gives a share of the operations a fixed time instead",
         .example = R"({ share = "1%", service = "1s" })"},
        {.key = "scan", .type = Type::TimeSpan, .help = "Mean further work, divided among shards by matching rows",
         .fallback = "0s", .least = "0s", .most = "1d"},
        {.key = "merge", .type = Type::TimeSpan, .help = "Client time for each reply, when there are several",
         .fallback = "0s", .least = "0s", .most = "1min"},
        {.key = "join", .type = Type::List, .help = "Related tables that it also reads, by name or with a `service`",
         .maxEntries = 16, .example = R"(["users", { table = "items", service = "1ms" }])",
         .onlyWhen = {"kind", {"read"}}},
        {.key = "sets", .type = Type::Texts, .help = "Columns that it changes; a change to a shard key moves the row",
         .maxEntries = 16, .example = R"(["tenant_id"])", .onlyWhen = {"kind", {"update"}}},
        {.key = "lock", .type = Type::Boolean, .help = "It holds its row, so that writes to one row take turns",
         .fallback = "false", .onlyWhen = {"kind", {"insert", "update", "delete"}}},
        {.key = "transfer", .type = Type::Bytes, .help = "What it moves over the nodes' network cards, in all",
         .fallbackNote = "a row for each key", .least = "0B", .most = "1TB"},
    };
}

Settings pick()
{
    return {
        {.key = "by", .type = Type::Text, .help = "The column or path whose value is drawn", .required = true},
        {.key = "skew", .type = Type::Number, .help = "Zipf exponent of the values' popularity; 0 is even",
         .fallback = "0", .least = "0", .most = "10", .otherForm = skewByShare},
        {.key = "hottest", .type = Type::Choice, .help = "Where the popular values lie; `highest` is the newest",
         .fallback = "scattered", .choices = {"lowest", "highest", "scattered"}},
        {.key = "among", .type = Type::Integer,
         .help = "Ranks of the Zipf law: with fewer than there are values, the others are never drawn; further ones fall on all alike",
         .fallbackNote = "one for each value", .least = "1", .most = "1e18"},
        {.key = "heavy", .type = Type::Table, .help = "Hot values with their shares of the requests, in place of the first ranks",
         .above = "0%", .most = "100%", .element = Type::Share, .maxEntries = 1000, .example = R"({ 4812 = "3%" })"},
    };
}

Settings range()
{
    return {
        {.key = "column", .type = Type::Text, .help = "A column or path of integers or times", .required = true},
        {.key = "width", .type = Type::Any, .help = "A duration for times, a count for integers",
         .required = true, .example = R"("30d" or 100)"},
        {.key = "latest", .type = Type::Boolean, .help = "It ends at the highest value instead of lying anywhere",
         .fallback = "false"},
        {.key = "picked", .type = Type::Boolean, .help = "It starts at a value that the statement's `pick` draws",
         .fallback = "false"},
        {.key = "varies", .type = Type::Boolean, .help = "Each request's width is drawn evenly, up to `width`",
         .fallback = "false"},
    };
}

Settings percentiles()
{
    return {
        {.key = "p50", .type = Type::TimeSpan, .help = "Median service time",
         .required = true, .least = "1us", .most = "1h"},
        {.key = "p99", .type = Type::TimeSpan, .help = "Service time that 99% of the operations beat",
         .required = true, .least = "1us", .most = "1h"},
    };
}

Settings slow()
{
    return {
        {.key = "share", .type = Type::Share, .help = "Share of the operations that are slow",
         .required = true, .least = "0%", .most = "100%"},
        {.key = "service", .type = Type::TimeSpan, .help = "Their fixed time",
         .required = true, .least = "1us", .most = "1h"},
    };
}

Settings join()
{
    return {
        {.key = "table", .type = Type::Text, .help = "An ancestor, a descendant, or a table that shares an ancestor",
         .required = true},
        {.key = "service", .type = Type::TimeSpan, .help = "Further mean work, wherever it is done",
         .fallbackNote = "the statement's", .least = "1us", .most = "1h"},
    };
}

Settings clients()
{
    return {
        {.key = "rate", .type = Type::Number, .help = "Requests a second, in an open loop; give this, `users` or `trace`",
         .least = "0.000001", .most = "100_000_000"},
        {.key = "users", .type = Type::Integer, .help = "Users in a closed loop, each awaiting one request at a time",
         .least = "1", .most = "10_000_000"},
        {.key = "think", .type = Type::TimeSpan, .help = "A user's mean pause between requests",
         .fallback = "1s", .least = "0s", .most = "30d", .onlyWhen = {"users", {}}},
        {.key = "mix", .type = Type::Table, .help = "Weights of the queries",
         .fallbackNote = "all queries equally", .least = "0", .most = "1e15", .element = Type::Number,
         .nonEmpty = true, .example = "{ order_by_id = 80, new_order = 20 }"},
        {.key = "region", .type = Type::Text, .help = "Where they run", .fallbackNote = "the first region"},
        {.key = "only", .type = Type::Table, .help = "Confines the rows that they draw to these values",
         .maxEntries = 16, .example = R"({ country = ["DE", "FR"] })"},
        {.key = "timeout", .type = Type::TimeSpan, .help = "How long they wait for each attempt",
         .fallbackNote = "for ever", .least = "1us", .most = "1d"},
        {.key = "retries", .type = Type::Integer, .help = "Further attempts after a time-out or a failure",
         .fallback = "0", .least = "0", .most = "100"},
        {.key = "backoff", .type = Type::TimeSpan, .help = "Pause before a retry",
         .fallback = "0s", .least = "0s", .most = "1d", .onlyWhen = {"retries", {}}},
        {.key = "backoff_factor", .type = Type::Number, .help = "Each further retry waits this many times longer",
         .fallback = "1", .least = "1", .most = "10", .onlyWhen = {"backoff", {}}},
        {.key = "backoff_jitter", .type = Type::Share, .help = "Up to this share of each pause is taken off at random",
         .fallback = "0%", .least = "0%", .most = "100%", .onlyWhen = {"backoff", {}}},
        {.key = "instances", .type = Type::Integer, .help = "Processes, each with its own connections and shard map",
         .fallback = "1", .least = "1", .most = "100_000"},
        {.key = "cycle", .type = Type::Table, .help = "A daily rise and fall, whose peak is the load given here",
         .example = R"({ peak = "14h", low = "30%", utc_offset = "-5h" })"},
        {.key = "trace", .type = Type::Table, .help = "Recorded requests to replay, in place of `rate` and `mix`",
         .example = R"({ file = "requests.csv", speed = 10 })"},
    };
}

Settings trace()
{
    Settings settings{
        {.key = "file", .type = Type::Text, .help = "A data file with a row for each request, relative to the scenario",
         .required = true},
        {.key = "time", .type = Type::Text, .help = "Its column of times: numbers, or dates and times", .fallback = "time"},
        {.key = "key", .type = Type::Text, .help = "Its column of keys", .fallback = "key"},
        {.key = "operation", .type = Type::Text, .help = "Its column of operations", .fallback = "operation"},
        {.key = "unit", .type = Type::TimeSpan, .help = "What a time that is a number counts",
         .fallback = "1s", .least = "1ns", .most = "1d"},
        {.key = "queries", .type = Type::Table, .help = "The query of each operation",
         .fallbackNote = "the query of the same name", .example = R"({ GET = "read", SET = "write" })"},
        {.key = "query", .type = Type::Text, .help = "The query of any other operation; alone, of every request"},
        {.key = "column", .type = Type::Text, .help = "The column of the queries' table that a key is a value of",
         .fallbackNote = "the one named as `key`, else the first in `where`"},
        {.key = "keys", .type = Type::Choice,
         .help = "Whether keys are that column's values, or stand for them, in order and evenly spaced",
         .fallback = "values", .choices = {"values", "numbered"}},
        {.key = "speed", .type = Type::Number, .help = "How many times faster it is played than it was recorded",
         .fallback = "1", .least = "0.001", .most = "1_000_000_000"},
        {.key = "skip", .type = Type::TimeSpan, .help = "How much of its start is left out, in its own time",
         .fallback = "0s", .least = "0s", .most = "100y"},
        {.key = "repeat", .type = Type::Boolean, .help = "It starts again if it ends before the run does",
         .fallback = "false"},
        {.key = "spread", .type = Type::Boolean,
         .help = "Requests with one time are spread evenly over that tick of its clock", .fallback = "true"},
    };
    for (Setting setting : table()) {
        if (setting.key == "dates" || setting.key == "decimal_mark" || setting.key == "header") {
            setting.onlyWhen = {};
            settings.push_back(setting);
        }
    }
    return settings;
}

Settings cycle()
{
    return {
        {.key = "period", .type = Type::TimeSpan, .help = "From one peak to the next",
         .fallback = "24h", .least = "1ms", .most = "1y"},
        {.key = "peak", .type = Type::TimeSpan, .help = "Local time of the peak, from midnight",
         .fallback = "14h", .least = "0s", .most = "1y"},
        {.key = "low", .type = Type::Share, .help = "The lowest traffic, as a share of the peak",
         .fallback = "30%", .least = "0%", .most = "100%"},
        {.key = "utc_offset", .type = Type::TimeSpan, .help = "How far local time is ahead of UTC",
         .fallback = "0h", .least = "-24h", .most = "24h"},
    };
}

} // namespace

Sections ofWorkload()
{
    return {
        {Section::Table, "table.NAME", "A table, generated or taken from a data file", {}, table()},
        {Section::Column, "table.NAME.columns.NAME", "A generated column", {}, column()},
        {Section::Whale, "heavy.VALUE", "A named tenant", {}, whale()},
        {Section::Skew, "skew", "A skew given by what the commonest values take", {}, skew()},
        {Section::Query, "query.NAME", "A kind of request", Section::Statement, query()},
        {Section::Statement, "Statement", "A query, or one of its `steps`", {}, statement()},
        {Section::Pick, "pick", "Popularity of a column's values", {}, pick()},
        {Section::Range, "range", "The interval that a statement covers", {}, range()},
        {Section::Percentiles, "service", "A lognormal service time, fitted to two percentiles", {}, percentiles()},
        {Section::Slow, "slow", "Stragglers", {}, slow()},
        {Section::Join, "join", "A table that a read also needs", {}, join()},
        {Section::Clients, "clients.NAME", "A group of clients", {}, clients()},
        {Section::Cycle, "cycle", "Traffic that rises and falls as a cosine", {}, cycle()},
        {Section::Trace, "trace", "Recorded requests", {}, trace()},
    };
}

} // namespace shardlab::declarations
// clang-format on
