#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The one declaration of each setting of a scenario file. Reading, messages, forms and docs/settings.md derive from
/// it.
namespace shardlab {

/// A kind of TOML table in a scenario.
enum class Section : std::uint8_t {
    Top,
    Run,
    Network,
    Link,
    Table,
    Column,
    Whale,
    Skew,
    Query,
    Statement,
    Pick,
    Range,
    Percentiles,
    Slow,
    Join,
    Clients,
    Cycle,
    Trace,
    NodeType,
    Design,
    Sharding,
    Lookup,
    Salt,
    OwnTable,
    Index,
    View,
    Fragment,
    SideStore,
    Coordinator,
    Cache,
    Quota,
    Rebalance,
    Limits,
    Event,
    Goals,
    RequestGoals,
    Residency,
    Growth,
    Search,
    Report,
};

enum class SettingType : std::uint8_t {
    Integer,
    Number,
    TimeSpan, ///< TimeSpan to Share are strings with a unit.
    Bytes,
    Rate,
    Share,
    Time,
    Boolean,
    Text,
    Choice,
    Texts, ///< A list of strings; one string alone is a list of one.
    List,
    Table,
    Any, ///< Its type depends on other settings.
};

/// Holds when another setting of the section has one of these values; with no values, when it is set at all.
struct Condition {
    std::string_view key; ///< Empty for a condition that always holds.
    std::vector<std::string_view> values;

    [[nodiscard]] std::string text() const; ///< As a file would meet it: strategy = "range".
};

/// Defaults and bounds are written as in a file, less the quotes: 60s, 100_000, hash.
struct Setting {
    std::string_view key;
    SettingType type = SettingType::Text;
    std::string_view help;
    bool required = false;
    std::string_view fallback;     ///< The default, if it is a constant.
    std::string_view fallbackNote; ///< The default in words, if it is not.
    std::string_view least;
    std::string_view above; ///< In place of `least`, for a bound that is itself out of range.
    std::string_view most;
    std::vector<std::string_view> choices;
    std::optional<SettingType> element; ///< Of a list's or table's entries; the bounds and choices are then theirs.
    std::size_t maxEntries = 0;         ///< Of a list or table; 0 for no limit.
    bool nonEmpty = false;
    std::string_view example;    ///< TOML. Lists and tables have one.
    std::string_view otherForm;  ///< TOML: a list or table that may stand in place of `type`.
    Condition onlyWhen;          ///< That setting may have a condition of its own.
    bool holdsKeyValues = false; ///< So it means nothing once the shard key changes.

    /// In nanoseconds, bytes, bytes a second, or shares of 1. Infinite where there is no bound.
    [[nodiscard]] double minimum() const;
    [[nodiscard]] double maximum() const;

    /// The declaration of one entry of its list or table.
    [[nodiscard]] Setting entry() const;

    /// What it takes, in words: "a duration from 10ms to 10y".
    [[nodiscard]] std::string accepts() const;
    [[nodiscard]] std::string accepts(SettingType form) const;
};

struct SectionInfo {
    Section section;
    std::string_view path; ///< Such as "design.NAME".
    std::string_view help;
    std::optional<Section> includes; ///< It also takes that section's settings.
    std::vector<Setting> settings;
};

[[nodiscard]] std::span<const SectionInfo> sections();
[[nodiscard]] const SectionInfo& infoOf(Section section);

/// A section's own settings, then those it includes. The pointers stay valid.
[[nodiscard]] std::vector<const Setting*> settingsOf(Section section);
[[nodiscard]] const Setting* findSetting(Section section, std::string_view key);

/// Whether a design's setting holds named entries, to which an heir's are added. An heir replaces any other whole.
[[nodiscard]] bool mergesByName(std::string_view key);

/// Whether a setting has a use when the choice `key` is `value`, other things permitting. It follows chains:
/// `points` needs `placement = "ring"`, so it has no use under `strategy = "range"`.
[[nodiscard]] bool hasUseWhen(Section section, const Setting& setting, std::string_view key, std::string_view value);

} // namespace shardlab
