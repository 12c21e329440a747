#pragma once

#include "app/command.h"
#include "sim/plan/capacity.h"

namespace shardlab::app {

/// What every command that simulates a scenario is told.
struct ScenarioArguments {
    std::string file;
    std::vector<std::string> designs; ///< Empty for all.
    std::vector<std::string> overrides;
    unsigned threads = 0; ///< 0 for one a core.

    /// FILE, --design, --set and --threads, then the command's own.
    [[nodiscard]] std::vector<Option> options(const std::vector<Option>& own);

    /// These three throw InputError.
    [[nodiscard]] ScenarioSource source() const;
    [[nodiscard]] Scenario read() const;
    /// In the file's order, each once; empty for all.
    [[nodiscard]] std::vector<std::size_t> chosenDesigns(const Scenario& scenario) const;
};

} // namespace shardlab::app
