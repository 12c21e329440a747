#include "ui/text/difference.h"

#include "models/scenario/metric.h"
#include "sim/metrics/noise.h"
#include "ui/text/cells.h"

#include <nlohmann/json.hpp>

namespace shardlab::text {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Change::Kind;

/// For figures that come without an interval, a smaller change than this is taken for noise.
constexpr double leastChange = 0.05;

constexpr auto remedy = "Save results with: shardlab run FILE --json > results.json";

const Json* findBy(const Json& list, const char* key, const Json& value)
{
    const auto found = std::ranges::find_if(list, [&](const Json& entry) { return entry.at(key) == value; });
    return found == list.end() ? nullptr : &*found;
}

class DesignDifference {
public:
    DesignDifference(const Json& before, const Json& after, std::vector<Change>& changes)
        : m_before(before), m_after(after), m_changes(changes)
    {
    }

    void addAll()
    {
        if (m_before.at("summary") != m_after.at("summary"))
            add({.figure = "design", .before = m_before.at("summary"), .after = m_after.at("summary")});
        addStanding("load", !m_before.at("overloaded"), !m_after.at("overloaded"), "keeps up", "overloaded");
        for (const char* list : {"goals", "rules"}) {
            for (const Json& goal : m_after.at(list)) {
                // A new goal is a change only if it is missed.
                const Json* old = findBy(m_before.at(list), "label", goal.at("label"));
                addStanding("goal for " + goal.at("label").get<std::string>(), old == nullptr || old->at("met"),
                            goal.at("met"), old ? "met" : "none", "missed");
            }
        }
        for (const MetricInfo& info : metrics)
            addMetric(info);
        addPlain("data moved", m_before.at("rebalance").at("bytes_moved"), m_after.at("rebalance").at("bytes_moved"),
                 [](double bytes) { return formatBytes({bytes}); });
        for (const auto& [name, query] : m_after.at("queries").items()) {
            if (const Json& old = m_before.at("queries"); old.contains(name))
                addPlain("shards touched by " + name, old.at(name).at("operations_per_request"),
                         query.at("operations_per_request"), formatRatio);
        }
    }

private:
    void add(Change change)
    {
        change.design = m_after.at("name");
        m_changes.push_back(std::move(change));
    }

    void addStanding(std::string figure, bool held, bool holds, const char* good, const char* bad)
    {
        if (held != holds)
            add({{},
                 std::move(figure),
                 held ? good : bad,
                 holds ? good : bad,
                 {},
                 holds ? Kind::Better : Kind::Worse,
                 held});
    }

    /// Lower is better for every figure.
    void addFigure(std::string figure, double before, double after, const std::function<std::string(double)>& format)
    {
        if (format(before) != format(after))
            add({{},
                 std::move(figure),
                 format(before),
                 format(after),
                 before > 0 ? std::optional{after / before} : std::nullopt,
                 after < before ? Kind::Better : Kind::Worse});
    }

    void addPlain(std::string figure, double before, double after, const std::function<std::string(double)>& format)
    {
        if (std::abs(after - before) > leastChange * std::min(before, after))
            addFigure(std::move(figure), before, after, format);
    }

    void addMetric(const MetricInfo& info)
    {
        const Json& old = m_before.at("headline").at(info.key);
        const Json& now = m_after.at("headline").at(info.key);
        // Under overload a latency says only how long the run was.
        const bool misleads =
            info.unit == MetricUnit::Milliseconds && (m_before.at("overloaded") || m_after.at("overloaded"));
        if (old.is_null() || now.is_null() || misleads)
            return;
        const auto estimateOf = [](const Json& json) {
            return Estimate{json.at("value"), json.at("low"), json.at("high")};
        };
        const auto format = [&](double value) { return formatMetric(info.metric, value); };
        if (info.metric != Metric::Cost && (!m_before.at("intervals_hold") || !m_after.at("intervals_hold")))
            addPlain(std::string{info.label}, old.at("value"), now.at("value"), format);
        else if (!withinNoise(estimateOf(old), estimateOf(now)))
            addFigure(std::string{info.label}, old.at("value"), now.at("value"), format);
    }

    const Json& m_before;
    const Json& m_after;
    std::vector<Change>& m_changes;
};

Difference between(const Json& before, const Json& after)
{
    const auto bestOf = [](const Json& results) {
        const Json& best = results.at("verdict").at("best");
        return best.is_null() ? std::nullopt : std::optional{best.get<std::string>()};
    };
    Difference difference{
        .bestBefore = bestOf(before), .bestAfter = bestOf(after), .verdict = after.at("verdict").at("text")};
    for (const Json& design : after.at("designs")) {
        const Json* old = findBy(before.at("designs"), "name", design.at("name"));
        const std::size_t earlier = difference.changes.size();
        if (old != nullptr)
            DesignDifference{*old, design, difference.changes}.addAll();
        if (difference.changes.size() == earlier)
            (old != nullptr ? difference.unchanged : difference.added).push_back(design.at("name"));
    }
    for (const Json& design : before.at("designs")) {
        if (findBy(after.at("designs"), "name", design.at("name")) == nullptr)
            difference.removed.push_back(design.at("name"));
    }
    return difference;
}

/// Keeps what a comparison reads, which is little of a large file, and bounds that. The parser goes through a list
/// again for each entry that it keeps.
class Sieve {
public:
    explicit Sieve(std::string file) : m_file(std::move(file)) {}

    bool operator()(int depth, Json::parse_event_t event, const Json& json)
    {
        using Event = Json::parse_event_t;
        if (depth >= maxDepth)
            refuse("nests past the limit of " + counted(maxDepth, "level"));
        if (event == Event::object_end || event == Event::array_end) {
            m_droppedAt = depth < m_droppedAt ? maxDepth : m_droppedAt;
            return true;
        }
        if (event == Event::key && depth <= m_droppedAt) {
            m_keys.at(depth) = json;
            m_droppedAt = isWanted(depth) ? maxDepth : depth;
        }
        if (depth >= m_droppedAt)
            return false;
        if (event == Event::key)
            return true;
        m_entries.at(depth + 1) = 0;
        if (++m_entries.at(depth) > maxEntries)
            refuse("has a list past the limit of " + formatCount(maxEntries) + " entries");
        if (++m_values > maxValues)
            refuse("has more to compare than the limit of " + counted(maxValues, "value"));
        return true;
    }

private:
    static constexpr int maxDepth = 32;
    static constexpr int maxEntries = 10'000;
    static constexpr int maxValues = 2'000'000;

    [[nodiscard]] bool isWanted(int depth) const
    {
        static constexpr std::array ofDesign{"name",  "summary",  "overloaded", "intervals_hold", "goals",
                                             "rules", "headline", "rebalance",  "queries"};
        const std::string& key = m_keys.at(depth);
        if (depth == 1)
            return key == "format" || key == "verdict" || key == "designs";
        if (m_keys[1] != "designs")
            return true;
        if (depth == 3)
            return std::ranges::count(ofDesign, key) > 0;
        if (depth == 4 && m_keys[3] == "rebalance")
            return key == "bytes_moved";
        return depth != 5 || m_keys[3] != "queries" || key == "operations_per_request";
    }

    [[noreturn]] void refuse(std::string problem) const
    {
        throw InputError({.file = m_file}, std::move(problem), remedy);
    }

    std::string m_file;
    std::array<std::string, maxDepth> m_keys; ///< The latest at each depth.
    std::array<int, maxDepth + 1> m_entries{};
    int m_values = 0;
    int m_droppedAt = maxDepth; ///< The depth of the key whose value is being passed over.
};

Json parsed(const SavedResults& saved)
{
    try {
        Json json = Json::parse(saved.json, Sieve{saved.file});
        if (json.at("format") != 1)
            throw InputError({.file = saved.file}, "has results in a format other than 1",
                             "A newer Shardlab is needed");
        // That reads all that a comparison will, so that a gap is blamed on the right file.
        std::ignore = between(json, json);
        return json;
    } catch (const Json::parse_error& error) {
        const auto line = std::ranges::count(std::string_view{saved.json}.substr(0, error.byte - 1), '\n') + 1;
        throw InputError({.file = saved.file, .line = static_cast<int>(line)}, "is not JSON, or is cut off", remedy);
    } catch (const Json::exception&) {
        throw InputError({.file = saved.file}, "does not hold the results of a run", remedy);
    }
}

} // namespace

Difference differenceOf(const SavedResults& before, const SavedResults& after)
{
    const Json old = parsed(before);
    return between(old, parsed(after));
}

std::string toJson(const Difference& difference)
{
    static constexpr std::array kinds{"better", "worse", "other"};
    const auto orNull = [](const auto& value) { return value ? Json(*value) : Json(); };
    Json changes = Json::array();
    for (const Change& change : difference.changes) {
        changes.push_back({{"design", change.design},
                           {"figure", change.figure},
                           {"before", change.before},
                           {"after", change.after},
                           {"ratio", orNull(change.ratio)},
                           {"kind", kinds.at(indexOf(change.kind))},
                           {"breaks", change.breaks}});
    }
    return Json{{"format", 1},
                {"best_before", orNull(difference.bestBefore)},
                {"best_after", orNull(difference.bestAfter)},
                {"added", difference.added},
                {"removed", difference.removed},
                {"unchanged", difference.unchanged},
                {"changes", changes}}
               .dump() +
           "\n";
}

} // namespace shardlab::text
