#include "ui/figures/difference_figure.h"

#include "models/scenario/metric.h"
#include "sim/metrics/noise.h"
#include "ui/controls/wording.h"
#include "ui/figures/scale.h"
#include "ui/text/cells.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

/// A row of the table. Lower is better in all of them.
struct Quantity {
    QString label;
    Unit unit = Unit::Count;
    std::function<std::optional<Estimate>(const DesignResult&)> of;

    [[nodiscard]] bool misleads(const DesignResult& design) const
    {
        return unit == Unit::Milliseconds && design.overloaded;
    }
};

std::vector<Quantity> quantities()
{
    std::vector<Quantity> all;
    for (const MetricInfo& info : metrics) {
        if (info.metric == Metric::Mean || info.metric == Metric::P95)
            continue;
        constexpr std::array units{Unit::Milliseconds, Unit::Share, Unit::Money};
        all.push_back({qt(info.label), units.at(indexOf(info.unit)),
                       [metric = info.metric](const DesignResult& design) { return design[metric]; }});
    }
    all.push_back({Ui::tr("data moved"), Unit::Bytes, [](const DesignResult& design) {
                       const double bytes = design.rebalance.bytesMoved.count;
                       return Estimate{bytes, bytes, bytes};
                   }});
    return all;
}

/// Shares differ by points, and the rest by a share of the baseline or, past double, a factor.
QString sizeOf(Unit unit, double value, double base)
{
    const double difference = std::abs(value - base);
    if (unit == Unit::Share)
        return Ui::tr("%1 pt").arg(formatIn(unit, difference).chopped(1));
    if (base == 0)
        return formatIn(unit, difference);
    return value >= 2 * base ? formatIn(Unit::Factor, value / base) : formatIn(Unit::Share, difference / base);
}

Aside differenceOf(const Quantity& quantity, const DesignResult& design, const DesignResult& baseline)
{
    const std::optional<Estimate> own = quantity.of(design);
    const std::optional<Estimate> base = quantity.of(baseline);
    if (!own || quantity.misleads(design))
        return {};
    Aside aside;
    if (own->low < own->high && design.intervalsHold) {
        aside.details = Ui::tr("%1 to %2, with 95% confidence")
                            .arg(formatIn(quantity.unit, own->low), formatIn(quantity.unit, own->high));
    }
    if (&design == &baseline || (!base && !quantity.misleads(baseline)))
        return aside;
    const auto say = [&](const QString& text, text::Tone tone, const QString& words) {
        return Aside{text, tone, (aside.details + '\n' + words.arg(qt(baseline.name))).trimmed()};
    };
    if (quantity.misleads(baseline))
        return say(Ui::tr("▼ keeps up"), text::Tone::Good, Ui::tr("%1 is overloaded, and has no latency to compare"));
    if (std::abs(own->value - base->value) <= base->value * 1e-3)
        return say("=", text::Tone::Faint, Ui::tr("The same as %1, to within a thousandth"));
    const bool lower = own->value < base->value;
    const QString size = sizeOf(quantity.unit, own->value, base->value);
    if (!withinNoise(*own, *base)) {
        // One too small to show in the figures themselves does not deserve a colour.
        const bool shows = formatIn(quantity.unit, own->value) != formatIn(quantity.unit, base->value);
        const text::Tone tone = !shows ? text::Tone::Faint : lower ? text::Tone::Good : text::Tone::Bad;
        return lower ? say("▼ " + size, tone, Ui::tr("Lower than %1, by more than chance explains"))
                     : say("▲ " + size, tone, Ui::tr("Higher than %1, by more than chance explains"));
    }
    if (design.intervalsHold && baseline.intervalsHold)
        return say(Ui::tr("≈ noise"), text::Tone::Faint, Ui::tr("Chance could explain the difference from %1"));
    return say((lower ? "▽ " : "△ ") + size + " ?", text::Tone::Faint,
               Ui::tr("Events make one run too uneven to tell this difference from %1 from chance.\n"
                      "Five replications would settle it."));
}

} // namespace

Figure differenceFigure(const Lineup& lineup, std::size_t baseline)
{
    const DesignResult& base = lineup.results().designs.at(baseline);
    SheetChart chart;
    for (const Lineup::Entry& entry : lineup)
        chart.designs.push_back(entry.label);
    bool unsure = false;
    for (const Quantity& quantity : quantities()) {
        const auto counts = [&](const DesignResult& design) {
            return quantity.of(design).value_or(Estimate{}).value > 0;
        };
        if (std::ranges::none_of(lineup.results().designs, counts))
            continue;
        text::Sheet::Row& row = chart.sheet.rows.emplace_back(text::Sheet::Row{quantity.label.toStdString()});
        std::vector<Aside>& asides = chart.asides.emplace_back();
        for (const Lineup::Entry& entry : lineup) {
            const std::optional<Estimate> own = quantity.of(entry.design);
            const bool misleads = quantity.misleads(entry.design);
            row.cells.push_back(own && !misleads ? text::Span{formatIn(quantity.unit, own->value).toStdString()}
                                                 : text::noFigure(misleads).front());
            asides.push_back(differenceOf(quantity, entry.design, base));
            if (entry.index == baseline && chart.asides.size() == 1)
                asides.back().text = Ui::tr("baseline");
            unsure = unsure || asides.back().text.endsWith('?');
        }
    }
    return {Ui::tr("Differences from %1").arg(qt(base.name)),
            Ui::tr("▼ better · ▲ worse · ≈ within noise") + (unsure ? Ui::tr(" · ? may be noise") : ""),
            std::move(chart)};
}

} // namespace shardlab::ui
