#pragma once

#include "models/import/import.h"
#include "models/import/sources.h"

#include <span>

namespace shardlab {

/// An import as users type it. What is empty is not given. The functions throw InputError.
struct ImportArguments {
    std::vector<std::string> files; ///< Of any kind.
    std::vector<std::string> schemas;
    std::vector<std::string> statistics;
    std::string queries;
    std::vector<std::string> tables; ///< "orders=export.csv".
    std::string output;
    std::vector<std::string> rows;         ///< "orders=200M", or "200M".
    std::vector<std::string> transactions; ///< "checkout=4,11,8", or "4,11,8".
    std::string rate;
    std::string period;
    std::string engine;
    std::string nodeType;
    unsigned nodes = 0;
    bool noSamples = false;

    /// Each file once.
    [[nodiscard]] std::vector<SourceRequest> requests() const;
    [[nodiscard]] ImportOptions options() const;
};

/// "4,11,8", as a transaction is typed.
[[nodiscard]] std::string statementNumbers(std::span<const std::size_t> indexes);

} // namespace shardlab
