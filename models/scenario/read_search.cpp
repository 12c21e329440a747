#include "models/scenario/expressions.h"
#include "models/scenario/search_limits.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

/// Some table must have it.
NamedPart readPart(const Item& part, Draft& draft)
{
    if (!checkValue(part, {}, SettingType::Text, draft.mistakes))
        return {};
    std::optional<Resolution> slip;
    for (std::size_t table = 0; table < draft.scenario.tables.size(); ++table) {
        const Resolution found = resolve(part.text, idAt<TableId>(table), Naming::Expression, draft);
        if (found.expression || found.problem.empty())
            return {idAt<TableId>(table), accept(found, idAt<TableId>(table), part, draft).value_or(Expression{})};
        if (!slip || !found.columnIsMissing || (found.isNearMiss && slip->columnIsMissing))
            slip = found;
    }
    if (slip)
        draft.mistakes.add(part, slip->problem, slip->remedy);
    return {};
}

std::vector<NamedPart> readKey(const Item& key, Draft& draft)
{
    if (key.asList().empty() || key.asList().size() > maxKeyParts) {
        draft.mistakes.add(key, fmt::format("has a key of {} parts", key.asList().size()),
                           fmt::format("Give each from 1 to {}", maxKeyParts));
    }
    std::vector<NamedPart> parts;
    for (const Item& part : key.asList())
        parts.push_back(readPart(part, draft));
    return parts;
}

void readCounts(const Fields& fields, SearchLimits& limits, Mistakes& mistakes)
{
    if (fields.item("shards") != nullptr)
        limits.shards.emplace();
    for (const Item& count : fields.entries("shards")) {
        if (fields.checkEntry("shards", count))
            limits.shards->push_back(static_cast<std::uint32_t>(integerOf(count)));
    }
    if (!limits.shardPerNode && fields.item("shards") != nullptr && fields.entries("shards").empty()) {
        mistakes.add(fields.blame({"shards"}), "leaves no number of shards to try",
                     "List some, or set shard_per_node = true");
    }
    if (limits.maxNodes && *limits.maxNodes < limits.minNodes)
        mistakes.add(fields.blame({"max_nodes", "min_nodes"}), "max_nodes is below min_nodes", "Swap them");
}

} // namespace

void readSearch(const Fields& top, Draft& draft)
{
    const Fields fields = top.nested(Section::Search, "search");
    SearchLimits limits{.origin = draft.mistakes.originOf(top.blame({"search"})),
                        .indexes = fields.count("indexes"),
                        .shardPerNode = fields.flag("shard_per_node"),
                        .minNodes = fields.count("min_nodes"),
                        .maxNodes = fields.given<std::uint32_t>("max_nodes"),
                        .nodeTypes = draft.nodeTypes.findEach<NodeTypeId>(fields.entries("node_types"), draft.mistakes),
                        .keep = fields.count("keep"),
                        .simulations = fields.count("simulations")};
    if (const Item* base = fields.item("base"))
        limits.base = draft.designs.find(base->text, *base, draft.mistakes).value_or(0);
    for (const Item& key : fields.entries("keys"))
        limits.keys.push_back(readKey(key, draft));
    const auto& strategies = findSetting(Section::Search, "strategies")->choices;
    for (const Item& name : fields.entries("strategies")) {
        if (fields.checkEntry("strategies", name))
            limits.strategies.push_back(
                idAt<StrategyKind>(std::ranges::find(strategies, name.text) - strategies.begin()));
    }
    readCounts(fields, limits, draft.mistakes);
    draft.scenario.search = std::make_shared<const SearchLimits>(std::move(limits));
}

} // namespace shardlab
