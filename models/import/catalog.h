#pragma once

#include "models/import/column_facts.h"
#include "models/import/import.h"
#include "models/import/schema.h"
#include "models/import/table_index.h"

#include <set>
#include <span>

namespace shardlab {
struct DataProfile;
}

/// All that the files say about the tables, brought together.
namespace shardlab::importing {

/// A number, and the comment that says where it came from: "measured: ..." or "assumed...".
struct Marked {
    double value = 0;
    std::string mark;

    [[nodiscard]] bool measured() const { return mark.starts_with("measured"); }
};

/// Columns by index, from a table's own to an ancestor's: each but the last is a reference.
using Walk = std::vector<std::size_t>;

enum class Evidence : std::uint8_t { Schema, Join, Name };

struct Reference {
    std::size_t table = 0;
    std::size_t column = 0;
    Evidence evidence = Evidence::Schema;
};

struct CatalogColumn : ColumnFacts {
    std::optional<Reference> reference;
    Walk copyOf;           ///< Leads to the ancestor's column that this one repeats; that one stands for it.
    bool referred = false; ///< Another table holds its values.
    bool used = false;     ///< The scenario needs it.
    double distinct = 1;   ///< In the whole table.

    /// Of the rows, in its commonest value or in none; 0 if nothing measures it.
    [[nodiscard]] double measuredShare() const;
    /// Many rows have no value, more than have any one.
    [[nodiscard]] bool emptyIsCommonest() const
    {
        return measuredShare() >= 0.03 && measuredShare() == spread->emptyShare;
    }
    [[nodiscard]] double largestShare() const { return std::max(measuredShare(), 1 / distinct); }
};

struct CatalogTable {
    sql::TableName id;
    std::string name; ///< In the scenario.
    std::vector<CatalogColumn> columns;
    std::optional<std::size_t> key; ///< The column that names a row.
    Marked rows;                    ///< No rows until they are known or assumed.
    Marked rowSize;
    const DeclaredTable* declared = nullptr;
    const SourceFile* source = nullptr; ///< The file that measures its columns.
    bool sampled = false;               ///< The scenario takes its rows from that file.
    bool included = false;

    [[nodiscard]] bool columnsAreKnown() const { return declared != nullptr || source != nullptr; }
    [[nodiscard]] const DataProfile* profile() const;
    [[nodiscard]] std::string sourceName() const;
    [[nodiscard]] std::optional<std::size_t> findColumn(std::string_view column) const;
    [[nodiscard]] double bytes() const { return rows.value * rowSize.value; }
};

/// It refers to the source files.
struct Catalog {
    std::vector<CatalogTable> tables;
    std::vector<const Schema*> schemas;
    std::vector<std::string> notes;
    TableIndex byId;
    std::set<std::string> names;
    std::set<std::string> noted;

    CatalogTable& add(const sql::TableName& id);
    /// A partition gives the table that it is part of.
    [[nodiscard]] std::optional<std::size_t> find(const sql::TableName& name) const;
    [[nodiscard]] sql::Knowledge knowledge() const;

    /// The table and its ancestors, nearest first, each with the references that lead to it.
    [[nodiscard]] std::vector<std::pair<std::size_t, Walk>> lineage(std::size_t table) const;
    [[nodiscard]] std::optional<Walk> walkTo(std::size_t table, std::size_t ancestor) const;
    [[nodiscard]] bool areRelated(std::size_t one, std::size_t other) const;

    /// The same values, by way of columns that the scenario has.
    [[nodiscard]] Walk resolved(std::size_t table, const Walk& walk) const;
    [[nodiscard]] const CatalogColumn& columnAt(std::size_t table, const Walk& walk) const;
    /// As a scenario writes it: "invoice_no.customer_id".
    [[nodiscard]] std::string spelled(std::size_t table, const Walk& walk) const;
    void use(std::size_t table, const Walk& walk);

    void note(std::string sentence);
};

/// The tables of the schemas, statistics and data files. `statements` help to tell which table a data file holds.
[[nodiscard]] Catalog catalogOf(const SourceFiles& sources, std::span<const LoggedStatement> statements,
                                const ImportOptions& options);

/// Gives columns to the tables that only statements name, and a key to every table that has one.
void addAssumedTables(Catalog& catalog, std::span<const sql::StatementShape> shapes);

/// Foreign keys from the schema, and where that is silent, from joins and names.
void addReferences(Catalog& catalog, std::span<const sql::StatementShape> shapes);

/// Settles each table's rows and row size, and each column's distinct values. Throws InputError.
void settleSizes(Catalog& catalog, const ImportOptions& options);

} // namespace shardlab::importing
