#include "ui/document/sketch.h"

#include "models/core/format.h"
#include "models/scenario/edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

/// "200_000_000".
std::string whole(double number)
{
    std::string digits = formatCount(std::round(number));
    std::ranges::replace(digits, ',', '_');
    return digits;
}

/// What the table is called as a key. Quotes are needed for letters outside ASCII.
std::string keyOf(const std::string& name)
{
    const auto plain = [](char letter) { return std::isalnum(letter, std::locale::classic()) || letter == '_'; };
    return std::ranges::all_of(name, plain) ? name : tomlString(name);
}

std::string ownerColumn(const Sketch& sketch)
{
    return sketch.owner + "_id";
}

std::string runSection(const Sketch& sketch)
{
    // Enough requests for a steady p99, and few enough to follow each edit at once.
    constexpr double requests = 600'000;
    const double seconds = std::clamp(std::round(requests / sketch.rate / 10) * 10, 10.0, 600.0);
    return fmt::format("[run]\nduration = \"{:g}s\"\nwarmup = \"{:g}s\"\n", seconds, seconds / 10);
}

std::string tableSection(const Sketch& sketch)
{
    const double rows = std::max(1.0, std::round(sketch.millionRows * 1e6));
    const double owners = std::min(sketch.owners, rows);
    const std::string skew =
        sketch.largestPercent / 100 > 1 / owners
            ? fmt::format(R"(, skew = {{ top = 1, share = "{:g}%" }}, largest = "scattered")", sketch.largestPercent)
            : "";
    return fmt::format(R"([table.{}]
rows = {}
row_size = "{:g}kB"
columns.id = {{ kind = "sequence" }}
columns.{} = {{ kind = "integer", distinct = {}{} }}
columns.created_at = {{ kind = "timestamp", span = "{:g}mo" }}
)",
                       keyOf(sketch.table), whole(rows), sketch.rowKilobytes, keyOf(ownerColumn(sketch)), whole(owners),
                       skew, sketch.months);
}

std::string trafficSections(const Sketch& sketch)
{
    const std::string owner = tomlString(ownerColumn(sketch));
    const std::string oneRow = fmt::format("where = [{}, \"id\"]", owner);
    const std::array<std::pair<std::string, std::string>, 5> shapes{{
        {"fetch_one", oneRow},
        {keyOf("list_by_" + sketch.owner), fmt::format("where = [{}]", owner)},
        {"insert", R"(kind = "insert")"},
        {"update", "kind = \"update\"\n" + oneRow},
        {"scan_a_day", R"(range = { column = "created_at", width = "1d" })"},
    }};
    std::string text;
    std::vector<std::string> mix;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const auto& [name, settings] = shapes.at(index);
        if (const Sketch::Query& query = sketch.queries.at(index); query.weight > 0) {
            text += fmt::format("[query.{}]\ntable = {}\n{}\nservice = \"{:g}ms\"\n\n", name, tomlString(sketch.table),
                                settings, query.service);
            mix.push_back(fmt::format("{} = {:g}", name, query.weight));
        }
    }
    return text + fmt::format("[clients.app]\nrate = {}\nmix = {{ {} }}\ntimeout = \"{:g}s\"\n", whole(sketch.rate),
                              fmt::join(mix, ", "), std::ceil(sketch.p99 / 100));
}

std::string hardwareSection(const Sketch& sketch)
{
    return fmt::format(R"([node_type.standard]
workers = {}
memory = "{:g}GiB"
disk_read = "1ms"  # what an operation takes longer if its rows are not in memory
storage = "{:g}GB"
price = {}  # a month
)",
                       whole(sketch.workers), sketch.memoryGibibytes, sketch.storageGigabytes, whole(sketch.price));
}

std::string designSections(const Sketch& sketch)
{
    constexpr double shardsANode = 4;
    const double copies = std::min(sketch.copies, sketch.nodes);
    const std::string cluster =
        fmt::format("shards = {}\nnodes = {}\n{}", whole(sketch.nodes * shardsANode), whole(sketch.nodes),
                    copies > 1 ? "replicas = " + whole(copies) + '\n' : "");
    const auto design = [&](const char* comment, const std::string& name, const std::string& key,
                            const char* strategy) {
        return fmt::format("# {}\n[design.{}]\nkey = [{}]\nstrategy = \"{}\"\n{}", comment, keyOf(name),
                           tomlString(key), strategy, cluster);
    };
    return design("An owner's rows stay together, and so does the load of a large owner.", "hash_by_" + sketch.owner,
                  ownerColumn(sketch), "hash") +
           '\n' +
           design("The most even spread, but a query that does not name one row asks every shard.", "hash_each_row",
                  "id", "hash") +
           '\n' +
           design("Rows lie in order of age, so every insert reaches the last shard.", "range_of_ids", "id", "range");
}

std::string goalSections(const Sketch& sketch)
{
    std::string goals =
        fmt::format("[goals]\np99 = \"{:g}ms\"\nutilization = \"70%\"\nstorage = \"80%\"\n", sketch.p99);
    if (sketch.growthPercent == 0)
        return goals;
    return goals +
           fmt::format("\n[growth]  # a month\nrows = \"{0:g}%\"\ntraffic = \"{0:g}%\"\n", sketch.growthPercent);
}

} // namespace

std::string scenarioText(const Sketch& sketch)
{
    const std::array sections{fmt::format("format = 1\ntitle = {}\n", tomlString("Sharding " + sketch.table)),
                              runSection(sketch),
                              tableSection(sketch),
                              trafficSections(sketch),
                              hardwareSection(sketch),
                              designSections(sketch),
                              goalSections(sketch)};
    return fmt::format("{}", fmt::join(sections, "\n"));
}

} // namespace shardlab::ui
