#pragma once

#include "models/scenario/draft.h"

/// What a table takes from its sample beyond the rows as they are.
namespace shardlab {

/// Gives the table its sample's columns, and a larger sample if it has more rows than the file.
void adoptSample(Table& table);

/// For a table with a sample: how many rows that had before it was made larger.
[[nodiscard]] std::int64_t rowsInFile(const Table& table);

/// Finds the parent that an entry of `references` names, as "orders" or "orders.invoice_no", and sets the column's
/// `parentKey`. Reports it if there is none.
[[nodiscard]] std::optional<TableId> findSampledParent(const Item& entry, Column& column, Draft& draft);

/// Gives each value of a sampled reference a row of its parent.
void matchParents(const SampleColumn& cells, Column& column, const Table& parent);

} // namespace shardlab
