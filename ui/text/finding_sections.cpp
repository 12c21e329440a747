#include "sim/study/heir.h"
#include "ui/text/cells.h"
#include "ui/text/sections.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace shardlab::text {
namespace {

/// The bullet says it too, for a terminal without colour.
std::pair<std::string_view, Tone> lookOf(Severity severity)
{
    constexpr std::array<std::pair<std::string_view, Tone>, 3> looks{
        {{"✗ ", Tone::Bad}, {"! ", Tone::Yellow}, {"· ", Tone::Strong}}};
    return looks.at(indexOf(severity));
}

std::string describeRemedy(const Remedy& remedy)
{
    std::vector<std::string> lines(remedy.settings.size());
    std::ranges::transform(remedy.settings, lines.begin(), formatSetting);
    return fmt::format("{}: {}", remedy.label, fmt::join(lines, ", "));
}

} // namespace

void putFindings(Page& page, Designs designs, bool details)
{
    if (std::ranges::all_of(designs, [](const DesignResult& design) { return design.findings.empty(); }))
        return;
    const bool cut = !details && std::ranges::any_of(designs, [](const DesignResult& design) {
        return std::ranges::any_of(design.findings, [](const Finding& each) { return each.remedies.size() > 1; });
    });
    page.heading("Findings", cut ? "worst first; --details has further remedies" : "worst first");
    const std::size_t width = nameWidth(designs);
    for (const DesignResult& design : designs) {
        Cell label = nameCell(design.name);
        for (const Finding& finding : design.findings) {
            const auto [bullet, tone] = lookOf(finding.severity);
            page.item(std::exchange(label, {}), width, {finding.title, tone}, bullet);
            page.item({}, width, {finding.evidence}, "  ");
            for (std::size_t index = 0; index < finding.remedies.size() && (details || index == 0); ++index)
                page.item({}, width, {describeRemedy(finding.remedies[index]), Tone::Cyan}, "  → ");
        }
    }
}

void putNotModelled(Page& page, std::span<const std::string> phrases)
{
    if (phrases.empty())
        return;
    page.blankLine();
    page.paragraph({fmt::format("Not modelled: {}.", fmt::join(phrases, ", ")), Tone::Faint});
}

} // namespace shardlab::text
