#include "ui/inspector/captions.h"

#include "models/scenario/units.h"
#include "ui/controls/wording.h"
#include "ui/document/typed_values.h"

#include <map>

namespace shardlab::ui {
namespace {

using Words = std::map<std::string_view, QString>;
using Captions = std::map<Section, Words>;

Captions captionsOfFacts()
{
    return {
        {Section::Top,
         {{"table", Ui::tr("Tables")},
          {"query", Ui::tr("Queries")},
          {"clients", Ui::tr("Client groups")},
          {"node_type", Ui::tr("Node types")},
          {"event", Ui::tr("Events")},
          {"format", Ui::tr("File format")}}},
        {Section::Run, {{"warmup", Ui::tr("Warm-up")}, {"now", Ui::tr("Starts on")}}},
        {Section::Network,
         {{"rtt", Ui::tr("Round trip in a region")},
          {"between", Ui::tr("Between regions")},
          {"transfer_price", Ui::tr("Price of a GB between regions")}}},
        {Section::Link, {{"rtt", Ui::tr("Round trip")}}},
        {Section::Table, {{"sample", Ui::tr("Data file, in place of columns")}}},
        {Section::Column,
         {{"distinct", Ui::tr("Distinct values")},
          {"table", Ui::tr("Parent table")},
          {"largest", Ui::tr("Largest values")},
          {"heavy", Ui::tr("Named tenants")},
          {"span", Ui::tr("Time span")}}},
        {Section::Whale, {{"rows", Ui::tr("Share of rows")}, {"traffic", Ui::tr("Share of traffic")}}},
        {Section::Skew, {{"top", Ui::tr("The top")}, {"share", Ui::tr("Take together")}}},
        {Section::Statement,
         {{"where", Ui::tr("Filters by")},
          {"knows", Ui::tr("The caller also knows")},
          {"pick", Ui::tr("Popular values")},
          {"keys", Ui::tr("Rows in a request")},
          {"service", Ui::tr("Service time")},
          {"cv", Ui::tr("Variation")},
          {"slow", Ui::tr("Stragglers")},
          {"scan", Ui::tr("Scan time")},
          {"merge", Ui::tr("Merge time")},
          {"join", Ui::tr("Joins")},
          {"sets", Ui::tr("Changes")},
          {"lock", Ui::tr("Locks its row")},
          {"transfer", Ui::tr("Bytes transferred")}}},
        {Section::Pick, {{"by", Ui::tr("Column")}}},
        {Section::Clients,
         {{"rate", Ui::tr("Requests a second")},
          {"users", Ui::tr("Or users in a loop")},
          {"think", Ui::tr("Think time")},
          {"mix", Ui::tr("Mix of queries")},
          {"only", Ui::tr("Only rows with")},
          {"cycle", Ui::tr("Daily cycle")}}},
        {Section::Cycle, {{"low", Ui::tr("Lowest traffic")}, {"utc_offset", Ui::tr("UTC offset")}}},
        {Section::NodeType, {{"price", Ui::tr("Price a month")}}},
        {Section::Event,
         {{"at", Ui::tr("Starts at")},
          {"for", Ui::tr("Lasts for")},
          {"to", Ui::tr("To design")},
          {"count", Ui::tr("Number of nodes")},
          {"nodes", Ui::tr("Or these nodes")}}},
        {Section::RequestGoals,
         {{"mean", Ui::tr("Mean latency")},
          {"p50", Ui::tr("p50 latency")},
          {"p95", Ui::tr("p95 latency")},
          {"p99", Ui::tr("p99 latency")},
          {"p999", Ui::tr("p99.9 latency")},
          {"errors", Ui::tr("Failed requests")}}},
        {Section::Goals,
         {{"utilization", Ui::tr("Busiest node")},
          {"storage", Ui::tr("Fullest disk")},
          {"cost", Ui::tr("Cost a month")},
          {"query", Ui::tr("Goals for queries")},
          {"clients", Ui::tr("Goals for client groups")},
          {"tenant", Ui::tr("Goals for tenants")}}},
        {Section::Growth, {{"rows", Ui::tr("Rows, a month")}, {"traffic", Ui::tr("Traffic, a month")}}},
    };
}

Captions allCaptions()
{
    Captions captions = captionsOfFacts();
    captions.insert({
        {Section::Design,
         {{"engine", Ui::tr("Behaves like")},
          {"extends", Ui::tr("Starts from")},
          {"replicas", Ui::tr("Copies of each shard")},
          {"write", Ui::tr("Writes wait for")},
          {"read", Ui::tr("Reads go to")},
          {"failover", Ui::tr("Failover after")},
          {"hedge", Ui::tr("Hedge a read after")},
          {"parallelism", Ui::tr("Parallelism of a fan-out")},
          {"maintenance_parallel", Ui::tr("Nodes maintained at once")},
          {"table", Ui::tr("Tables that differ")},
          {"index", Ui::tr("Index tables")},
          {"view", Ui::tr("Views")},
          {"fragment", Ui::tr("Fragments")},
          {"pin", Ui::tr("Pinned keys")},
          {"shard_nodes", Ui::tr("Node of each shard")},
          {"rebalance", Ui::tr("Rebalancing")}}},
        {Section::Sharding,
         {{"key", Ui::tr("Shard key")},
          {"within", Ui::tr("Within a zone")},
          {"salt", Ui::tr("Salting")},
          {"hash", Ui::tr("Hash function")},
          {"lookup", Ui::tr("Cost of a look-up")},
          {"balance", Ui::tr("Even out")}}},
        {Section::OwnTable, {{"copied", Ui::tr("Copied to every shard")}, {"nodes", Ui::tr("Nodes of its own")}}},
        {Section::Rebalance,
         {{"rate", Ui::tr("Rate of each move")},
          {"parallel", Ui::tr("Moves at once")},
          {"freeze", Ui::tr("Freeze writes for up to")},
          {"cleanup", Ui::tr("Clean up after")},
          {"by", Ui::tr("Balance by")},
          {"every", Ui::tr("Balance every")}}},
    });
    return captions;
}

QString plain(std::string_view words)
{
    return qt(words).remove('`').remove('"');
}

QString summaryOfValue(const Outline& value)
{
    constexpr qsizetype most = 4;
    if (value.entries.empty())
        return qt(shownValue(value, SettingType::Number));
    QStringList parts;
    for (auto entry = value.entries.begin(); entry != value.entries.end() && parts.size() < most; ++entry)
        parts.append(summaryOfValue(*entry));
    return parts.join(", ") + (std::ssize(value.entries) > most ? "…" : "");
}

QString summaryOfRecord(Section section, const Outline& record)
{
    const auto of = [&](const char* key) { return summaryOfValue(record[key]); };
    switch (section) {
    case Section::Table: return record["rows"] ? Ui::tr("%1 rows").arg(of("rows")) : of("sample");
    case Section::Column:
        return record["distinct"] ? Ui::tr("%1 values").arg(of("distinct"))
               : record["table"]  ? "→ " + of("table")
                                  : of("kind");
    case Section::Query:
    case Section::Statement:
        return record["steps"] ? Ui::tr("%1 steps").arg(record["steps"].entries.size())
                               : qt(choiceIn(record, "kind", Section::Statement)) + ' ' + of("table");
    case Section::Clients:
        return record["users"]  ? Ui::tr("%1 users").arg(of("users"))
               : record["rate"] ? Ui::tr("%1 a second").arg(of("rate"))
                                : "";
    case Section::NodeType: return record["workers"] ? Ui::tr("%1 workers").arg(of("workers")) : of("preset");
    case Section::Event: return Ui::tr("at %1").arg(of("at"));
    case Section::Link: return of("rtt");
    case Section::Pick: return of("by");
    case Section::Salt: return Ui::tr("%1 ways").arg(of("ways"));
    case Section::Rebalance: return qt(choiceIn(record, "mode", section));
    case Section::OwnTable: return record["copied"].text == "true" ? Ui::tr("copied") : summaryOfValue(record);
    default: return summaryOfValue(record);
    }
}

} // namespace

QString captionOf(Section section, std::string_view key)
{
    static const Captions captions = allCaptions();
    for (std::optional<Section> home = section; home; home = infoOf(*home).includes) {
        if (const auto own = captions.find(*home); own != captions.end() && own->second.contains(key))
            return own->second.at(key);
    }
    return key.size() == 3 && key.starts_with('p') && key != "pin" ? qt(key) : asHeading(key);
}

QString captionOf(const Slot& slot)
{
    if (!slot.isEntry)
        return captionOf(slot.owner, slot.setting->key);
    static const Words values{{"mix", Ui::tr("Weight")},          {"values", Ui::tr("Weight")},
                              {"nodes", Ui::tr("Nodes")},         {"directory", Ui::tr("Shard")},
                              {"pin", Ui::tr("Has to itself a")}, {"heavy", Ui::tr("Share")}};
    const auto found = values.find(slot.setting->key);
    if (found != values.end())
        return found->second;
    if (slot.shape.values != Noun::None)
        return slot.shape.form == Shape::Form::Values ? Ui::tr("Members")
                                                      : asHeading(wordFor(slot.shape.values).toStdString());
    return slot.shape.form == Shape::Form::Values ? Ui::tr("Values") : Ui::tr("Value");
}

QString wordFor(Noun noun)
{
    switch (noun) {
    case Noun::Table: return Ui::tr("table");
    case Noun::Column:
    case Noun::Expression: return Ui::tr("column");
    case Noun::Query: return Ui::tr("query");
    case Noun::Clients: return Ui::tr("client group");
    case Noun::Region: return Ui::tr("region");
    case Noun::NodeType: return Ui::tr("node type");
    case Noun::Design: return Ui::tr("design");
    case Noun::Tenant: return Ui::tr("tenant");
    default: return Ui::tr("value");
    }
}

QString entryNoun(const Slot& entries)
{
    static const Words nouns{{"steps", Ui::tr("step")},        {"event", Ui::tr("event")},
                             {"join", Ui::tr("join")},         {"between", Ui::tr("round trip")},
                             {"residency", Ui::tr("rule")},    {"isolation", Ui::tr("group")},
                             {"index", Ui::tr("index")},       {"view", Ui::tr("view")},
                             {"fragment", Ui::tr("fragment")}, {"keys", Ui::tr("key")}};
    if (entries.shape.many == Shape::Many::Listed && entries.shape.values == Noun::NodeType)
        return Ui::tr("node");
    const auto found = nouns.find(entries.setting->key);
    return found == nouns.end() ? wordFor(entries.shape.names) : found->second;
}

QString helpFor(const Slot& slot)
{
    const Setting& setting = *slot.setting;
    QStringList sentences{plain(setting.help)};
    const SettingType type = slot.scalarType();
    if (slot.shape.many == Shape::Many::One && slot.shape.form == Shape::Form::Values &&
        slot.shape.values == Noun::None && setting.choices.empty())
        sentences.append(Ui::tr("Separate the values with commas"));
    else if (!slot.isRecord() && slot.shape.many == Shape::Many::One && !setting.most.empty())
        sentences.append(Ui::tr("Takes %1").arg(plain(setting.accepts(type)).replace('_', ',')));
    else if (type == SettingType::Any && !slot.isEntry && !setting.example.empty())
        sentences.append(Ui::tr("For example, %1").arg(plain(setting.example)));
    if (const auto units = unitsOf(type); units.size() > 1) {
        QStringList names;
        std::ranges::transform(units, std::back_inserter(names), qt);
        sentences.append(Ui::tr("Units: %1").arg(names.join(' ')));
    }
    if (const std::string_view fallback = setting.fallbackNote.empty() ? setting.fallback : setting.fallbackNote;
        !fallback.empty() && !slot.isEntry)
        sentences.append(Ui::tr("Default: %1").arg(plain(fallback)));
    return sentences.join(". ") + '.';
}

QString labelOfChoice(std::string_view choice)
{
    static const Words labels{{"sql", "SQL"},
                              {"uuid", "UUID"},
                              {"two_phase", Ui::tr("Two-phase")},
                              {"builtin", Ui::tr("Built in")},
                              {"none", Ui::tr("No real system")},
                              {"mongodb", "MongoDB"},
                              {"postgres", "PostgreSQL"},
                              {"cockroachdb", "CockroachDB"},
                              {"cosmosdb", "Cosmos DB"},
                              {"azure-sql", "Azure SQL"},
                              {"dynamodb", "DynamoDB"}};
    const auto found = labels.find(choice);
    return found == labels.end() ? asHeading(choice) : found->second;
}

std::vector<Option> optionsOf(const Setting& setting)
{
    std::vector<Option> options;
    options.reserve(setting.choices.size());
    for (const std::string_view choice : setting.choices)
        options.push_back({qt(choice), labelOfChoice(choice)});
    return options;
}

QString summaryOf(const Slot& slot)
{
    if (slot.shape.many != Shape::Many::One)
        return slot.value->entries.empty() ? Ui::tr("none") : QString::number(slot.value->entries.size());
    return slot.isRecord() ? summaryOfRecord(slot.shape.section, *slot.value) : summaryOfValue(*slot.value);
}

QString titleOfEvent(const Outline& event)
{
    const std::string& action = event["action"].text;
    const auto of = [&](const char* key) { return summaryOfValue(event[key]); };
    if (action == "scale_traffic")
        return Ui::tr("Traffic × %1").arg(of("factor"));
    if (event["count"]) {
        const QString nodes = of("count") == "1" ? Ui::tr("a node") : Ui::tr("%1 nodes").arg(of("count"));
        return (action == "add_nodes" ? Ui::tr("Add %1") : Ui::tr("Remove %1")).arg(nodes);
    }
    if (action == "reshard")
        return Ui::tr("Reshard to %1").arg(of("to"));
    for (const char* key : {"shard", "key", "node", "nodes", "region"}) {
        if (event[key])
            return asHeading(action) + ' ' + of(key);
    }
    return asHeading(action);
}

} // namespace shardlab::ui
