#include "models/scenario/spreading.h"

#include "models/core/format.h"
#include "models/scenario/expressions.h"
#include "models/scenario/hashes.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

constexpr std::size_t maxRendezvousShards = 1024;

std::string describe(const ShardList& list)
{
    return fmt::format("{} shard{}{}", formatCount(static_cast<double>(list.count)), list.count == 1 ? "" : "s",
                       list.zone.empty() ? "" : " in zone " + quote(list.zone));
}

class SpreadingReader {
public:
    SpreadingReader(const Fields& fields, std::span<const Expression> key, std::span<const ShardList> lists,
                    const Fields& design, Mistakes& mistakes)
        : m_fields(fields), m_key(key), m_lists(lists), m_design(design), m_mistakes(mistakes)
    {
    }

    void readHash(Spreading& spreading) const
    {
        spreading.placement = m_fields.choice<HashPlacement>("placement");
        spreading.hash = m_fields.choice<HashKind>("hash");
        spreading.ownLayout = spreading.hash != HashKind::Builtin && !m_fields.has("placement");
        if (spreading.placement == HashPlacement::Ring)
            spreading.points = m_fields.count("points");
        double points = 0;
        for (const ShardList& list : m_lists) {
            points += static_cast<double>(list.count) * spreading.points;
            if (const HashInfo& hash = infoOf(spreading.hash); spreading.ownLayout && list.count > hash.mostShards) {
                m_mistakes.add(blameCount("hash"), fmt::format("the {} hash cannot take {}", hash.name, describe(list)),
                               fmt::format("Give it at most {}", formatCount(static_cast<double>(hash.mostShards))));
            }
            if (spreading.placement == HashPlacement::Rendezvous && list.count > maxRendezvousShards) {
                m_mistakes.add(blameCount("placement"), "rendezvous cannot take " + describe(list),
                               fmt::format("Give it at most {}, or use jump or ring", maxRendezvousShards));
            }
        }
        const double most = findSetting(Section::Sharding, "points")->maximum();
        if (points > most && m_fields.sound("points")) {
            m_mistakes.add(blameCount(m_fields.has("points") ? "points" : "placement"),
                           fmt::format("the ring would have {} points", formatCount(points)),
                           fmt::format("Keep shards times points to {} at most", formatCount(most)));
        }
        if (m_fields.item("salt") != nullptr)
            spreading.salt = readSalt(m_fields.nested(Section::Salt, "salt"));
    }

    void readRange(Spreading& spreading) const
    {
        const auto entries = m_fields.entries("boundaries");
        for (const ShardList& list : m_lists) {
            if (m_fields.item("boundaries") != nullptr && entries.size() + 1 != list.count) {
                m_mistakes.add(
                    blameCount("boundaries"),
                    fmt::format("the boundaries make {}, not {}", describe({entries.size() + 1, {}}), describe(list)),
                    fmt::format("List {}: the lowest key of each shard but the first", list.count - 1));
                break;
            }
        }
        for (const Item& entry : entries) {
            const auto boundary = readKeyValue(entry, m_key, Parts::Leading, m_mistakes);
            if (boundary && !spreading.boundaries.empty() && !(spreading.boundaries.back() < *boundary))
                m_mistakes.add(entry, show(entry) + " is not above the boundary before it",
                               "List them in rising order");
            if (boundary)
                spreading.boundaries.push_back(*boundary);
        }
    }

    void readLookup(Spreading& spreading)
    {
        const Fields lookup = m_fields.nested(Section::Lookup, "lookup");
        spreading.balance = m_fields.choice<Balance>("balance");
        spreading.virtualShards = m_fields.count("virtual_shards");
        spreading.cacheHit = lookup.number("cache_hit");
        spreading.missService = lookup.duration("service");

        for (const Item& entry : m_fields.entries("directory")) {
            const bool sound = m_fields.checkEntry("directory", entry) && checkShard(entry);
            if (const auto key = readDirectoryKey(entry); key && sound)
                spreading.directory.push_back({*key, static_cast<std::uint32_t>(integerOf(entry))});
        }
        const auto pins = m_fields.entries("pin");
        auto shard = static_cast<std::uint32_t>(m_lists.empty() ? 0 : m_lists.front().count - pins.size());
        for (const Item& pin : pins) {
            const bool sound = m_design.checkEntry("pin", pin);
            if (const auto key = readDirectoryKey(pin); key && sound)
                spreading.directory.push_back({*key, shard++, true});
        }
    }

private:
    /// The setting or the number of shards, whichever an heir changed.
    [[nodiscard]] const Item& blameCount(std::string_view key) const
    {
        const std::string_view count = m_design.has("shards") ? "shards" : "nodes";
        const Item& setting = m_fields.blame({key});
        const Item* within = m_design.item("within");
        const std::string_view holder = within != nullptr && within->find(key) == &setting ? "within" : key;
        const Item& latest = m_design.blame({holder, count});
        const bool ofDesign = holder != key || m_design.item(key) == &setting;
        return ofDesign && &latest == m_design.item(count) ? latest : setting;
    }

    [[nodiscard]] Salt readSalt(const Fields& fields) const
    {
        Salt salt{.ways = fields.count("ways")};
        if (!m_lists.empty() && salt.ways > m_lists.front().count) {
            m_mistakes.add(blameCount("salt"),
                           fmt::format("a key cannot be salted {} ways over {}", salt.ways, describe(m_lists.front())),
                           "Give fewer ways, or more shards");
        }
        std::set<KeyValue> seen;
        for (const Item& entry : fields.entries("keys")) {
            const auto key = readKeyValue(entry, m_key, Parts::All, m_mistakes);
            if (key && seen.insert(*key).second)
                salt.keys.push_back(*key);
        }
        return salt.ways > 1 ? salt : Salt{};
    }

    std::optional<KeyValue> readDirectoryKey(const Item& entry)
    {
        KeyValue key;
        std::string_view rest = entry.key;
        for (const Expression& part : m_key) {
            const std::size_t end = &part == &m_key.back() ? rest.size() : rest.find('|');
            if (end == std::string_view::npos) {
                m_mistakes.add(entry, fmt::format("{} has too few parts for the key", quote(entry.key)),
                               fmt::format(R"(Join {} values with "|")", m_key.size()));
                return std::nullopt;
            }
            const auto value = readValue(rest.substr(0, end), part, entry, m_mistakes);
            if (!value)
                return std::nullopt;
            key.push_back(*value);
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        if (!key.empty() && !m_listed.insert(key).second)
            m_mistakes.add(entry, quote(entry.key) + " already has a shard", "List it once, in directory or in pin");
        return key;
    }

    [[nodiscard]] bool checkShard(const Item& entry) const
    {
        if (m_lists.empty())
            return true;
        const ShardList& list = *std::ranges::min_element(m_lists, {}, &ShardList::count);
        const std::size_t open = list.count - m_fields.entries("pin").size();
        const auto shard = static_cast<std::size_t>(integerOf(entry));
        if (shard < open)
            return true;
        const Item& culprit = blameCount("directory");
        m_mistakes.add(&culprit == m_fields.item("directory") ? entry : culprit,
                       shard < list.count ? fmt::format("the directory names shard {}, which is pinned", shard)
                                          : fmt::format("the directory names shard {}, of {}", shard, describe(list)),
                       fmt::format("Use shards 0 to {}, or add shards", open - 1));
        return false;
    }

    const Fields& m_fields;
    std::span<const Expression> m_key;
    std::span<const ShardList> m_lists;
    const Fields& m_design;
    Mistakes& m_mistakes;
    std::set<KeyValue> m_listed;
};

} // namespace

Spreading readSpreading(const Fields& fields, std::span<const Expression> key, std::span<const ShardList> lists,
                        const Fields& design, Mistakes& mistakes)
{
    SpreadingReader reader{fields, key, lists, design, mistakes};
    Spreading spreading{.kind = fields.choice<StrategyKind>("strategy")};
    if (spreading.kind == StrategyKind::Hash)
        reader.readHash(spreading);
    else if (spreading.kind == StrategyKind::Range)
        reader.readRange(spreading);
    else if (spreading.kind == StrategyKind::Lookup)
        reader.readLookup(spreading);
    return spreading;
}

} // namespace shardlab
