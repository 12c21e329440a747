#include "ui/keys/key_charts.h"

#include "ui/controls/wording.h"

#include <algorithm>

namespace shardlab::ui {

Figure largestValuesFigure(const DataProfile& profile, const KeyReport& key)
{
    constexpr std::size_t valuesShown = 5;
    Figure figure{Ui::tr("Largest values"), Ui::tr("share of the rows")};
    std::vector<CommonValue> values = key.counts.commonest;
    if (key.counts.empty > 0)
        values.push_back({{}, key.counts.empty});
    std::ranges::sort(values, commonerFirst);
    if (key.unique || (values.size() == 1 && key.counts.distinct > 1 && key.data.largestShare < 0.001)) {
        figure.chart = Notice{key.unique ? Ui::tr("Each value has one row.") : Ui::tr("No value stands out.")};
        return figure;
    }
    values.resize(std::min(values.size(), valuesShown));
    BarChart chart{.unit = Unit::Share, .sets = {{.label = {Ui::tr("Rows"), {.kind = Ink::Kind::Part}}}}};
    for (const CommonValue& value : values) {
        chart.categories.push_back(value.parts.empty() ? Ui::tr("(empty)")
                                                       : qt(profile.describe(key.columns, value.parts)).simplified());
        chart.sets.front().values.push_back(static_cast<double>(value.count) / static_cast<double>(profile.rows));
    }
    figure.chart = std::move(chart);
    return figure;
}

} // namespace shardlab::ui
