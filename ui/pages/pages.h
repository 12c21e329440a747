#pragma once

#include "ui/pages/page.h"

namespace shardlab::ui {

/// Every page, in the order of their tabs. The caller owns them. They share `viewing`, or else one of their own.
[[nodiscard]] std::vector<Page*> makePages(std::shared_ptr<Viewing> viewing = {});

} // namespace shardlab::ui
