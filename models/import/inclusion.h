#pragma once

#include "models/import/traffic_plan.h"

/// Which of the catalog's tables and columns go into the scenario.
namespace shardlab::importing {

/// Those that are queried, those of data files, the large ones since they take room, and their ancestors.
void includeTables(Catalog& catalog, std::span<const PlannedQuery> queries);

void useColumns(Catalog& catalog, std::span<const PlannedQuery> queries);

} // namespace shardlab::importing
