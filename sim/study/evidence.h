#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"
#include "sim/study/remedies.h"

namespace shardlab {

/// Below this, the busiest or fullest node is not worth a finding.
inline constexpr double notableImbalance = 1.15;

/// One design's run, as the findings look at it.
struct Evidence {
    Evidence(const History& ownHistory, const DesignResult& ownResult);

    const History& history;
    const DesignResult& result;
    const Routes& routes; ///< As at the end of the run.
    const Scenario& scenario;
    const Design& design; ///< As the file has it.
    Remedies remedies;
    std::size_t nodes = 0;   ///< That share the common shards at the end.
    std::size_t busiest = 0; ///< Among those.
    std::size_t fullest = 0;

    /// Whether the load is uneven by more than chance would make it in a run this long.
    [[nodiscard]] bool unevenLoad() const;
    [[nodiscard]] bool unevenData() const;
    [[nodiscard]] double shareOfRequests(const GroupResult& group) const;
    [[nodiscard]] bool misses(Metric metric) const;

    /// Of what adds to the busiest node's work, or to the time that requests take.
    [[nodiscard]] Severity loadSeverity() const;
    /// Of what adds to the fullest node's bytes.
    [[nodiscard]] Severity dataSeverity() const;
};

/// Each appends what it finds.
void findKeyFaults(const Evidence& evidence, std::vector<Finding>& findings);
void findQueryFaults(const Evidence& evidence, std::vector<Finding>& findings);
void findLayoutFaults(const Evidence& evidence, std::vector<Finding>& findings);
void findRuleFaults(const Evidence& evidence, std::vector<Finding>& findings);
/// It leaves out the symptoms whose cause is among the findings already.
void findSymptoms(const Evidence& evidence, std::vector<Finding>& findings);

/// Those of a list that there are.
template <class Item>
void appendPresent(std::vector<Item>& list, std::initializer_list<std::optional<Item>> candidates)
{
    for (const std::optional<Item>& candidate : candidates) {
        if (candidate)
            list.push_back(*candidate);
    }
}

[[nodiscard]] inline std::vector<Remedy> remediesOf(std::initializer_list<std::optional<Remedy>> candidates)
{
    std::vector<Remedy> remedies;
    appendPresent(remedies, candidates);
    return remedies;
}

} // namespace shardlab
