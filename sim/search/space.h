#pragma once

#include "sim/search/candidate.h"
#include "sim/search/families.h"

namespace shardlab {

inline constexpr std::size_t maxCandidates = 100'000;

/// All that a search may try in one scenario. It may be shared among threads.
class SearchSpace {
public:
    /// Throws InputError.
    explicit SearchSpace(const ScenarioSource& source);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    /// With the overrides written into it.
    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] std::span<const Family> families() const { return m_families; }

    /// Every family at every size or, where there are many counts of nodes, at rungs of a ladder. Throws InputError if
    /// there are none, or too many.
    [[nodiscard]] std::vector<Candidate> candidates() const;
    /// Those between the rungs, where the estimates of `judged` say that the cheapest may lie.
    [[nodiscard]] std::vector<Candidate> between(std::span<const Candidate> judged) const;

    /// Fills in its forecast, and what follows from that.
    void estimate(Candidate& candidate, const std::stop_token& stop) const;
    /// Fills in what it moves to grow. It must have been estimated, and not be invalid.
    void grow(Candidate& candidate, const std::stop_token& stop) const;
    /// It stays as it was if it is stopped.
    void simulate(Candidate& candidate, unsigned threads, const std::stop_token& stop) const;

    [[nodiscard]] NewDesign designOf(const Candidate& candidate) const;

private:
    [[nodiscard]] std::vector<NodeTypeId> nodeTypes() const;
    [[nodiscard]] std::vector<std::uint32_t> shardCounts(const Family& family) const;
    [[nodiscard]] std::uint32_t mostNodes(NodeTypeId id, const Forecast& lightest) const;
    [[nodiscard]] Forecast lightestLoad() const;
    void addOriginals(std::vector<Candidate>& all) const;
    [[nodiscard]] Candidate named(Candidate candidate) const;
    /// The candidate is its first design.
    [[nodiscard]] Scenario read(const Candidate& candidate) const;

    std::filesystem::path m_file;
    Scenario m_scenario;
    std::string m_text;
    std::vector<Family> m_families;
};

} // namespace shardlab
