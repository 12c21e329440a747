#include "models/scenario/engine_preset.h"

#include "models/core/format.h"
#include "models/scenario/engine.h"
#include "models/scenario/layout.h"
#include "models/scenario/lineage.h"

#include <fmt/format.h>

#include <cmath>

namespace shardlab {
namespace {

constexpr std::string_view presetText =
#include "engines.inc"
    ;

/// Splitting is not followed to more first shards than this, since each look of the balancer goes over them all.
constexpr std::size_t mostFirstShards = 16'384;

const Item* presetOf(std::string_view engine)
{
    static const Item presets = parseDocument(presetText, "engines.toml");
    return presets.find(engine);
}

std::string textAt(const Item& preset, std::string_view key)
{
    const Item* item = preset.find(key);
    return item != nullptr ? item->text : "";
}

bool hasStrategy(const Item& preset, std::string_view strategy)
{
    return std::ranges::count(textsOf(preset.find("strategies")), strategy) > 0;
}

/// So that a default which does not suit the design is blamed on the line that names the engine.
void attribute(Item& item, const Item& name)
{
    item.path = name.path;
    item.at = name.at;
    item.argument = name.argument;
    for (Item& child : item.items)
        attribute(child, name);
}

double bytesOf(const Table& table)
{
    return static_cast<double>(table.rows) * table.rowSize.count;
}

double allBytes(const Draft& draft)
{
    double bytes = 0;
    for (const Table& table : draft.scenario.tables)
        bytes += bytesOf(table);
    return bytes;
}

EngineLimits readLimits(const Fields& fields)
{
    return {fields.given<double>("nodes"),           fields.given<double>("shards"),
            fields.given<double>("shards_per_node"), fields.given<double>("shard_rows"),
            fields.given<Bytes>("shard_size"),       fields.given<Bytes>("key_size"),
            fields.given<Bytes>("row_size"),         fields.given<double>("key_parts")};
}

class Completion {
public:
    Completion(const Item& preset, const Fields& fields, Design& design, Draft& draft)
        : m_preset(preset),
          m_fields(fields),
          m_design(design),
          m_draft(draft),
          m_nodes(static_cast<double>(std::ranges::count_if(design.nodes, isCommon))),
          m_engine{.name = preset.key,
                   .title = textAt(preset, "title"),
                   .keyNoun = textAt(preset, "key_noun"),
                   .movesChunks = preset.find("moves_chunks") != nullptr,
                   .limits = readLimits(fields.nested(Section::Limits, "limits")),
                   .advice = readLimits(fields.nested(Section::Limits, "advice")),
                   .moveNote = textAt(preset, "move_note")}
    {
    }

    [[nodiscard]] Engine run()
    {
        if (m_design.commonShards.empty() || m_design.tables.empty())
            return m_engine;
        addNotes();
        scaleBalancer();
        scaleSplits();
        scaleQuota(m_design.quota.reads, "reads", "read_unit");
        scaleQuota(m_design.quota.writes, "writes", "write_unit");
        checkStrategies();
        checkLimits();
        return m_engine;
    }

private:
    [[nodiscard]] std::optional<double> fact(std::string_view key, SettingType type) const
    {
        const Item* item = m_preset.find(key);
        return item != nullptr ? std::optional{quantityOf(*item, type)} : std::nullopt;
    }

    void addNotes()
    {
        const auto note = [this](std::string_view key, auto applies) {
            if (m_preset.find(key) != nullptr && std::ranges::any_of(m_design.tables, applies))
                m_engine.notes.push_back(textAt(m_preset, key));
        };
        note("hash_note", [this](const Sharding& table) {
            return table.spreading.ownLayout && m_fields.text("hash") == engineDefault(m_preset.key, {"hash"});
        });
        note("text_note", [](const Sharding& table) {
            return std::ranges::count(table.key, ValueType::Text, &Expression::type) > 0;
        });
        note("note", [](const Sharding&) { return true; });
    }

    void scaleBalancer()
    {
        const Fields given = m_fields.nested(Section::Rebalance, "rebalance");
        Rebalancing& plan = m_design.rebalancing;
        if (const auto each = fact("moves_per_node", SettingType::Number); each && !given.has("parallel"))
            plan.parallel = static_cast<std::uint32_t>(std::clamp(*each * m_nodes, 1.0, 10'000.0));
        if (const auto factor = fact("jumbo_factor", SettingType::Number); factor && m_engine.advice.keySize)
            m_engine.jumboSize = Bytes{*factor * m_engine.advice.keySize->count};
        const auto gap = fact("balance_gap", SettingType::Bytes);
        if (gap && plan.by == Evenness::Bytes && !given.has("threshold"))
            plan.threshold = *gap / 2 / std::max(allBytes(m_draft) * m_design.replication.copies / m_nodes, 1.0);
    }

    void scaleSplits()
    {
        Rebalancing& plan = m_design.rebalancing;
        if (!plan.splitSize || !m_fields.nested(Section::Rebalance, "rebalance").isDefault("split_size"))
            return;
        const double real = allBytes(m_draft) / plan.splitSize->count;
        const auto first = static_cast<double>(m_design.commonShards.size());
        const double most = std::max(first, mostFirstShards / 2.0);
        if (real <= most)
            return;
        const double factor = std::exp2(std::ceil(std::log2(real / most)));
        plan.splitSize->count *= factor;
        m_engine.notes.push_back(fmt::format(
            "It would have over {} shards, so here they split at {} times the size. Set split_size to follow them all.",
            formatCount(real), formatCount(factor)));
    }

    void scaleQuota(std::optional<double>& quota, std::string_view key, std::string_view unitKey)
    {
        const auto unit = fact(unitKey, SettingType::Bytes);
        const Table& largest = *std::ranges::max_element(m_draft.scenario.tables, {}, bytesOf);
        if (quota && unit && m_fields.nested(Section::Quota, "quota").isDefault(key))
            *quota /= std::max(std::ceil(largest.rowSize.count / *unit), 1.0);
    }

    void checkStrategies()
    {
        const auto& names = findSetting(Section::Sharding, "strategy")->choices;
        const auto refuse = [&](const Origin& origin, StrategyKind kind) {
            const bool lacks = !hasStrategy(m_preset, names[indexOf(kind)]);
            if (lacks) {
                m_draft.mistakes.add({origin,
                                      fmt::format("{} does not place rows by {}", m_engine.title, names[indexOf(kind)]),
                                      fmt::format(R"(Give strategy = "{}", or another engine)",
                                                  fmt::join(textsOf(m_preset.find("strategies")), R"(" or ")"))});
            }
            return lacks;
        };
        if (!m_fields.sound("strategy") ||
            refuse(m_draft.mistakes.originOf(m_fields.blame({"strategy", "engine"})), m_design.strategy))
            return;
        for (const Sharding& table : m_design.tables) {
            if (!table.key.empty() && !(table.zoneKey && refuse(table.origin, StrategyKind::Geo)))
                refuse(table.origin, table.spreading.kind);
        }
    }

    /// Those that the file alone decides. The results tell of the others.
    void checkLimits()
    {
        const auto check = [this](std::optional<double> limit, double amount, std::string_view key, const Item& place,
                                  const std::string& what) {
            if (!limit || amount <= *limit)
                return;
            m_draft.mistakes.add(place,
                                 fmt::format("{}, and {} takes at most {}", what, m_engine.title,
                                             key == "row_size" ? formatBytes({*limit}) : formatCount(*limit)),
                                 fmt::format("Change that, or raise limits.{}", key));
        };
        const EngineLimits& limits = m_engine.limits;
        const std::size_t shards = m_design.commonShards.size();
        check(limits.nodes, m_nodes, "nodes", m_fields.blame({"nodes", "engine"}),
              "the design has " + counted(static_cast<std::size_t>(m_nodes), "node"));
        check(limits.shards, static_cast<double>(shards), "shards", m_fields.blame({"shards", "engine"}),
              "the design has " + counted(shards, "shard"));
        for (std::size_t index = 0; index < m_design.tables.size(); ++index) {
            const Table& table = m_draft.scenario.tables[index];
            const std::size_t parts = m_design.tables[index].key.size();
            check(limits.keyParts, static_cast<double>(parts), "key_parts", m_fields.blame({"key", "engine"}),
                  fmt::format("the key of {} has {}", quote(table.name), counted(parts, "part")));
            check(limits.rowSize ? std::optional{limits.rowSize->count} : std::nullopt, table.rowSize.count, "row_size",
                  m_fields.blame({"engine"}),
                  fmt::format("a row of {} has {}", quote(table.name), formatBytes(table.rowSize)));
        }
    }

    const Item& m_preset;
    const Fields& m_fields;
    Design& m_design;
    Draft& m_draft;
    double m_nodes;
    Engine m_engine;
};

} // namespace

std::optional<std::string> engineDefault(std::string_view engine, const KeyPath& setting)
{
    const Item* preset = presetOf(engine);
    if (preset == nullptr)
        return std::nullopt;
    const Item* item = preset->find("defaults");
    for (const std::string& key : setting)
        item = item != nullptr ? item->find(key) : nullptr;
    if (setting == KeyPath{"shards"} && preset->find("shards") != nullptr &&
        preset->find("shards")->kind == ItemKind::Integer)
        item = preset->find("shards");
    return item != nullptr && item->isScalar() ? std::optional{item->text} : std::nullopt;
}

bool hasStrategy(const Engine& engine, std::string_view strategy)
{
    return hasStrategy(*presetOf(engine.name), strategy);
}

void changeEngine(Fields& fields, const Item& heir, Draft& draft)
{
    const Item* name = heir.find("engine");
    if (name == nullptr || name->text == fields.text("engine"))
        return;
    for (const std::string_view key : {"hash", "placement", "points", "limits", "advice"})
        fields.drop(key);
    const Item* preset = presetOf(name->text);
    if (preset == nullptr)
        return fields.setDefaults(nullptr);
    if (!hasStrategy(*preset, fields.text("strategy")))
        fields.drop("strategy");
    Item& defaults = draft.engineDefaults.emplace_back(*preset->find("defaults"));
    attribute(defaults, *name);
    fields.setDefaults(&defaults);
}

std::optional<std::size_t> engineShards(const Fields& fields, std::size_t nodes, const Draft& draft)
{
    const Item* preset = presetOf(fields.text("engine"));
    const Item* count = preset != nullptr ? preset->find("shards") : nullptr;
    if (count == nullptr)
        return std::nullopt;
    if (count->kind == ItemKind::Integer)
        return integerOf(*count);
    const auto splitSize = fields.nested(Section::Rebalance, "rebalance").given<Bytes>("split_size");
    std::size_t shards = nodes;
    while (count->text == "data" && splitSize && shards > 0 && 2 * shards <= mostFirstShards &&
           allBytes(draft) > static_cast<double>(shards) * splitSize->count)
        shards *= 2;
    return shards;
}

void completeEngine(const Fields& fields, Design& design, Draft& draft)
{
    if (const Item* preset = presetOf(fields.text("engine")))
        design.engine = std::make_shared<const Engine>(Completion{*preset, fields, design, draft}.run());
}

} // namespace shardlab
