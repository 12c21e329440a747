#pragma once

#include "models/scenario/lineage.h"
#include "models/scenario/mistakes.h"

namespace shardlab {

/// All that a design of a scenario's TOML sets or inherits, by the reader's rules. Empty if there is no such design.
[[nodiscard]] inline Item flattenedDesign(const Item& root, std::string_view name)
{
    const Item* designs = root.find("design");
    const Item* own = designs != nullptr ? designs->find(name) : nullptr;
    if (own == nullptr)
        return {};
    Draft draft{.mistakes = Mistakes::ignored(), .designs = {namesOf(designs->items, &Item::key), "design"}};
    return flattened(lineageOf(*own, designs->items, draft));
}

} // namespace shardlab
