#pragma once

class QImage;
class QPainter;
class QRectF;

namespace shardlab::ui {

[[nodiscard]] bool drawsVectors(const QPainter& painter);

/// Draws an image of flat cells. SVG and PDF get rectangles, unless there would be more than 8,000.
void drawMosaic(QPainter& painter, const QRectF& area, const QImage& image);

} // namespace shardlab::ui
