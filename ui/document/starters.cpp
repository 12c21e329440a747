#include "ui/document/starters.h"

#include "models/scenario/units.h"
#include "ui/document/typed_values.h"

#include <algorithm>
#include <map>
#include <utility>

namespace shardlab::ui {
namespace {

using Kind = Outline::Kind;
using Many = Shape::Many;

std::string firstOf(const std::vector<std::string>& names)
{
    return names.empty() ? std::string() : names.front();
}

double secondsOfRun(const Outline& text)
{
    return parseQuantity(choiceIn(text["run"], "duration", Section::Run), SettingType::TimeSpan).value_or(0) / 1e9;
}

/// The table whose rows a slot is about, or else that of the first query that its clients, or any, send.
const Table* tableFor(const Slot& slot, const Vocabulary& words)
{
    const Scenario& scenario = words.scenario;
    if (!slot.table.empty() || scenario.clients.empty())
        return words.table(slot.table);
    const auto own = std::ranges::find(scenario.clients, slot.path.size() > 1 ? slot.path[1] : "", &Clients::name);
    const Clients& clients = own == scenario.clients.end() ? scenario.clients.front() : *own;
    return &scenario.tables[indexOf(scenario.queries[indexOf(clients.mix.front().query)].steps.front().table)];
}

/// A value that some of the column's rows have, if there is a plain one.
Outline valueOf(const Table& table, const Column& column)
{
    if (table.sample) {
        const std::vector<Value>& values = table.sample->columns[&column - table.columns.data()].values;
        return values.empty() ? Outline{} : Outline::ofText(formatValue(values.back(), column.type));
    }
    if (!column.categories.empty())
        return Outline::ofText(column.categories.front().value);
    return column.type == ValueType::Integer ? Outline::ofInteger(1) : Outline{};
}

/// The names of the table's columns that have such a value, those with the fewest values first.
std::vector<std::string> confinableColumns(const Table* table)
{
    std::multimap<std::int64_t, std::string> byCount;
    for (const Column& column : table != nullptr ? std::span(table->columns) : std::span<const Column>{}) {
        if (valueOf(*table, column))
            byCount.emplace(column.distinct, column.name);
    }
    std::vector<std::string> names;
    names.reserve(byCount.size());
    for (const auto& [count, name] : byCount)
        names.push_back(name);
    return names;
}

bool refersTo(const Outline& tables, const std::string& child, const std::string& parent, int depth = 0)
{
    return child == parent ||
           (depth < 8 && std::ranges::any_of(
                             tables[child]["columns"].entries,
                             [&](const Outline& column) {
                                 return column["table"] && refersTo(tables, column["table"].text, parent, depth + 1);
                             }));
}

std::string nameFor(const Slot& slot, const Vocabulary& words)
{
    std::vector<std::string> names = words.names(slot.shape.values, slot.table);
    const Outline& tables = words.text["table"];
    if (slot.is(Section::Column, "table")) // References form no circle.
        std::erase_if(names, [&](const std::string& name) { return refersTo(tables, name, slot.table); });
    if (slot.shape.values == Noun::Design)
        std::ranges::reverse(names);
    return firstOf(names);
}

Outline scalarStarter(const Slot& slot, const Vocabulary& words)
{
    static const std::map<std::string_view, std::string_view> usual{
        {"distinct", "1000"}, {"span", "'365d'"}, {"share", "'20%'"}, {"count", "1"}, {"factor", "2"},
        {"values", "1"},      {"mix", "10"},      {"rtt", "'80ms'"},  {"key", "1"},   {"width", "1"}};
    const Setting& setting = *slot.setting;
    if (slot.shape.values != Noun::None && slot.shape.values != Noun::File)
        return Outline::ofText(nameFor(slot, words));
    if (const Table* table = slot.isEntry ? tableFor(slot, words) : nullptr; table != nullptr && !setting.element) {
        if (const auto column = std::ranges::find(table->columns, slot.path.back(), &Column::name);
            column != table->columns.end())
            return valueOf(*table, *column);
    }
    if (setting.key == "at" || setting.key == "for")
        return timeValue(secondsOfRun(words.text) * (setting.key == "at" ? 0.5e9 : 0.2e9));
    if (const auto found = usual.find(setting.key); found != usual.end())
        return Outline::parseValue(found->second);
    if (!setting.choices.empty())
        return Outline::ofText(std::string(setting.choices.front()));
    const std::string_view text = !setting.fallback.empty() ? setting.fallback
                                  : setting.least.empty()   ? "1"
                                                            : setting.least;
    return typedValue(text, slot.scalarType());
}

Outline statementStarter(const Slot& slot, const Vocabulary& words)
{
    // A later step has to be related to the first.
    const Outline& first = words.text.at(shorter(slot.path)).at({"0", "table"});
    const std::string table = first ? first.text : firstOf(words.names(Noun::Table));
    Outline statement;
    statement.set("table", Outline::ofText(table));
    if (const std::string column = firstOf(words.names(Noun::Column, table)); !column.empty())
        statement.set("where", Outline::ofTexts({column}));
    statement.set("service", Outline::ofText("1ms"));
    return statement;
}

Outline rangeStarter(const Slot& slot, const Vocabulary& words)
{
    Outline range;
    const Table* table = words.table(slot.table);
    const std::vector<std::string> fixed = words.text.at(longer(shorter(slot.path), "where")).texts();
    for (const Column& column : table != nullptr ? std::span(table->columns) : std::span<const Column>{}) {
        const bool times = column.type == ValueType::Time;
        if (std::ranges::count(fixed, column.name) > 0 || !(times || (!range && column.type == ValueType::Integer)))
            continue;
        range.set("column", Outline::ofText(column.name));
        range.set("width",
                  times ? Outline::ofText(column.span.count() > 0 && column.span < std::chrono::days{1} ? "1ms" : "1d")
                        : Outline::ofInteger(std::min<std::int64_t>(column.distinct, 100)));
    }
    return range;
}

Outline joinStarter(const Slot& slot, const Vocabulary& words)
{
    const Outline& tables = words.text["table"];
    const std::vector<Outline>& joined = words.text.at(shorter(slot.path)).entries;
    Outline join;
    for (const Outline& other : tables.entries) {
        const auto namesIt = [&](const Outline& one) {
            return one.text == other.key || one["table"].text == other.key;
        };
        if (!join && other.key != slot.table && std::ranges::none_of(joined, namesIt) &&
            (refersTo(tables, other.key, slot.table) || refersTo(tables, slot.table, other.key)))
            join.set("table", Outline::ofText(other.key));
    }
    return join;
}

/// For the first query that it could serve.
Outline sideStoreStarter(const Slot& slot, const Vocabulary& words)
{
    const Outline& design = words.text["design"][slot.path.at(1)];
    for (const Query& query : words.scenario.queries) {
        const Statement& step = query.steps.front();
        const std::string& table = words.scenario.tables[indexOf(step.table)].name;
        const auto answersIt = [&](const Outline& view) {
            return std::ranges::count(view["queries"].texts(), query.name) > 0;
        };
        if (design["table"][table]["copied"].text == "true" ||
            (slot.shape.section == Section::View &&
             (step.kind != StatementKind::Read || std::ranges::any_of(design["view"].entries, answersIt))))
            continue;
        Outline store;
        store.set("table", Outline::ofText(table));
        if (slot.shape.section == Section::View)
            store.set("queries", Outline::ofTexts({query.name}));
        else if (slot.shape.section == Section::Index && !step.where.empty())
            store.set("key", Outline::ofTexts({step.where.back().text}));
        return store;
    }
    return {};
}

Outline linkStarter(const Vocabulary& words)
{
    const std::vector<std::string> regions = words.names(Noun::Region);
    const std::vector<Outline>& links = words.text["network"]["between"].entries;
    Outline link;
    for (auto one = regions.begin(); one != regions.end(); ++one) {
        for (auto other = one + 1; other != regions.end() && !link; ++other) {
            const std::vector<std::string> pair{*one, *other};
            if (std::ranges::none_of(links, [&](const Outline& old) {
                    return std::ranges::is_permutation(old["regions"].texts(), pair);
                }))
                link.set("regions", Outline::ofTexts(pair));
        }
    }
    return link;
}

/// What a record starts with, beyond the settings that it must have.
Outline seedOf(const Slot& slot, const Vocabulary& words)
{
    const auto with = [](Outline record, std::string_view key, const Outline& value) {
        record.set(key, value);
        return record;
    };
    switch (slot.shape.section) {
    case Section::Table:
        return Outline::parseValue("{ rows = 1_000_000, row_size = '1kB', columns.id = { kind = 'sequence' } }");
    case Section::Column: return Outline::parseValue("{ kind = 'integer' }");
    case Section::Whale: return Outline::parseValue("{ rows = '2%' }");
    case Section::Skew:
    case Section::Percentiles: return Outline::parseValue(slot.setting->otherForm);
    case Section::Pick: return Outline::parseValue("{ skew = 0.99 }");
    case Section::NodeType: return Outline::parseValue("{ workers = 8, storage = '1TB', price = 500 }");
    case Section::Salt: return Outline::parseValue("{ ways = 2 }");
    case Section::RequestGoals: return Outline::parseValue("{ p99 = '50ms' }");
    case Section::Event: return Outline::parseValue("{ action = 'scale_traffic' }");
    case Section::Query:
    case Section::Statement: return statementStarter(slot, words);
    case Section::Range: return rangeStarter(slot, words);
    case Section::Join: return joinStarter(slot, words);
    case Section::Index:
    case Section::View:
    case Section::Fragment: return sideStoreStarter(slot, words);
    case Section::Link: return linkStarter(words);
    case Section::OwnTable: return with({}, "key", words.text["design"][slot.path.at(1)]["key"]);
    case Section::Clients: {
        const std::vector<Outline>& others = words.text["clients"].entries;
        return with(Outline::parseValue("{ rate = 100 }"), "region",
                    others.empty() ? Outline{} : others.front()["region"]);
    }
    default: return slot.isEntry ? Outline{} : Outline::parseValue(slot.setting->example);
    }
}

/// Some actions need what others can do without; and an event that never ends is seldom meant.
bool isWanted(const Outline& event, std::string_view key)
{
    const std::string& action = event["action"].text;
    return key == "for" || (key == "count" && !event["nodes"]) || (key == "factor" && !action.starts_with("back_up")) ||
           (key == "region" && action.ends_with("_region"));
}

Outline dealtToRegions(std::int64_t nodes, const std::vector<std::string>& regions)
{
    Outline counts;
    for (std::int64_t index = 0; index < std::min(nodes, std::ssize(regions)); ++index)
        counts.set(regions[index], Outline::ofInteger((nodes + std::ssize(regions) - 1 - index) / std::ssize(regions)));
    return counts;
}

std::int64_t totalOf(const Outline& nodes)
{
    std::int64_t total = nodes.integer();
    for (const Outline& region : nodes.entries)
        total += region.integer();
    return total;
}

std::vector<Outline> formsOfNodeType(const Slot& slot, const Vocabulary& words)
{
    const Outline& value = *slot.value;
    const Outline& nodes = words.text.at(longer(shorter(slot.path), "nodes"));
    const std::string type = value.entries.empty() ? value.text : value.entries.front().text;
    const Outline one = Outline::ofText(type.empty() ? firstOf(words.names(Noun::NodeType)) : type);
    Outline byRegion;
    for (const Outline& region : nodes.entries)
        byRegion.set(region.key, one);
    return {one,
            byRegion,
            {.kind = Kind::List, .entries = std::vector(std::clamp<std::int64_t>(totalOf(nodes), 1, 1000), one)}};
}

} // namespace

Outline starterFor(const Slot& slot, const Vocabulary& words)
{
    if (slot.shape.many != Many::One) {
        Outline entries{slot.shape.many == Many::Named ? Kind::Table : Kind::List};
        const std::string key = keyForNewEntry(slot.holding(entries), words);
        entries.put(std::span(&key, 1), starterFor(slot.holding(entries).entry(key), words));
        return entries;
    }
    if (slot.isRecord()) {
        const Outline seed = seedOf(slot, words);
        const Outline none{Kind::Table};
        return completed(slot.holding(seed ? seed : none), words);
    }
    const Outline scalar = scalarStarter(slot, words);
    return slot.shape.form == Shape::Form::Values ? Outline{.kind = Kind::List, .entries = {scalar}} : scalar;
}

std::string keyForNewEntry(const Slot& entries, const Vocabulary& words)
{
    const Shape& shape = entries.shape;
    const bool needsPartner =
        shape.section == Section::View || shape.section == Section::Join || shape.section == Section::Link;
    if ((needsPartner && !seedOf(entries.entry({}), words)) ||
        (shape.values == Noun::Tenant && words.scenario.tenants.empty()))
        return {};
    if (shape.many == Many::Listed)
        return std::to_string(entries.value->entries.size());
    const auto isFree = [&](const std::string& name) { return !(*entries.value)[name]; };
    if (shape.names != Noun::None && !shape.defines) {
        const std::vector<std::string> names = shape.names == Noun::Expression
                                                   ? confinableColumns(tableFor(entries, words))
                                                   : words.names(shape.names, entries.table);
        const auto found = std::ranges::find_if(names, isFree);
        return found == names.end() ? std::string() : *found;
    }
    // What is neither a thing nor a category is a value of a column, most often a number.
    std::string stem(entries.setting->key);
    if (stem == "columns" || stem == "values")
        stem.pop_back();
    else if (shape.form != Shape::Form::Record || shape.section == Section::Whale)
        stem.clear();
    for (std::size_t number = stem.empty() ? 1 : entries.value->entries.size() + 1;; ++number) {
        if (std::string name = stem + (stem.empty() ? "" : "_") + std::to_string(number); isFree(name))
            return name;
    }
}

Outline completed(const Slot& record, const Vocabulary& words)
{
    const Section section = record.shape.section;
    Outline value = *record.value;
    for (const Setting* setting : settingsOf(section)) {
        const bool wanted = setting->required || (section == Section::Event && isWanted(value, setting->key));
        if (!wanted || value[setting->key] || !hasUse(value, *setting, section))
            continue;
        const Outline table{Kind::Table};
        const Slot slot = record.holding(value).child(*setting);
        const bool heats = slot.is(Section::Event, "key") && value["action"].text == "heat_key";
        value.set(setting->key, starterFor(heats ? slot.holding(table) : slot, words));
    }
    if (section != Section::Event)
        return value;
    std::ranges::stable_partition(value.entries, [](const Outline& setting) { return setting.key == "at"; });
    std::vector<std::string> open = designsOpenTo(value["action"].text, words.scenario);
    std::erase(open, value["to"].text);
    if (hasUse(value, *findSetting(section, "designs"), section) && !value["designs"] && !open.empty() &&
        open.size() < words.scenario.designs.size())
        value.set("designs", Outline::ofTexts(open));
    return value;
}

std::vector<Outline> otherForms(const Slot& slot, const Vocabulary& words)
{
    const Outline& value = *slot.value;
    const std::string_view key = slot.setting->key;
    if (slot.isEntry || slot.setting->otherForm.empty())
        return {};
    std::vector<Outline> forms;
    if (key == "nodes") {
        const std::int64_t total = std::max<std::int64_t>(totalOf(value), 1);
        forms = {Outline::ofInteger(total), dealtToRegions(total, words.names(Noun::Region))};
    } else if (key == "node_type") {
        forms = formsOfNodeType(slot, words);
    } else if (key == "values") {
        for (const Outline& category : value.entries)
            (forms.empty() ? forms.emplace_back() : forms.front()).set(category.text, Outline::ofInteger(1));
    } else {
        forms = {typedValue(slot.setting->fallback, slot.setting->type), Outline::parseValue(slot.setting->otherForm)};
    }
    const auto formOf = [](const Outline& one) { return std::max(one.kind, Kind::Literal); };
    std::erase_if(forms, [&](const Outline& form) { return !form || formOf(form) == formOf(value); });
    return forms;
}

std::vector<std::string> designsOpenTo(std::string_view action, const Scenario& scenario)
{
    std::vector<std::string> open;
    for (const Design& design : scenario.designs) {
        const auto nodes = std::ranges::count_if(
            design.nodes, [](const Node& node) { return node.role == NodeRole::Data && node.pool == 0; });
        const bool ranged = design.strategy == StrategyKind::Range;
        const std::map<std::string_view, bool> needs{
            {"split_shard", ranged},
            {"merge_shard", ranged && design.commonShards.size() > 1},
            {"move_key", design.strategy == StrategyKind::Lookup},
            {"cold_cache", design.cache.has_value()},
            {"reshard", scenario.designs.size() > 1},
            {"remove_nodes", std::cmp_greater(nodes, design.replication.copies) && design.replication.regions.empty()}};
        const auto need = needs.find(action);
        if (action.ends_with("_region") ? scenario.network.regions.size() > 1 : need == needs.end() || need->second)
            open.push_back(design.name);
    }
    return open;
}

} // namespace shardlab::ui
