#pragma once

#include "models/core/quantities.h"
#include "models/import/query_file.h"

#include <map>
#include <memory>

namespace shardlab {

struct SourceFile;

/// What the files cannot tell.
struct ImportOptions {
    std::filesystem::path scenarioFile;                      ///< The paths of samples are relative to it.
    std::map<std::filesystem::path, std::string> tableNames; ///< Of data files that are not named after their tables.
    std::map<std::string, double> rows;                      ///< By table. Without a name: of the only data file's.
    std::optional<double> rate;                              ///< Requests a second.
    std::optional<Duration> period;                          ///< Over which the calls were counted.
    std::vector<StatementGroup> transactions;
    std::string engine;
    std::string nodeType; ///< A preset.
    std::optional<int> nodes;
    bool useSamples = true; ///< Otherwise data files are described by their statistics, and not referred to.
};

struct ImportedTable {
    std::string name;
    std::filesystem::path file; ///< Empty if no file measures it.
    double rows = 0;
    bool rowsAreMeasured = false;
    std::vector<std::string> references; ///< "customer_id → customers (inferred)".
};

struct ImportedStatement {
    int line = 0;
    std::string text; ///< On one line, with no literals.
    double calls = 0;
    std::optional<double> milliseconds;
    std::vector<std::string> queries; ///< Those of the scenario that hold it.
    std::string setAside;             ///< Why none does.
};

struct Imported {
    std::string text; ///< A scenario that has been checked.
    std::vector<ImportedTable> tables;
    std::vector<ImportedStatement> statements; ///< In the order of the file of queries.
    std::vector<std::string> queries;
    std::vector<std::string> designs;
    double rate = 0;
    bool rateIsKnown = false;
    std::vector<std::size_t> likelyTransaction; ///< Writes that ran as often as COMMIT, and are in no group.
    std::vector<std::string> notes;             ///< Sentences on what was left out or taken for granted.

    [[nodiscard]] std::size_t setAside() const;
    /// Each reason, with the number of its statements; the commonest first.
    [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> reasonsForSettingAside() const;
};

using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

/// Throws InputError.
[[nodiscard]] Imported importScenario(const SourceFiles& sources, const ImportOptions& options);

} // namespace shardlab
