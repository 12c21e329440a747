#pragma once

#include "models/scenario/draft.h"

namespace shardlab {

/// The data file that a setting names, read as the `fields` beside it say; null after a mistake. The window reads its
/// scenario again at each edit, so a file that has not changed is shared while any scenario holds it.
[[nodiscard]] std::shared_ptr<const Sample> sharedSample(const Item& name, const Fields& fields, Draft& draft);

} // namespace shardlab
