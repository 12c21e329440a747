#pragma once

#include "ui/figures/figure.h"

#include <QSize>

namespace shardlab::ui {

struct Theme;

/// A drawing of that many pixels on the theme's card, with its text as text.
[[nodiscard]] QByteArray toSvg(const Figure& figure, QSize size, const Theme& theme);

} // namespace shardlab::ui
