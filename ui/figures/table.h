#pragma once

#include "ui/figures/figure.h"

/// All the numbers of a figure, with their units in the headings. They may be millions.
namespace shardlab::ui {

[[nodiscard]] std::string toCsv(const Figure& figure);
/// For the clipboard.
[[nodiscard]] std::string toTabbed(const Figure& figure);

} // namespace shardlab::ui
