#include "ui/figures/plot.h"

#include "ui/figures/frame.h"
#include "ui/figures/scale.h"

#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

/// `range` is the part of the series' plane that fills the plot. Takes ownership of the series.
void render(Canvas& canvas, const QRectF& plot, const QList<QAbstractSeries*>& series, const QRectF& range)
{
    QGraphicsScene scene;
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    const auto addAxis = [chart](Qt::Alignment side) {
        auto* axis = new QValueAxis;
        axis->hide();
        chart->addAxis(axis, side);
        return axis;
    };
    QValueAxis* x = addAxis(Qt::AlignBottom);
    QValueAxis* y = addAxis(Qt::AlignLeft);
    for (QAbstractSeries* one : series) {
        chart->addSeries(one);
        one->attachAxis(x);
        one->attachAxis(y);
    }
    x->setRange(range.left(), range.right());
    y->setRange(range.top(), range.bottom());
    const QRectF source({}, plot.size());
    chart->resize(source.size());
    chart->setPlotArea(source);
    chart->layout()->activate();
    canvas.painter().setBrush(Qt::NoBrush); // Qt Charts would fill a dashed line with it.
    scene.render(&canvas.painter(), plot, source, Qt::IgnoreAspectRatio);
}

/// Values are shares of the axis. One above zero always gets a sliver, so that little does not look like none.
QBarSet* barSet(const Bars& bars, const Axis& axis, double sliver, const Theme& theme)
{
    QList<qreal> lengths;
    for (const double value : bars.values)
        lengths.append(value > 0 ? std::max(fractionOf(axis, value), sliver) : 0);
    auto* set = new QBarSet({});
    set->append(lengths);
    set->setBrush(colorOf(bars.label.ink, theme));
    set->setPen(QPen(Qt::transparent, 0));
    return set;
}

/// Cut where the axis ends, since SVG ignores clipping.
QList<QList<QPointF>> unbrokenRuns(const Line& line, const LineChart& chart)
{
    QList<QList<QPointF>> runs(1);
    const auto add = [&](double x, double y) {
        if (!std::isnan(y))
            runs.back().append({fractionOf(chart.x, x), y});
        else if (!runs.back().empty())
            runs.emplace_back();
    };
    std::optional<QPointF> last;
    for (const QPointF point : line.points) {
        const QPointF next(point.x(), fractionOf(chart.y, point.y()));
        for (const double edge : {chart.x.low, chart.x.high}) {
            if (last && last->x() < edge && edge < next.x())
                add(edge, std::lerp(last->y(), next.y(), (edge - last->x()) / (next.x() - last->x())));
        }
        if (chart.x.low <= next.x() && next.x() <= chart.x.high)
            add(next.x(), next.y());
        last = next;
    }
    return runs;
}

} // namespace

void plotLines(Canvas& canvas, const QRectF& plot, const LineChart& chart)
{
    std::vector<Line> lines = chart.lines;
    std::ranges::stable_sort(lines, {}, &Line::emphasized);
    QList<QAbstractSeries*> series;
    for (const Line& line : lines) {
        for (QList<QPointF>& run : unbrokenRuns(line, chart)) {
            if (run.size() == 1) // A lone point would draw nothing.
                run.append(run.front() + QPointF(1 / plot.width(), 0));
            auto* drawn = new QLineSeries;
            drawn->replace(run);
            drawn->setPen(QPen(colorOf(line.label.ink, canvas.theme()), line.emphasized ? 2.6 : 1.6,
                               line.dashed ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            series.append(drawn);
        }
    }
    render(canvas, plot, series, {0, 0, 1, 1});
}

void plotBars(Canvas& canvas, const QRectF& plot, const BarChart& chart, double highest, double thickness)
{
    QAbstractBarSeries* series = nullptr;
    std::vector<Bars> sets = chart.sets;
    // Qt Charts counts both categories and sets from the bottom.
    if (chart.stacked) {
        series = new QHorizontalStackedBarSeries;
    } else {
        series = new QHorizontalBarSeries;
        std::ranges::reverse(sets);
    }
    for (Bars& bars : sets) {
        std::ranges::reverse(bars.values);
        QBarSet* set = barSet(bars, {chart.unit, 0, highest}, chart.stacked ? 0 : 3 / plot.width(), canvas.theme());
        set->setPen(QPen(canvas.theme().card, 1));
        series->append(set);
    }
    series->setBarWidth(thickness);
    render(canvas, plot, {series}, {0, -0.5, 1, static_cast<double>(chart.categories.size())});
}

} // namespace shardlab::ui
