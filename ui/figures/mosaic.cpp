#include "ui/figures/mosaic.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <map>
#include <span>

namespace shardlab::ui {

bool drawsVectors(const QPainter& painter)
{
    const QPaintEngine::Type type = painter.paintEngine()->type();
    return type == QPaintEngine::SVG || type == QPaintEngine::Pdf;
}

void drawMosaic(QPainter& painter, const QRectF& area, const QImage& image)
{
    if (!drawsVectors(painter) || image.isNull())
        return painter.drawImage(area, image);
    const auto rowAt = [&](int y) {
        return std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width());
    };
    // Viewers leave a hairline between rectangles that only touch.
    constexpr double overlap = 0.5;
    std::map<QRgb, QPainterPath> byColor;
    int count = 0;
    for (int top = 0, bottom = 1; top < image.height(); top = bottom++) {
        const std::span row = rowAt(top);
        while (bottom < image.height() && std::ranges::equal(row, rowAt(bottom)))
            ++bottom;
        for (int left = 0, right = 1; left < image.width(); left = right++, ++count) {
            while (right < image.width() && row[right] == row[left])
                ++right;
            byColor[row[left]].addRect(QRectF(left, top, right - left + overlap, bottom - top + overlap) &
                                       QRectF(image.rect()));
        }
    }
    if (count > 8000)
        return painter.drawImage(area, image);
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(area.width() / image.width(), area.height() / image.height());
    const auto commonest =
        std::ranges::max_element(byColor, {}, [](const auto& each) { return each.second.elementCount(); });
    painter.fillRect(image.rect(), QColor(commonest->first));
    byColor.erase(commonest);
    for (auto& [color, path] : byColor) {
        path.setFillRule(Qt::WindingFill);
        painter.fillPath(path, QColor(color));
    }
    painter.restore();
}

} // namespace shardlab::ui
