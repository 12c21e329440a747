#pragma once

#include "app/command.h"
#include "models/data/read_options.h"

namespace shardlab::app {

/// The options that settle what a data file leaves open.
struct ReadArguments {
    std::string dates;
    std::string decimalMark;
    std::string header;

    void addTo(std::vector<Option>& options);

    /// Throws InputError.
    [[nodiscard]] ReadOptions read() const;
};

} // namespace shardlab::app
