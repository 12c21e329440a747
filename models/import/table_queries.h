#pragma once

#include "models/data/key_analysis.h"
#include "models/import/query_file.h"

#include <span>

namespace shardlab {

struct TableQueries {
    std::string table;               ///< As the statements name it.
    std::vector<QueryShape> queries; ///< With the columns spelled as the data file spells them.
    std::size_t onOtherTables = 0;   ///< Statements.
    std::size_t setAside = 0;
};

/// The statements on the table that a data file holds. That is `table` or, if it is empty, the one that the file is
/// named after, or else the one whose filters best fit its columns. Throws InputError if there is none.
[[nodiscard]] TableQueries queriesOnTable(const QueryFile& queries, const std::filesystem::path& dataFile,
                                          std::span<const std::string> columns, const std::string& table = {});

} // namespace shardlab
