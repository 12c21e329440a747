#pragma once

#include <QVariantMap>

#include <functional>
#include <optional>

namespace shardlab::ui {

/// Adds to the user's settings, which `QSettings` reads. If they cannot be written they stay as they were, and the
/// reason is returned.
[[nodiscard]] std::optional<QString> writePreferences(const QVariantMap& values);

/// Writes them, and tells the user of a failure.
using Remember = std::function<void(const QVariantMap&)>;

} // namespace shardlab::ui
