#pragma once

#include "sim/plan/specimen.h"
#include "sim/study/heir.h"

namespace shardlab {

/// A scenario, ready to have further designs read into it. It refers to its source.
class Bench {
public:
    /// Throws InputError.
    explicit Bench(const ScenarioSource& source);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const Workload& workload() const { return m_workload; }

    /// Whether a design, or one that it extends, has a list for this setting.
    [[nodiscard]] bool lists(const Design& design, std::string_view key) const;

    /// What the file would give for a further design that extends `parent`, or none if that is null. An outage of a
    /// node that it lacks befalls its last. Null if the settings make no sound design.
    [[nodiscard]] std::unique_ptr<Specimen> read(const Design* parent, std::span<const DesignSetting> settings,
                                                 std::size_t nodes, const RunControl& control) const;

private:
    [[nodiscard]] std::string withEventsFitted(std::string text, std::size_t nodes, bool grows) const;

    const ScenarioSource& m_source;
    Scenario m_scenario;
    Workload m_workload;
};

/// One design at every number of nodes. It may be shared among threads, and refers to the bench.
class DesignSizes {
public:
    /// Every size has the `changes` too.
    DesignSizes(const Bench& bench, const Design& design, std::vector<DesignSetting> changes = {});

    [[nodiscard]] const Design& design() const { return m_design; }
    [[nodiscard]] const Scenario& scenario() const { return m_bench.scenario(); }
    [[nodiscard]] const Bench& bench() const { return m_bench; }
    [[nodiscard]] std::size_t ownSize() const { return countCommonNodes(m_design); }

    /// As the file has it.
    [[nodiscard]] const Specimen& own(const RunControl& control) const;
    /// Null if it cannot have that many, as when its copies need more.
    [[nodiscard]] const Specimen* sized(std::size_t nodes, const RunControl& control) const;
    /// What an heir sets to have that many.
    [[nodiscard]] std::vector<DesignSetting> settingsFor(std::size_t nodes, const RunControl& control) const;

private:
    [[nodiscard]] std::vector<RegionCount> deal(std::size_t nodes, const RunControl& control) const;

    const Bench& m_bench;
    const Design& m_design;
    std::vector<DesignSetting> m_changes;
    mutable Memo<std::optional<std::size_t>, std::unique_ptr<Specimen>> m_specimens;
};

} // namespace shardlab
