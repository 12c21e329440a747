#include "ui/keys/key_charts.h"

#include "ui/controls/wording.h"

#include <algorithm>

namespace shardlab::ui {

Figure leadingValuesFigure(const KeyReport& key)
{
    const bool byTraffic = key.traffic && key.traffic->largestShare > 1.2 * key.data.largestShare;
    const KeySkew& skew = byTraffic ? *key.traffic : key.data;
    Figure figure{byTraffic ? Ui::tr("Busiest values") : Ui::tr("Largest values"),
                  byTraffic ? Ui::tr("share of traffic") : Ui::tr("share of rows")};
    if (skew.largestShare < 0.001) {
        figure.chart = Notice{Ui::tr("No value has as much as 0.1%.")};
        return figure;
    }
    BarChart chart{.unit = Unit::Share, .sets = {{.label = {figure.note, {2, Ink::Kind::Part}}}}};
    for (const auto& [value, share] : skew.leaders) {
        chart.categories.push_back(value.empty() ? Ui::tr("(empty)") : qt(value).simplified());
        chart.sets.front().values.push_back(share);
    }
    figure.chart = std::move(chart);
    return figure;
}

Figure rangesFigure(const KeyRouting& routing)
{
    ColumnPanels chart{.item = Item::Shard, .y = {.unit = Unit::Share, .high = 0}};
    const auto add = [&chart](const QString& name, const std::vector<double>& shares) {
        if (shares.empty())
            return;
        chart.panels.push_back({{name, {chart.panels.size() + 2, Ink::Kind::Part}}, shares});
        chart.y.high = std::max(chart.y.high, std::ranges::max(shares));
    };
    add(Ui::tr("reads"), routing.readsByRange);
    add(Ui::tr("writes"), routing.writesByRange);
    return {Ui::tr("If it were cut into even ranges"), Ui::tr("share of statements that reach each"), std::move(chart)};
}

} // namespace shardlab::ui
