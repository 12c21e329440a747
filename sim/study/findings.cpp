#include "sim/study/findings.h"

#include "sim/study/evidence.h"

namespace shardlab {

std::vector<Finding> listFindings(const History& history, const DesignResult& result)
{
    if (result.overall.requests.offered == 0) {
        return {{FindingKind::NoRequests, Severity::Warning, "Nothing was measured",
                 "No request arrived in the measured time. Raise the rate or the duration."}};
    }
    const Evidence evidence{history, result};
    std::vector<Finding> findings;
    for (const auto find : {findKeyFaults, findQueryFaults, findLayoutFaults, findRuleFaults, findSymptoms})
        find(evidence, findings);
    for (Finding& finding : findings)
        std::erase_if(finding.remedies, [&](const Remedy& remedy) { return !evidence.remedies.allows(remedy); });
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair{finding.severity, finding.kind}; });
    return findings;
}

std::string_view nameOf(FindingKind kind)
{
    using enum FindingKind;
    switch (kind) {
    case NoRequests: return "no_requests";
    case Residency: return "residency";
    case Isolation: return "isolation";
    case HotKey: return "hot_key";
    case RisingKey: return "rising_key";
    case EmptyKey: return "empty_key";
    case FewValues: return "few_values";
    case FanOut: return "fan_out";
    case FewShards: return "few_shards";
    case UnevenLoad: return "uneven_load";
    case Overload: return "overload";
    case Overfull: return "overfull";
    case SinglePointOfFailure: return "single_point_of_failure";
    case Failures: return "failures";
    case Connections: return "connections";
    case Memory: return "memory";
    case Distance: return "distance";
    case CrossShardTransactions: return "cross_shard_transactions";
    case UpdatedKey: return "updated_key";
    case ExcessMovement: return "excess_movement";
    case UnevenData: return "uneven_data";
    case EmptyShards: return "empty_shards";
    case ShardCeiling: return "shard_ceiling";
    case CollidingIds: return "colliding_ids";
    case EngineLimit: return "engine_limit";
    case EngineNote: break;
    }
    return "engine_note";
}

std::string_view nameOf(Severity severity)
{
    constexpr std::array<std::string_view, 3> names{"critical", "warning", "note"};
    return names.at(indexOf(severity));
}

} // namespace shardlab
