#pragma once

#include "sim/search/search.h"

namespace shardlab {

class SearchSpace;

/// Fills in all that is words: the standings, the verdict, the notes, and the designs and scenario to write.
void explain(const SearchSpace& space, SearchResult& result);

/// For people, such as "overload"; and as a key in JSON.
[[nodiscard]] std::string_view nameOf(Shortfall shortfall);

} // namespace shardlab
