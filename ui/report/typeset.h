#pragma once

#include "ui/report/report.h"

#include <QColor>
#include <QRectF>

class QPainter;

/// Blocks as strips of a page, which is cut only between them.
namespace shardlab::ui::report {

struct Strip {
    double height = 0;
    std::function<void(QPainter&)> paint; ///< With its top left corner at the origin.
    double spaceBefore = 0;               ///< Dropped at the top of a page.
    bool keepWithNext = false;
    std::shared_ptr<const Strip> heading; ///< Repeated above it at the top of a page.
};

/// The strips refer to the report, which must outlive them.
[[nodiscard]] std::vector<Strip> typesetTitle(const Report& report);
[[nodiscard]] std::vector<Strip> typeset(const Chapter& chapter);

} // namespace shardlab::ui::report
