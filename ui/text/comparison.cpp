#include "ui/text/comparison.h"

#include "models/core/check.h"
#include "models/core/format.h"
#include "ui/text/cautions.h"
#include "ui/text/cells.h"
#include "ui/text/sections.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab::text {
namespace {

std::string describeRun(const RunSettings& run)
{
    std::string text = formatDuration(run.duration) + " simulated";
    if (run.warmup > Duration::zero())
        text += ", " + formatDuration(run.warmup) + " of it warm-up";
    if (run.replications > 1)
        text += ", " + counted(run.replications, "replication");
    return fmt::format("{}, seed {}", text, run.seed);
}

void putDesigns(Page& page, Designs designs)
{
    page.heading(designs.size() == 1 ? "Design" : "Designs");
    const std::size_t width = nameWidth(designs);
    for (const DesignResult& design : designs)
        page.item(nameCell(design.name), width, {design.summary});
}

void putEvents(Page& page, Designs designs)
{
    constexpr std::size_t mostEvents = 8;
    const std::vector<SharedEvent> events = eventsOf(designs);
    if (events.empty())
        return;
    page.heading("Events");
    for (const auto& [event, names] : std::span(events).first(std::min(events.size(), mostEvents))) {
        const std::string who = names.size() < designs.size() ? fmt::format(" (in {})", fmt::join(names, ", ")) : "";
        page.paragraph({fmt::format("{}, {}{}", event.label, formatSpan(event.at, event.until), who)}, 2);
    }
    noteCut(page, mostEvents, events.size(), "--json");
}

void putCautions(Page& page, Designs designs)
{
    const std::vector<std::string> cautions = cautionsOf(designs);
    if (!cautions.empty())
        page.heading("Cautions");
    for (const std::string& caution : cautions)
        page.paragraph({caution}, 2);
}

} // namespace

std::string toComparison(const Results& results, const ComparisonOptions& options)
{
    SIM_CHECK(!results.designs.empty() && options.style.width >= leastWidth);
    Page page(options.style);
    page.paragraph({results.title, Tone::Strong});
    page.paragraph({describeRun(results.run), Tone::Faint});
    page.blankLine();
    page.paragraph({results.verdict.text, Tone::Strong});

    putDesigns(page, results.designs);
    putEvents(page, results.designs);
    putScorecard(page, results);
    putMissedGoals(page, results.designs);
    putCautions(page, results.designs);
    putChanges(page, results.designs, options.details);
    putGroups(page, results.designs);
    putLatencyParts(page, results.designs);
    putNodeLoad(page, results.designs);
    putRegions(page, results.designs);
    putHotKeys(page, results.designs);
    putUpkeep(page, results.designs, options.details);
    putFindings(page, results.designs, options.details);
    if (options.details) {
        for (const DesignResult& design : results.designs)
            putDetails(page, design);
    }
    putNotModelled(page, results.notModelled);
    return page.text();
}

} // namespace shardlab::text
