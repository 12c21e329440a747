#pragma once

#include "ui/document/slot.h"

/// What stands for a setting that is left out, before its declared default does.
namespace shardlab::ui {

struct Fallback {
    Outline value;      ///< Missing, if only the declared default does.
    std::string source; ///< The name of a preset, an engine or a design.
};

/// `scenario` is the outline that the slot points into, with its design's inherited settings.
[[nodiscard]] Fallback fallbackFor(const Slot& slot, const Outline& scenario);

/// A record's settings over their fallbacks.
[[nodiscard]] Outline withFallbacks(const Slot& record, const Outline& scenario);

} // namespace shardlab::ui
