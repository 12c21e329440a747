#pragma once

#include "models/import/import.h"
#include "ui/text/page.h"

namespace shardlab::text {

/// `output` is empty if nothing was written.
[[nodiscard]] std::string importSummary(const Imported& imported, const std::filesystem::path& output, PageStyle style);
[[nodiscard]] std::string importJson(const Imported& imported, const std::filesystem::path& output);

} // namespace shardlab::text
