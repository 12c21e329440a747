#include "sim/search/explanation.h"
#include "ui/text/cells.h"
#include "ui/text/studies.h"

#include <fmt/format.h>

#include <map>

namespace shardlab::text {
namespace {

constexpr std::size_t mostStandings = 15;

Cell p99Cell(const Candidate& candidate)
{
    const auto p99 = candidate.p99();
    return p99 ? Cell{{formatMilliseconds(*p99)}} : noFigure(candidate.shortfall == Shortfall::Overload);
}

} // namespace

std::string describeEffort(const SearchResult& search)
{
    std::map<Shortfall, std::size_t> counts;
    for (const Candidate& candidate : search.candidates)
        ++counts[candidate.shortfall];
    std::vector<std::string> causes;
    for (const auto& [shortfall, count] : counts) {
        if (shortfall > Shortfall::Invalid)
            causes.push_back(fmt::format("{} on {}", formatCount(static_cast<double>(count)), nameOf(shortfall)));
    }
    return fmt::format("{} estimated, {} of them simulated.{}", counted(search.judgedCount(), "candidate"),
                       formatCount(static_cast<double>(search.simulatedCount())),
                       causes.empty() ? "" : fmt::format(" Falling short: {}.", fmt::join(causes, ", ")));
}

Grid candidateGrid(const SearchResult& search, const std::vector<std::size_t>& candidates)
{
    Grid grid{{nameColumn("design"),
               nameColumn("size"),
               {{"cost a", "month"}},
               {{"p99"}},
               {{"busiest", "node"}},
               {{"moves to", "add a node"}}}};
    for (const std::size_t index : candidates) {
        const Candidate& candidate = search.candidates[index];
        grid.rows.push_back(
            {{{search.familyLabels[candidate.family], &candidate == search.winner() ? Tone::Strong : Tone::Plain}},
             {{candidate.size()}},
             {{formatMoney(candidate.forecast.cost)}},
             p99Cell(candidate),
             {{formatShare(candidate.utilization())}},
             candidate.movedToGrow ? Cell{{formatBytes(*candidate.movedToGrow)}} : noFigure()});
    }
    return grid;
}

Grid standingGrid(const SearchResult& search)
{
    Grid grid{{nameColumn("design"), nameColumn("its best size"), nameColumn("basis"), nameColumn("why")}};
    for (const FamilyStanding& standing : search.standings) {
        const Candidate& closest = search.candidates[standing.closest];
        grid.rows.push_back({{{standing.label}},
                             {{closest.size()}},
                             {{closest.run ? "simulated" : "estimated", Tone::Faint}},
                             {{standing.why}}});
    }
    return grid;
}

std::string toText(const SearchResult& search, PageStyle style)
{
    Page page(style);
    page.paragraph({search.title, Tone::Strong});
    page.paragraph({describeEffort(search), Tone::Faint});
    page.blankLine();
    page.paragraph({search.verdict, Tone::Strong});
    for (const std::string& note : search.notes)
        page.paragraph({note});
    if (!search.best.empty()) {
        page.heading(search.winner() != nullptr ? "Best designs" : "Best designs so far", "simulated");
        page.grid(candidateGrid(search, search.best));
    }
    if (search.front.size() > 1) {
        page.heading("What more money buys",
                     "simulated; each is clearly faster, or moves less, than every cheaper one");
        page.grid(candidateGrid(search, search.front));
    } else if (!search.front.empty()) {
        page.heading("What more money buys");
        page.paragraph({"Nothing at up to twice the cost is clearly faster, or moves clearly less to grow."}, 2);
    }
    const std::span others = std::span{search.standings}.subspan(search.best.empty() ? 0 : 1);
    if (!others.empty())
        page.heading("Why the others lost", "each at its best size");
    for (const FamilyStanding& standing : others.first(std::min(others.size(), mostStandings))) {
        const Candidate& closest = search.candidates[standing.closest];
        page.paragraph(
            {fmt::format("{}, {} ({})", standing.label, closest.size(), closest.run ? "simulated" : "estimated")}, 2);
        page.paragraph({standing.why, Tone::Faint}, 4);
    }
    noteCut(page, mostStandings, others.size(), "--json");
    return page.text();
}

} // namespace shardlab::text
