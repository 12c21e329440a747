#pragma once

#include "ui/figures/zoom.h"

#include <QMargins>
#include <QSize>

namespace shardlab::ui {

struct Theme;

/// A drawing of that many pixels on the theme's card, with its text as text.
[[nodiscard]] QByteArray toSvg(const Figure& figure, QSize size, const Theme& theme, const Zoom& zoom = {},
                               QMargins padding = {});

} // namespace shardlab::ui
