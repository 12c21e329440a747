#include "ui/figures/scale.h"

#include "models/core/format.h"
#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/text/cells.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

constexpr double slack = 1e-9;

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
double roundedUp(double value)
{
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5}) {
        if (factor * decade >= value * (1 - slack))
            return factor * decade;
    }
    return 10 * decade;
}

double stepOf(const Axis& axis, int most)
{
    const double least = (axis.high - axis.low) / std::max(most - 1, 1);
    if (axis.unit == Unit::Seconds && least > 10) {
        for (const double step : {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21'600, 43'200, 86'400}) {
            if (step >= least)
                return step;
        }
    }
    if (axis.unit == Unit::Months && least > 2)
        return least <= 3 ? 3 : least <= 6 ? 6 : 12 * roundedUp(std::max(least / 12, 1.0));
    if (axis.unit == Unit::Share && least > 0.2 && least <= 0.53)
        return least <= 0.27 ? 0.25 : 0.5;
    return roundedUp(axis.unit == Unit::Count ? std::max(least, 1.0) : least);
}

std::vector<double> logarithmicTicks(const Axis& axis, int most)
{
    const double decades = std::log10(axis.high / axis.low);
    const int stride = std::max(1, static_cast<int>(std::ceil(decades / std::max(most, 1))));
    const bool between = decades * 3 <= most || decades < 1.5;
    std::vector<double> ticks;
    for (int power = static_cast<int>(std::floor(std::log10(axis.low))); std::pow(10, power) <= axis.high * (1 + slack);
         power += stride) {
        for (const double factor : {1, 2, 5}) {
            const double tick = factor * std::pow(10, power);
            if ((between || factor == 1) && tick >= axis.low * (1 - slack) && tick <= axis.high * (1 + slack))
                ticks.push_back(tick);
        }
    }
    return ticks;
}

QString formatSeconds(double seconds)
{
    const std::chrono::duration<double> time(std::min(seconds, toSeconds(never)));
    // Zoomed in, whole seconds would give several ticks one name.
    if (const double rest = std::fmod(seconds, 60);
        seconds > 60 && seconds < 600 && std::abs(rest - std::round(rest)) > 0.04)
        return Ui::tr("%1 min %2 s").arg(std::floor(seconds / 60)).arg(rest, 0, 'f', 1);
    if (seconds >= 1 && seconds < 10) // Without the noughts of "1.50 s", which stand out on an axis.
        return Ui::tr("%1 s").arg(seconds, 0, 'g', 3);
    return seconds == 0 ? QString("0") : qt(formatDuration(std::chrono::round<Duration>(time)));
}

} // namespace

QString formatIn(Unit unit, double value)
{
    if (std::isnan(value))
        return "–";
    switch (unit) {
    case Unit::Count: return qt(text::formatRatio(value));
    case Unit::Share: return qt(formatShare(value));
    case Unit::Milliseconds: return qt(formatMilliseconds(value));
    case Unit::Seconds: return formatSeconds(value);
    case Unit::Bytes: return qt(formatBytes({value}));
    case Unit::PerSecond: return Ui::tr("%1/s").arg(qt(text::formatRatio(value)));
    case Unit::Percentile: return "p" + QString::number(100 - std::pow(10, 2 - value), 'g', 2 + qRound(value));
    case Unit::Months: return value == 0 ? Ui::tr("now") : Ui::tr("%1 mo").arg(qt(text::formatRatio(value)));
    case Unit::Money: return qt(formatMoney(value));
    case Unit::Number: return QString::number(value);
    case Unit::Factor: return "×" + qt(text::formatRatio(value));
    }
    return {};
}

double ninesOf(double quantile)
{
    return -std::log10(1 - quantile);
}

QString describeRange(const KeyRanges& ranges, std::size_t first, std::size_t end)
{
    const QString key = qt(ranges.key);
    if (end == ranges.starts.size())
        return first == 0 ? Ui::tr("any %1").arg(key) : Ui::tr("%1 from %2 up").arg(key, qt(ranges.starts[first]));
    return first == 0 ? Ui::tr("%1 below %2").arg(key, qt(ranges.starts[end]))
                      : Ui::tr("%1 from %2 to %3").arg(key, qt(ranges.starts[first]), qt(ranges.starts[end]));
}

Axis linearAxis(Unit unit, double highest)
{
    Axis axis{unit, 0, highest > 0 ? highest : 1};
    const double step = stepOf(axis, 6);
    axis.high = std::ceil((axis.high / step) - slack) * step;
    return axis;
}

Axis logarithmicAxis(Unit unit, double lowest, double highest)
{
    // The reciprocals of 1, 2 and 5 times a power of ten are such numbers too.
    const double low = 1 / roundedUp(1 / lowest);
    return {unit, low, roundedUp(std::max(highest, low * 2)), true};
}

double fractionOf(const Axis& axis, double value)
{
    const double inside = std::clamp(value, axis.low, axis.high);
    return axis.logarithmic ? std::log(inside / axis.low) / std::log(axis.high / axis.low)
                            : (inside - axis.low) / (axis.high - axis.low);
}

std::vector<double> ticksOf(const Axis& axis, int most)
{
    if (axis.logarithmic)
        return logarithmicTicks(axis, most);
    std::vector<double> ticks;
    if (axis.unit == Unit::Percentile)
        ticks.push_back(axis.low);
    const double step = axis.unit == Unit::Percentile ? 1 : stepOf(axis, most);
    for (auto index = std::llround(std::ceil((axis.low / step) - slack));
         static_cast<double>(index) <= (axis.high / step) + slack; ++index)
        ticks.push_back(static_cast<double>(index) * step);
    return ticks;
}

Bands::Bands(std::size_t items, double most, Stretch shown)
    : m_first(static_cast<std::size_t>((shown.from * static_cast<double>(items)) + slack)),
      m_items(static_cast<std::size_t>(std::ceil(shown.to * static_cast<double>(items) * (1 - slack))) - m_first),
      m_count(std::min(m_items, static_cast<std::size_t>(std::max(most, 1.0))))
{
}

std::size_t Bands::at(double fraction) const
{
    return std::min(m_count - 1, static_cast<std::size_t>(std::max(fraction, 0.0) * static_cast<double>(m_count)));
}

QString Bands::describe(Item kind, std::size_t band, std::size_t item, const Tags& tags) const
{
    QString name = (kind == Item::Node ? Ui::tr("Node %1") : Ui::tr("Shard %1")).arg(item);
    if (const auto tag = tags.find(item); tag != tags.end())
        name += " (" + tag->second.text + ")";
    if (end(band) - begin(band) == 1)
        return name;
    return Ui::tr("%1, the highest of %2 to %3").arg(name).arg(begin(band)).arg(end(band) - 1);
}

} // namespace shardlab::ui
