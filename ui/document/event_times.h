#pragma once

#include "models/core/quantities.h"
#include "ui/document/outline.h"

#include <optional>

/// When a scenario's events start and end, as its text has it.
namespace shardlab::ui {

struct EventTimes {
    Duration at{};
    std::optional<Duration> until; ///< Nothing for one that only starts something.
    friend bool operator==(const EventTimes&, const EventTimes&) = default;
};

/// The default, if the text gives none that can be read.
[[nodiscard]] Duration lengthOfRun(const Outline& scenario);

/// One that lasts to the end of the run ends with it.
[[nodiscard]] EventTimes timesOf(const Outline& event, Duration run);

/// An event that lasted to the end still does, unless its end has moved. A ramp is cut to fit.
[[nodiscard]] std::string withEventTimes(std::string text, std::size_t event, const EventTimes& times);

/// A round span of time that goes into the run at most `count` times.
[[nodiscard]] Duration roundStep(Duration run, int count);

} // namespace shardlab::ui
