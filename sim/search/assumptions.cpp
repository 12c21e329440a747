#include "sim/search/assumptions.h"

#include "models/scenario/provenance.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

/// Numbers with one label vary together. In a label, {0} and so on are the keys of the number's path.
struct AssumptionKind {
    std::string_view pattern;
    std::string_view label;
};

constexpr auto kinds = std::to_array<AssumptionKind>({
    {"clients.'*'.rate", "traffic of {1}"},
    {"clients.'*'.users", "users of {1}"},
    {"clients.'*'.think", "think time of {1}"},
    {"table.'*'.rows", "rows of {1}"},
    {"table.'*'.row_size", "row size of {1}"},
    {"table.'*'.columns.'*'.skew", "skew of {1}.{3}"},
    {"table.'*'.columns.'*'.heavy.'*'.rows", "rows of {3} {5}"},
    {"table.'*'.columns.'*'.heavy.'*'.traffic", "traffic of {3} {5}"},
    {"network.rtt", "round trip"},
    {"network.between.'*'.rtt", "round trips between regions"},
    {"design.'*'.cache.hit", "cache hits of {1}"},
    {"node_type.'*'.price", "price of {1}"},
    {"event.'*'.factor", "factor of event {1}"},
    {"event.'*'.share", "share of event {1}"},
});

/// Of a skew that is given as what the top values take, only that share.
std::vector<Item> valuesOf(const Item& item)
{
    const Item* share = item.find("share");
    std::vector<Item> amounts = amountsIn(share != nullptr ? *share : item);
    std::erase_if(amounts, [](const Item& amount) { return Amount::parse(amount.text)->number == 0; });
    return amounts;
}

class Lister {
public:
    void add(std::string label, const std::vector<Item>& amounts)
    {
        if (amounts.empty())
            return;
        auto known = std::ranges::find(m_all, label, &Assumption::label);
        if (known == m_all.end())
            known = m_all.insert(known, {std::move(label)});
        known->amounts.insert(known->amounts.end(), amounts.begin(), amounts.end());
    }

    void addKind(const Item& root, const AssumptionKind& kind)
    {
        for (const Item* item : itemsAt(root, parseKeyPath(kind.pattern))) {
            KeyPath keys = parseKeyPath(item->path);
            keys.resize(6);
            add(fmt::format(fmt::runtime(kind.label), keys[0], keys[1], keys[2], keys[3], keys[4], keys[5]),
                valuesOf(*item));
        }
    }

    void addQuery(const Item& root, const Item& query)
    {
        add("work of " + query.key, workOf(query));
        for (const Item* mix : itemsAt(root, KeyPath{"clients", "*", "mix"})) {
            if (const Item* weight = mix->find(query.key); weight != nullptr && mix->items.size() > 1)
                add("share of " + query.key, valuesOf(*weight));
        }
        for (const KeyPath& path : {KeyPath{"pick"}, KeyPath{"steps", "*", "pick"}}) {
            for (const Item* pick : itemsAt(query, path)) {
                if (const Item* skew = pick->find("skew"))
                    add("popularity skew of " + pick->find("by")->text, valuesOf(*skew));
            }
        }
    }

    [[nodiscard]] std::vector<Assumption>& all() { return m_all; }

private:
    std::vector<Assumption> m_all;
};

} // namespace

Assumptions listAssumptions(const ScenarioSource& source, const Scenario& scenario)
{
    const Item root = treeOf(source);
    Lister lister;
    for (const AssumptionKind& kind : kinds) {
        if (scenario.nodeTypes.size() > 1 || !kind.pattern.starts_with("node_type"))
            lister.addKind(root, kind);
    }
    for (const Item& query : root.find("query")->items)
        lister.addQuery(root, query);
    if (std::ranges::any_of(scenario.nodeTypes, [](const NodeType& type) { return type.memory.has_value(); })) {
        for (const Item& table : root.find("table")->items)
            lister.add("working set of " + table.key, {givenOrDefault(table, Section::Table, "working_set")});
    }

    Assumptions result;
    const std::vector<std::string_view> lines = splitLines(source.text);
    const auto measured = [&](const Item& amount) { return measurementOf(amount, lines).has_value(); };
    for (Assumption& each : lister.all()) {
        if (std::ranges::all_of(each.amounts, measured))
            result.measured.push_back(each.label);
        else
            result.open.push_back(std::move(each));
    }
    return result;
}

} // namespace shardlab
