#pragma once

#include "models/scenario/draft.h"

namespace shardlab {

/// Gives a client group its trace, and the rate and mix that follow from it. `fields` are the trace's settings.
void readTrace(const Fields& fields, Clients& clients, Draft& draft);

} // namespace shardlab
