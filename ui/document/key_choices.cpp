#include "ui/document/key_choices.h"

#include <algorithm>
#include <map>
#include <set>

namespace shardlab::ui {
namespace {

/// A function's name, and what follows the column in a call of it.
using Call = std::pair<std::string, std::string>;

std::vector<Call> callsFor(ValueType type)
{
    switch (type) {
    case ValueType::Time: return {{"year", ""}, {"month", ""}, {"week", ""}, {"day", ""}, {"hour", ""}};
    case ValueType::Integer: return {{"mod", ", 16"}, {"div", ", 1000"}, {"hash", ", 16"}};
    case ValueType::Text: return {{"prefix", ", 1"}, {"prefix", ", 2"}, {"suffix", ", 1"}, {"hash", ", 16"}};
    case ValueType::Decimal:
    case ValueType::Uuid: return {{"hash", ", 16"}};
    }
    return {};
}

void addColumns(std::vector<KeyChoice>& choices, const Scenario& scenario, TableId table, const std::string& path)
{
    constexpr int deepest = 3;
    const std::vector<Column>& columns = scenario.tables[indexOf(table)].columns;
    const Sample* sample = scenario.tables[indexOf(table)].sample.get();
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column& column = columns[index];
        if (sample != nullptr && sample->columns[index].problem)
            continue;
        if (!path.empty() && column.kind == ColumnKind::Sequence)
            continue; // The reference that leads here already holds it.
        choices.push_back({path + column.name, column.name});
        for (const auto& [function, argument] : callsFor(column.type)) {
            choices.push_back({function + "(" + path + column.name + argument + ")",
                               function + "(" + column.name + argument + ")", true});
        }
    }
    for (const Column& column : columns) {
        if (column.kind == ColumnKind::Reference && std::ranges::count(path, '.') < deepest)
            addColumns(choices, scenario, column.parent, path + column.name + ".");
    }
}

/// Collects the values of one column for each region. A value stays in the first region that asks for it.
class ZoneBuilder {
public:
    void add(const std::string& region, const Value& value, ValueType type)
    {
        if (!m_placed.insert(value).second)
            return;
        Outline values = m_zones[region];
        values.kind = Outline::Kind::List;
        values.entries.push_back(type == ValueType::Integer ? Outline::ofInteger(std::get<std::int64_t>(value))
                                                            : Outline::ofText(formatValue(value, type)));
        m_zones.set(region, std::move(values));
    }

    [[nodiscard]] const Outline& zones() const { return m_zones; }

private:
    std::set<Value> m_placed;
    Outline m_zones;
};

void addZoningsOfDesigns(std::vector<Zoning>& zonings, const Scenario& scenario)
{
    for (const Design& design : scenario.designs) {
        const auto zoned = std::ranges::find_if(design.tables, [](const Sharding& one) { return !one.zones.empty(); });
        if (zoned == design.tables.end())
            continue;
        ZoneBuilder builder;
        for (const Zone& zone : zoned->zones) {
            for (const Value& value : zone.values)
                builder.add(scenario.network.regions[indexOf(zone.region)], value, zoned->zoneKey->type);
        }
        zonings.push_back({zoned->zoneKey->text, builder.zones()});
    }
}

void addZoningsOfClients(std::vector<Zoning>& zonings, const Scenario& scenario)
{
    std::map<std::string, ZoneBuilder> byColumn;
    for (const Clients& clients : scenario.clients) {
        const std::string& region = scenario.network.regions[indexOf(clients.region)];
        for (const Confinement& only : clients.mix.front().only.front()) {
            for (const Value& value : only.values)
                byColumn[only.column.text].add(region, value, only.column.type);
        }
    }
    for (const auto& [column, builder] : byColumn)
        zonings.push_back({column, builder.zones()});
}

/// A value that is a region's name goes there; each other, the heaviest first, to the region that has least.
Zoning dealtOut(const Column& column, const std::vector<std::string>& regions)
{
    std::vector<Category> categories = column.categories;
    std::ranges::stable_sort(categories, std::greater{}, &Category::weight);
    std::vector<double> weights(regions.size());
    ZoneBuilder builder;
    for (const Category& category : categories) {
        const auto named = std::ranges::find(regions, category.value);
        const auto region =
            named != regions.end() ? named - regions.begin() : std::ranges::min_element(weights) - weights.begin();
        weights[region] += category.weight;
        builder.add(regions[region], category.value, ValueType::Text);
    }
    return {column.name, builder.zones()};
}

} // namespace

std::vector<KeyChoice> keyChoices(const Scenario& scenario, TableId table)
{
    std::vector<KeyChoice> choices;
    addColumns(choices, scenario, table, {});
    const auto add = [&](const Expression& part) {
        if (std::ranges::count(choices, part.text, &KeyChoice::text) == 0)
            choices.push_back({part.text, part.text, part.function != Function::None});
    };
    for (const Design& design : scenario.designs) {
        const Sharding& sharding = design.tables[indexOf(table)];
        std::ranges::for_each(sharding.key, add);
        if (sharding.zoneKey)
            add(*sharding.zoneKey);
    }
    return choices;
}

std::pair<std::size_t, std::size_t> columnWithin(std::string_view expression)
{
    const std::size_t open = expression.find('(');
    if (open == std::string_view::npos)
        return {0, expression.size()};
    const std::size_t begin = std::min(expression.find_first_not_of(' ', open + 1), expression.size());
    const std::size_t close = std::min(expression.find_first_of(",)", open), expression.size());
    return {begin, std::max(begin, expression.find_last_not_of(' ', close - 1) + 1)};
}

std::vector<std::string> keyForTable(const Scenario& scenario, TableId table, const std::vector<std::string>& key)
{
    const std::vector<KeyChoice> choices = keyChoices(scenario, table);
    const auto find = [&choices](const std::string& text) {
        const auto exact = std::ranges::find(choices, text, &KeyChoice::text);
        return exact != choices.end() ? exact : std::ranges::find(choices, text, &KeyChoice::leaf);
    };
    std::vector<std::string> parts;
    for (const std::string& part : key) {
        const bool listed = find(part) != choices.end();
        const auto [begin, end] = listed ? std::pair{std::size_t{0}, part.size()} : columnWithin(part);
        const auto found = find(part.substr(begin, end - begin));
        if (found == choices.end())
            return {};
        parts.push_back(part.substr(0, begin) + found->text + part.substr(end));
    }
    return parts;
}

std::vector<Zoning> proposeZonings(const Scenario& scenario)
{
    std::vector<Zoning> all;
    addZoningsOfDesigns(all, scenario);
    addZoningsOfClients(all, scenario);
    for (const Table& table : scenario.tables) {
        for (const Column& column : table.columns) {
            if (column.kind == ColumnKind::Category)
                all.push_back(dealtOut(column, scenario.network.regions));
        }
    }
    std::vector<Zoning> zonings;
    for (Zoning& zoning : all) {
        if (zoning.zones.entries.size() > 1 && std::ranges::count(zonings, zoning.column, &Zoning::column) == 0)
            zonings.push_back(std::move(zoning));
    }
    return zonings;
}

} // namespace shardlab::ui
