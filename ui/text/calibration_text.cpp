#include "models/scenario/metric.h"
#include "sim/search/calibration.h"
#include "ui/text/cells.h"
#include "ui/text/studies.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace shardlab::text {

Grid timesGrid(const Calibration& calibration)
{
    Grid grid{{nameColumn("query"), {{"scenario"}}, {{"fitted"}}, nameColumn("95% interval")}};
    for (const FittedQuery& query : calibration.queries) {
        const bool settled = query.doubt.empty();
        grid.rows.push_back(
            {nameCell(query.name),
             {{formatMilliseconds(query.stated)}},
             settled ? Cell{{formatMilliseconds(query.fitted.value), Tone::Strong}} : noFigure(),
             settled ? Cell{{formatMilliseconds(query.fitted.low) + " to " + formatMilliseconds(query.fitted.high)}}
                     : Cell{{"not settled: " + query.doubt, Tone::Bad}}});
    }
    return grid;
}

Grid residualGrid(const Calibration& calibration)
{
    Grid grid{{nameColumn("column"),
               {{"rows"}},
               {{"typical", "error"}},
               {{"worst", "line"}},
               {{"measured", "there"}},
               {{"fitted", "there"}}}};
    for (const FitSeries& series : calibration.series) {
        const FitPoint worst = std::ranges::max(
            series.points, {}, [](const FitPoint& point) { return std::abs(point.measured - point.fitted); });
        grid.rows.push_back({nameCell(series.name),
                             {{formatCount(static_cast<double>(series.points.size()))}},
                             {{formatShare(series.error)}},
                             {{std::to_string(worst.line)}},
                             {{formatMetric(series.metric, worst.measured)}},
                             {{formatMetric(series.metric, worst.fitted)}}});
    }
    return grid;
}

std::string toText(const Calibration& calibration, PageStyle style)
{
    Page page(style);
    page.paragraph(
        {fmt::format("Fitted to {}, as measured on design {}", calibration.source, calibration.design), Tone::Strong});
    page.heading("Service times", "of a query's statements, scans and joins together");
    page.grid(timesGrid(calibration));
    page.paragraph({fmt::format("Background load, which no measured query explains: {} of each node.",
                                formatShare(calibration.background))},
                   2);
    page.heading("Residuals", "root mean square, as a share of the mean");
    page.grid(residualGrid(calibration));
    if (!calibration.notes.empty())
        page.heading("Notes");
    for (const std::string& note : calibration.notes)
        page.paragraph({note}, 2);
    return page.text();
}

} // namespace shardlab::text
