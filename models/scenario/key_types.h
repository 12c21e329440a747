#pragma once

#include "models/scenario/draft.h"

namespace shardlab {

/// Reads `key_type` into a table's spreading, and checks that its hash takes its key.
void readKeyTypes(const Fields& fields, TableId table, Sharding& sharding, Draft& draft);

} // namespace shardlab
