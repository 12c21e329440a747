#pragma once

#include <QStandardPaths>

#include <filesystem>

namespace shardlab::ui {

/// Where unfinished sweeps are kept, so that the window and the command line can each resume the other's.
[[nodiscard]] inline std::filesystem::path sweepFolder()
{
    return std::filesystem::path(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString()) /
           "shardlab" / "sweeps";
}

} // namespace shardlab::ui
