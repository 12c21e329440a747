#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/plot.h"
#include "ui/figures/scale.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

constexpr double categoryGap = 7;
constexpr double labelledThickness = 10;

std::size_t barsInCategory(const BarChart& chart)
{
    return chart.stacked ? 1 : chart.sets.size();
}

double lengthOf(const BarChart& chart, std::size_t category, std::size_t bar)
{
    if (!chart.stacked)
        return chart.sets[bar].values[category];
    double sum = 0;
    for (const Bars& set : chart.sets)
        sum += set.values[category];
    return sum;
}

/// The shortest and the longest bar of a category; NaN if it has none.
struct Span {
    Unit unit;
    double shortest = qQNaN();
    double longest = qQNaN();

    Span(const BarChart& chart, std::size_t category) : unit(chart.unit)
    {
        for (std::size_t bar = 0; bar < barsInCategory(chart); ++bar) {
            shortest = std::fmin(shortest, lengthOf(chart, category, bar));
            longest = std::fmax(longest, lengthOf(chart, category, bar));
        }
    }

    [[nodiscard]] QString text() const
    {
        const QString low = formatIn(unit, shortest);
        const QString high = formatIn(unit, longest);
        return low == high ? high : low + "–" + high;
    }
};

std::vector<Label> legendOf(const BarChart& chart)
{
    return chart.sets.size() > 1 ? labelsOf(chart.sets) : std::vector<Label>{};
}

QRectF rowOf(const BarChart& chart, const QRectF& area, std::size_t category)
{
    const double pitch = area.height() / static_cast<double>(chart.categories.size());
    return {area.left(), area.top() + (pitch * static_cast<double>(category)), area.width(), pitch};
}

std::optional<Reading> readAt(const BarChart& chart, const QRectF& area, QPointF pointer)
{
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        Reading reading{rowOf(chart, area, category), chart.categories[category], Pick{0, category, category + 1}};
        if (!reading.mark.contains(pointer))
            continue;
        for (const Bars& set : chart.sets) {
            if (!std::isnan(set.values[category]))
                reading.text += QString("\n%1: %2").arg(set.label.text, formatIn(chart.unit, set.values[category]));
        }
        return reading;
    }
    return std::nullopt;
}

/// Bars that are all alike, or too thin for a label each, share one.
void drawValues(Canvas& canvas, const QRectF& plot, const BarChart& chart, double highest, double thickness)
{
    const auto label = [&](double length, double middle, const QString& text) {
        const double end = std::max(xOf(plot, {chart.unit, 0, highest}, length), plot.left() + 3);
        canvas.text({end + 5, middle - 8, 100, 16}, text, canvas.theme().muted);
    };
    const std::size_t bars = barsInCategory(chart);
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        const double middle = rowOf(chart, plot, category).center().y();
        const Span span(chart, category);
        if (std::isnan(span.longest))
            continue;
        const bool shared = thickness < labelledThickness || span.text() == formatIn(chart.unit, span.longest);
        canvas.setFont(shared || thickness >= 13 ? 0.85 : 0.75);
        if (shared)
            label(span.longest, middle, span.text());
        for (std::size_t bar = 0; bar < bars && !shared; ++bar) {
            const double offset = static_cast<double>(bar) - static_cast<double>(bars - 1) / 2;
            if (const double length = lengthOf(chart, category, bar); !std::isnan(length))
                label(length, middle + offset * thickness, formatIn(chart.unit, length));
        }
    }
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const BarChart& chart)
{
    area = drawLegend(canvas, area, legendOf(chart));
    const auto bars = static_cast<double>(barsInCategory(chart));
    const auto categories = static_cast<double>(chart.categories.size());
    const double pitch = std::min(area.height() / categories, (bars * 20) + 22);
    const double thickness = std::min((pitch - categoryGap) / bars, bars > 1 ? 16.0 : 22.0);
    area.setHeight(pitch * categories);

    double highest = std::max(chart.leastRange, std::numeric_limits<double>::min());
    double names = 0;
    double values = 0;
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        names = std::clamp(canvas.widthOf(chart.categories[category]), names, std::max(names, area.width() * 0.45));
        if (const Span span(chart, category); !std::isnan(span.longest)) {
            highest = std::max(highest, span.longest);
            values = std::max(values, canvas.widthOf(span.text()));
        }
    }
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        const QRectF row = rowOf(chart, area, category);
        canvas.text({row.topLeft(), QSizeF(names, pitch)}, chart.categories[category], canvas.theme().text,
                    Qt::AlignRight);
    }
    const QRectF plot = area.adjusted(names + 8, 0, -values - 6, 0);
    plotBars(canvas, plot, chart, highest, thickness * bars / pitch);
    drawValues(canvas, plot, chart, highest, thickness);
    return {[&chart, area](QPointF pointer) { return readAt(chart, area, pointer); }};
}

double chartHeight(const BarChart& chart, double width)
{
    const double pitch = std::max(static_cast<double>(barsInCategory(chart)) * 4, 12.0) + categoryGap;
    return legendHeight(legendOf(chart), width) + (pitch * static_cast<double>(chart.categories.size()));
}

} // namespace shardlab::ui
