#include "ui/figures/draw.h"

#include "ui/figures/charts.h"

namespace shardlab::ui {
namespace {

constexpr int headingHeight = 26;

Drawing drawChart(Canvas& canvas, QRectF area, const Notice& notice)
{
    canvas.setFont(1);
    canvas.painter().setPen(canvas.theme().muted);
    canvas.painter().drawText(area, Qt::AlignCenter | Qt::TextWordWrap, notice.text);
    return {};
}

double chartHeight(const Notice& /*notice*/, double /*width*/)
{
    return 60;
}

} // namespace

Drawing drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Theme& theme, const Zoom& zoom,
                   double corner)
{
    Canvas canvas(painter, theme);
    QRectF heading(area.topLeft(), QSizeF(area.width() - corner, 18));
    canvas.setFont(1.04, QFont::DemiBold);
    canvas.text(heading, figure.title, theme.text);
    heading.setLeft(heading.left() + canvas.widthOf(figure.title) + 12);
    canvas.setFont(0.85);
    if (heading.width() > 60)
        canvas.text(heading, figure.note, theme.muted, Qt::AlignRight);
    const QRectF body = area.adjusted(0, headingHeight, 0, 0);
    const auto draw = [&](const auto& chart) {
        if constexpr (requires { drawChart(canvas, body, chart, zoom); })
            return drawChart(canvas, body, chart, zoom);
        else
            return drawChart(canvas, body, chart);
    };
    return std::visit(draw, figure.chart);
}

int heightNeeded(const Figure& figure, int width)
{
    return headingHeight +
           qRound(std::visit([&](const auto& chart) { return chartHeight(chart, width); }, figure.chart));
}

} // namespace shardlab::ui
