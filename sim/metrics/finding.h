#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shardlab {

/// In the order in which findings of one severity are listed: causes before their symptoms.
enum class FindingKind : std::uint8_t {
    NoRequests,
    Residency,
    Isolation,
    HotKey,
    RisingKey,
    EmptyKey,
    FewValues,
    FanOut,
    FewShards,
    UnevenLoad,
    Overload,
    Overfull,
    SinglePointOfFailure,
    Failures,
    Connections,
    Memory,
    Distance,
    CrossShardTransactions,
    UpdatedKey,
    ExcessMovement,
    UnevenData,
    EmptyShards,
    ShardCeiling,
    CollidingIds,
    EngineLimit,
    EngineNote,
};

/// Worst first. Critical: it has a part in an overload, a missed goal or a broken rule. Warning: it costs something
/// today. Note: it will matter later, or when the design is built.
enum class Severity : std::uint8_t { Critical, Warning, Note };

/// One line of a design: {"table", "users", "copied"} and `true`.
struct DesignSetting {
    std::vector<std::string> path;
    std::string value; ///< TOML.
};

/// The settings of a new design that extends the one at fault.
struct Remedy {
    std::string label; ///< "Pin it to a node of its own".
    std::string tag;   ///< A word for the new design's name: "pinned".
    std::vector<DesignSetting> settings;
};

struct Finding {
    FindingKind kind = FindingKind::Overload;
    Severity severity = Severity::Warning;
    std::string title;            ///< A few words, with no full stop.
    std::string evidence;         ///< A sentence or two that stand on their own, with the figures.
    std::vector<Remedy> remedies; ///< The most promising first. Empty if no setting of a design can help.
    /// The values from the data that its texts and its remedies print, as they print them, for a report to mask.
    std::vector<std::string> keyValues;
};

} // namespace shardlab
