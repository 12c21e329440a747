#include "models/scenario/declarations.h"

#include "models/scenario/metric.h"

// clang-format off
namespace shardlab {
namespace {

using namespace declarations;

Settings top()
{
    return {
        {.key = "format", .type = Type::Integer, .help = "Version of the file format",
         .required = true, .least = "1", .most = "1"},
        {.key = "title", .type = Type::Text, .help = "Heading of the results", .fallbackNote = "the file's name"},
        {.key = "run", .type = Type::Table, .help = "How long to simulate", .example = "[run]"},
        {.key = "network", .type = Type::Table, .help = "Round trips", .example = "[network]"},
        {.key = "table", .type = Type::Table, .help = "The data",
         .required = true, .maxEntries = 200, .nonEmpty = true, .example = "[table.orders]"},
        {.key = "query", .type = Type::Table, .help = "The kinds of request",
         .required = true, .maxEntries = 1000, .nonEmpty = true, .example = "[query.order_by_id]"},
        {.key = "clients", .type = Type::Table, .help = "Who sends the requests",
         .required = true, .maxEntries = 256, .nonEmpty = true, .example = "[clients.web]"},
        {.key = "node_type", .type = Type::Table, .help = "The hardware",
         .required = true, .maxEntries = 256, .nonEmpty = true, .example = "[node_type.standard]"},
        {.key = "design", .type = Type::Table, .help = "The choices under comparison",
         .required = true, .maxEntries = 64, .nonEmpty = true, .example = "[design.by_tenant]"},
        {.key = "event", .type = Type::List, .help = "What happens during the run",
         .maxEntries = 10'000, .example = "[[event]]"},
        {.key = "goals", .type = Type::Table, .help = "Limits that a design should keep", .example = "[goals]"},
        {.key = "growth", .type = Type::Table, .help = "How data and traffic grow", .example = "[growth]"},
        {.key = "search", .type = Type::Table, .help = "What the search for the best design may try",
         .example = "[search]"},
        {.key = "report", .type = Type::Table, .help = "What the author adds to the report", .example = "[report]"},
    };
}

Settings run()
{
    return {
        {.key = "duration", .type = Type::TimeSpan, .help = "Requests arrive from zero until this time",
         .fallback = "60s", .least = "10ms", .most = "10y"},
        {.key = "warmup", .type = Type::TimeSpan, .help = "Requests that arrive before this time are not counted",
         .fallbackNote = "a tenth of the duration", .least = "0s", .most = "10y"},
        {.key = "seed", .type = Type::Integer, .help = "The same seed gives the same results",
         .fallback = "1", .least = "0", .most = "9_223_372_036_854_775_807"},
        {.key = "luck", .type = Type::Integer,
         .help = "Another number deals the invented key values anew, so that other big ones share a node",
         .fallback = "0", .least = "0", .most = "1_000_000_000"},
        {.key = "replications", .type = Type::Integer, .help = "Independent runs of each design",
         .fallback = "1", .least = "1", .most = "1000"},
        {.key = "now", .type = Type::Time, .help = "When the run starts, and timestamp columns end",
         .fallback = "2026-01-01"},
    };
}

Settings network()
{
    return {
        {.key = "rtt", .type = Type::TimeSpan, .help = "Round trip inside a region; each way takes half",
         .fallback = "0.5ms", .least = "0s", .most = "1h"},
        {.key = "jitter", .type = Type::Number, .help = "Coefficient of variation of each delay; 0 makes it constant",
         .fallback = "0", .least = "0", .most = "2"},
        {.key = "between", .type = Type::List, .help = "Round trips between regions; those of AWS and of Azure are built in",
         .example = R"([{ regions = ["eu", "us"], rtt = "80ms" }])"},
        {.key = "transfer_price", .type = Type::Number, .help = "Cost of sending a gigabyte between regions",
         .fallback = "0", .least = "0", .most = "1000"},
    };
}

Settings link()
{
    return {
        {.key = "regions", .type = Type::Texts, .help = "The two regions",
         .required = true, .example = R"(["eu", "us"])"},
        {.key = "rtt", .type = Type::TimeSpan, .help = "Round trip between them",
         .required = true, .least = "0s", .most = "1h"},
    };
}

Setting goal(const MetricInfo& metric)
{
    if (metric.unit == MetricUnit::Milliseconds)
        return {.key = metric.key, .type = Type::TimeSpan, .help = metric.help, .least = "1us", .most = "1d"};
    if (metric.unit == MetricUnit::Share)
        return {.key = metric.key, .type = Type::Share, .help = metric.help, .least = "0%", .most = "100%"};
    return {.key = metric.key, .type = Type::Number, .help = metric.help, .least = "0", .most = "1e15"};
}

Settings goalsFrom(Metric first, Metric last)
{
    Settings settings;
    for (std::size_t index = indexOf(first); index <= indexOf(last); ++index)
        settings.push_back(goal(metrics[index]));
    return settings;
}

Settings goals()
{
    Settings settings = goalsFrom(Metric::Utilization, metrics.back().metric);
    settings.insert(settings.end(), {
        {.key = "query", .type = Type::Table, .help = "Goals for single queries", .example = "[goals.query.NAME]"},
        {.key = "clients", .type = Type::Table, .help = "Goals for client groups", .example = "[goals.clients.NAME]"},
        {.key = "tenant", .type = Type::Table, .help = "Goals for tenants, by name or value",
         .example = "[goals.tenant.NAME]"},
        {.key = "residency", .type = Type::List, .help = "Where rows may live",
         .maxEntries = 64, .example = R"([{ rows = { country = ["DE", "FR"] }, regions = ["eu"] }])"},
        {.key = "isolation", .type = Type::List,
         .help = "Groups of tenants, no two of which may share a node; a tenant alone shares with no other",
         .maxEntries = 1000, .example = R"([["Acme", "Globex"], ["Initech"]])"},
    });
    return settings;
}

Settings residency()
{
    return {
        {.key = "rows", .type = Type::Table, .help = "One column, and the values of the rows that the rule is for",
         .required = true, .maxEntries = 1, .nonEmpty = true, .example = R"({ country = ["DE", "FR"] })"},
        {.key = "regions", .type = Type::Texts, .help = "The only regions that may hold them",
         .required = true, .nonEmpty = true, .example = R"(["eu"])"},
    };
}

Settings growth()
{
    return {
        {.key = "rows", .type = Type::Share, .help = "Compound growth of every table, a month",
         .fallback = "0%", .least = "0%", .most = "1000%"},
        {.key = "traffic", .type = Type::Share, .help = "Compound growth of all traffic, a month",
         .fallback = "0%", .least = "0%", .most = "1000%"},
        {.key = "horizon", .type = Type::TimeSpan, .help = "How far to look ahead",
         .fallback = "24mo", .least = "1mo", .most = "20y"},
    };
}

Settings search()
{
    return {
        {.key = "base", .type = Type::Text, .help = "The design whose replicas, regions and other settings new keys get",
         .fallbackNote = "the first"},
        {.key = "keys", .type = Type::List, .help = "The only shard keys to try; a compound is a list",
         .fallbackNote = "those of the designs, the columns that queries know, and pairs of them",
         .maxEntries = 200, .nonEmpty = true, .example = R"x(["order_id", ["tenant_id", "month(created_at)"]])x"},
        {.key = "strategies", .type = Type::Texts, .help = "The only strategies to try; geo takes a design's zones",
         .fallbackNote = "all", .choices = {"lookup", "range", "hash", "geo"}, .element = Type::Choice,
         .nonEmpty = true, .example = R"(["hash", "range"])"},
        {.key = "indexes", .type = Type::Integer, .help = "The most index tables to add to a design",
         .fallback = "2", .least = "0", .most = "8"},
        {.key = "shards", .type = Type::List, .help = "The numbers of shards to try, where each node gets two or more",
         .fallbackNote = "32, 256 and those of the designs", .least = "1", .most = "1_000_000",
         .element = Type::Integer, .maxEntries = 32, .example = "[64, 1024]"},
        {.key = "shard_per_node", .type = Type::Boolean, .help = "Whether to try one shard on each node as well",
         .fallback = "true"},
        {.key = "min_nodes", .type = Type::Integer, .help = "The fewest nodes to try",
         .fallback = "1", .least = "1", .most = "100_000"},
        {.key = "max_nodes", .type = Type::Integer, .help = "The most nodes to try",
         .fallbackNote = "three times what the load or the data needs, and at least 12", .least = "1", .most = "100_000"},
        {.key = "node_types", .type = Type::Texts, .help = "The only node types to try",
         .fallbackNote = "all", .nonEmpty = true, .example = R"(["standard", "large"])"},
        {.key = "keep", .type = Type::Integer, .help = "How many of the best designs to write out",
         .fallback = "3", .least = "1", .most = "16"},
        {.key = "simulations", .type = Type::Integer, .help = "The most candidates to simulate",
         .fallback = "300", .least = "1", .most = "100_000"},
    };
}

Settings report()
{
    return {
        {.key = "title", .type = Type::Text, .help = "Heading of the report", .fallbackNote = "the scenario's title"},
        {.key = "author", .type = Type::Text, .help = "Who answers for it"},
        {.key = "notes", .type = Type::Text, .help = "Plain text for its first page"},
        {.key = "mask_keys", .type = Type::Boolean, .help = "Print stand-ins for the values of keys",
         .fallback = "false"},
    };
}

Sections allSections()
{
    Sections all{
        {Section::Top, "Top level", "The keys before the first section, and the sections", {}, top()},
        {Section::Run, "run", "The length and the dice of a run", {}, run()},
        {Section::Network, "network", "Delays between clients and nodes", {}, network()},
        {Section::Link, "network.between", "One pair of regions", {}, link()},
    };
    for (const Sections& part : {ofWorkload(), ofDesigns(), ofEvents()})
        all.insert(all.end(), part.begin(), part.end());
    all.insert(all.end(), {
        {Section::Goals, "goals", "Upper limits on the results, and rules", Section::RequestGoals, goals()},
        {Section::RequestGoals, "Request goals", "Upper limits overall, or for a query, a client group or a tenant", {},
         goalsFrom(Metric::Mean, Metric::Errors)},
        {Section::Residency, "goals.residency", "A rule on where some rows may live", {}, residency()},
        {Section::Growth, "growth", "The months to come", {}, growth()},
        {Section::Search, "search", "Limits on the search for the best design", {}, search()},
        {Section::Report, "report", "What the author adds to the report", {}, report()},
    });
    return all;
}

} // namespace

std::span<const SectionInfo> sections()
{
    static const Sections all = allSections();
    return all;
}

} // namespace shardlab
// clang-format on
