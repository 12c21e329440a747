#pragma once

#include "models/core/diagnostic.h"
#include "models/import/statement_shape.h"

#include <map>

namespace shardlab::importing {

/// Finds tables by name among many. Their numbers are the caller's, and rise as they are added.
class TableIndex {
public:
    void add(const sql::TableName& name, std::size_t number);

    [[nodiscard]] std::optional<std::size_t> find(const sql::TableName& name) const;
    /// The first that may be the same: a missing schema stands for any.
    [[nodiscard]] std::optional<std::size_t> firstLike(const sql::TableName& name) const;

private:
    std::map<sql::TableName, std::size_t> m_exact;
    std::map<std::string, std::size_t> m_firstByName;
};

/// How much a file has described so far.
struct CatalogSize {
    std::size_t tables = 0;
    std::size_t columnsOfLatest = 0;
    std::size_t columns = 0;

    /// Throws InputError past a limit.
    void check(const Origin& origin) const;
};

} // namespace shardlab::importing
