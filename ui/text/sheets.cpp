#include "ui/text/sheets.h"

#include "models/core/format.h"
#include "ui/text/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace shardlab::text {
namespace {

/// `cellOf` gives no text where a design has no such figure, and a faint one where it is not worth a row by itself.
void addRow(Sheet& sheet, Designs designs, std::string label, const std::function<Span(const DesignResult&)>& cellOf)
{
    Sheet::Row row{std::move(label)};
    for (const DesignResult& design : designs) {
        const Span cell = cellOf(design);
        row.cells.push_back(cell.text.empty() ? noFigure().front() : cell);
    }
    if (std::ranges::any_of(row.cells, [](const Span& cell) { return cell.tone != Tone::Faint; }))
        sheet.rows.push_back(std::move(row));
}

Span amount(double value, std::string text)
{
    return {std::move(text), value > 0 ? Tone::Plain : Tone::Faint};
}

Span count(std::size_t number)
{
    return amount(static_cast<double>(number), formatCount(static_cast<double>(number)));
}

Span share(const std::optional<double>& value)
{
    return value ? amount(*value, formatShare(*value)) : Span{};
}

/// A share of some limit.
Span used(const std::optional<double>& value)
{
    return value > 1.0 ? Span{formatShare(*value), Tone::Bad} : share(value);
}

Span lasting(const std::optional<Duration>& time)
{
    if (time >= never)
        return {"for ever", Tone::Bad};
    if (!time)
        return {};
    // Seconds would be false precision in a long job.
    const bool lengthy = *time > std::chrono::minutes(10);
    return amount(toSeconds(*time), formatDuration(lengthy ? std::chrono::round<std::chrono::minutes>(*time) : *time));
}

Span estimated(Span cell, bool isEstimate)
{
    if (isEstimate && !cell.text.empty() && cell.tone != Tone::Faint)
        cell.text.insert(0, "~");
    return cell;
}

/// The estimate has no latency for a cluster that cannot keep up.
Span p99Of(const std::optional<PeriodResult>& period)
{
    if (!period)
        return {};
    if (!period->p99)
        return noFigure(period->estimated).front();
    return estimated({formatMilliseconds(*period->p99)}, period->estimated);
}

Span errorsOf(const std::optional<PeriodResult>& period)
{
    return period ? estimated(share(period->errors), period->estimated) : Span{};
}

void explainEstimates(Sheet& sheet)
{
    const auto marked = [](const Sheet::Row& row) {
        return std::ranges::any_of(row.cells, [](const Span& cell) { return cell.text.starts_with('~'); });
    };
    if (std::ranges::any_of(sheet.rows, marked))
        sheet.note += sheet.note.empty() ? "~ is estimated, not simulated" : "; ~ is estimated, not simulated";
}

Span durationOf(const RebalanceResult& result)
{
    if (result.end >= never)
        return {"never ends", Tone::Bad};
    return estimated(lasting(result.end - result.start), !result.finished);
}

/// Of the node that has the most.
std::optional<double> highest(const DesignResult& design, std::optional<double> NodeResult::* measure)
{
    std::optional<double> most;
    for (const NodeResult& node : design.nodes)
        most = std::max(most, node.*measure);
    return most;
}

Sheet outageSheet(Designs designs, Duration at, Duration until, const std::string& label)
{
    Sheet sheet{"Outage: " + label, formatSpan(at, until)};
    const auto outageOf = [&](const DesignResult& design) {
        const auto found = std::ranges::find_if(design.outages, [&](const OutageResult& outage) {
            return outage.label == label && outage.at == at && outage.until == until;
        });
        return found == design.outages.end() ? nullptr : &*found;
    };
    const auto add = [&](const char* name, Span (*cellOf)(const OutageResult&)) {
        addRow(sheet, designs, name, [&](const DesignResult& design) {
            const OutageResult* outage = outageOf(design);
            return outage ? cellOf(*outage) : Span{};
        });
    };
    // That it hits nothing is worth saying too.
    add("data hit", [](const OutageResult& outage) { return Span{formatShare(outage.keysHit)}; });
    add("data with no stand-in", [](const OutageResult& outage) { return share(outage.keysLost); });
    add("tenants hit", [](const OutageResult& outage) { return share(outage.tenantsHit); });
    add("requests hit", [](const OutageResult& outage) { return share(outage.requestsHit); });
    add("errors meanwhile", [](const OutageResult& outage) { return errorsOf(outage.during); });
    add("p99 meanwhile", [](const OutageResult& outage) { return p99Of(outage.during); });
    for (std::size_t index = 0; index < designs.size(); ++index) {
        if (const OutageResult* outage = outageOf(designs[index]); outage && !outage->namedTenantsHit.empty())
            sheet.remarks.push_back({index, fmt::format("Hits {}.", fmt::join(outage->namedTenantsHit, ", "))});
    }
    explainEstimates(sheet);
    return sheet;
}

/// As a sentence. With 200 queries, all of them would fill a page.
std::string firstOf(std::span<const std::string> entries)
{
    constexpr std::size_t most = 8;
    if (entries.size() <= most)
        return fmt::format("{}.", fmt::join(entries, "; "));
    return fmt::format("{}; and {} more, which the JSON lists.", fmt::join(entries.first(most - 1), "; "),
                       entries.size() - most + 1);
}

} // namespace

std::vector<SharedEvent> eventsOf(Designs designs)
{
    std::map<std::tuple<Duration, Duration, std::string>, SharedEvent> distinct;
    for (const DesignResult& design : designs) {
        for (const EventResult& event : design.events) {
            SharedEvent& shared =
                distinct.try_emplace({event.at, event.until, event.label}, SharedEvent{event}).first->second;
            if (shared.designs.empty() || shared.designs.back() != design.name)
                shared.designs.push_back(design.name);
        }
    }
    std::vector<SharedEvent> events;
    events.reserve(distinct.size());
    for (auto& [key, shared] : distinct)
        events.push_back(std::move(shared));
    return events;
}

Sheet rebalanceSheet(Designs designs)
{
    using Moved = const RebalanceResult&;
    Sheet sheet{"Rebalancing"};
    const auto add = [&](const std::string& name, const std::function<Span(Moved)>& cellOf) {
        addRow(sheet, designs, name, [&](const DesignResult& design) {
            Moved moved = design.rebalance;
            return moved.moveCount + moved.splits + moved.merges > 0 ? cellOf(moved) : Span{};
        });
    };
    add("data moved", [](Moved moved) { return amount(moved.bytesMoved.count, formatBytes(moved.bytesMoved)); });
    add("share of all data", [](Moved moved) { return share(moved.shareMoved); });
    add("least possible", [](Moved moved) { return share(moved.leastShare); });
    add("moves", [](Moved moved) { return count(moved.moveCount); });
    add("splits", [](Moved moved) { return count(moved.splits); });
    add("merges", [](Moved moved) { return count(moved.merges); });
    add("takes", durationOf);
    add("a key waits up to", [](Moved moved) { return lasting(moved.unavailable); });
    add("extra disk", [](Moved moved) { return amount(moved.peakExtraDisk.count, formatBytes(moved.peakExtraDisk)); });
    add("transfer cost", [](Moved moved) { return amount(moved.transferCost, formatMoney(moved.transferCost)); });
    for (const auto& [figure, cellOf] : {std::pair{"p99", &p99Of}, {"errors", &errorsOf}}) {
        for (const auto& [when, period] : {std::pair{"before", &RebalanceResult::before},
                                           {"during", &RebalanceResult::during},
                                           {"after", &RebalanceResult::after}})
            add(fmt::format("{} {}", figure, when), [of = cellOf, in = period](Moved moved) { return of(moved.*in); });
    }
    for (std::size_t index = 0; index < designs.size(); ++index) {
        for (const std::string& remark : designs[index].rebalance.remarks)
            sheet.remarks.push_back({index, remark});
    }
    explainEstimates(sheet);
    return sheet;
}

std::vector<Sheet> outageSheets(Designs designs)
{
    std::set<std::tuple<Duration, Duration, std::string>> outages;
    for (const DesignResult& design : designs) {
        for (const OutageResult& outage : design.outages)
            outages.emplace(outage.at, outage.until, outage.label);
    }
    std::vector<Sheet> sheets;
    sheets.reserve(outages.size());
    for (const auto& [at, until, label] : outages)
        sheets.push_back(outageSheet(designs, at, until, label));
    return sheets;
}

Sheet consistencySheet(Designs designs)
{
    Sheet sheet{"Consistency"};
    addRow(sheet, designs, "commits across shards",
           [](const DesignResult& design) { return share(design.overall.crossShardCommits); });
    if (!sheet.empty())
        sheet.note = "commits as a share of all requests";
    std::set<std::string> seen;
    for (const DesignResult& owner : designs) {
        for (const StalenessResult& subject : owner.staleness) {
            if (!seen.insert(subject.what).second)
                continue;
            addRow(sheet, designs, "lag of " + subject.what, [&](const DesignResult& design) {
                const auto stale = std::ranges::find(design.staleness, subject.what, &StalenessResult::what);
                return stale == design.staleness.end() ? Span{} : Span{formatMilliseconds(stale->p99)};
            });
        }
    }
    if (!seen.empty())
        sheet.note += sheet.note.empty() ? "lag at p99" : "; lag at p99";
    return sheet;
}

Sheet limitsSheet(Designs designs)
{
    Sheet sheet{"Limits", "on the node that is nearest to each"};
    addRow(sheet, designs, "bandwidth used",
           [](const DesignResult& design) { return used(highest(design, &NodeResult::bandwidthUsed)); });
    addRow(sheet, designs, "memory needed",
           [](const DesignResult& design) { return used(highest(design, &NodeResult::memoryNeeded)); });
    addRow(sheet, designs, "connections used",
           [](const DesignResult& design) { return used(design.operations.connectionsUsed); });
    return sheet;
}

Sheet operatingSheet(Designs designs)
{
    Sheet sheet{"Operating"};
    for (const auto& [label, time] : {std::pair{"backup", &OperationsResult::backup},
                                      {"restore", &OperationsResult::restore},
                                      {"a restored shard lags", &OperationsResult::restoreLag},
                                      {"schema change", &OperationsResult::schemaChange}})
        addRow(sheet, designs, label,
               [of = time](const DesignResult& design) { return lasting(design.operations.*of); });
    const std::array lists{std::tuple{"foreign keys cut", "Cuts ", &OperationsResult::crossShardKeys},
                           std::tuple{"columns to backfill", "Backfill ", &OperationsResult::backfills},
                           std::tuple{"queries to rewrite", "Rewrite ", &OperationsResult::rewrites}};
    for (const auto& [label, verb, list] : lists) {
        addRow(sheet, designs, label,
               [of = list](const DesignResult& design) { return count((design.operations.*of).size()); });
    }
    for (std::size_t index = 0; index < designs.size(); ++index) {
        for (const auto& [label, verb, list] : lists) {
            if (const std::vector<std::string>& entries = designs[index].operations.*list; !entries.empty())
                sheet.remarks.push_back({index, verb + firstOf(entries)});
        }
    }
    return sheet;
}

Sheet growthSheet(Designs designs)
{
    const std::optional<HorizonResult>& first = designs.front().horizon;
    if (!first)
        return {};
    Sheet sheet{"Growth", fmt::format("estimated after {:.3g} month{}", first->months, first->months == 1 ? "" : "s")};
    const auto add = [&](const char* name, Span (*cellOf)(const HorizonResult&)) {
        addRow(sheet, designs, name,
               [&](const DesignResult& design) { return design.horizon ? cellOf(*design.horizon) : Span{}; });
    };
    add("busiest node", [](const HorizonResult& horizon) { return used(horizon.utilization); });
    add("fullest node", [](const HorizonResult& horizon) { return used(horizon.storage); });
    add("p99", [](const HorizonResult& horizon) {
        return horizon.p99 ? Span{formatMilliseconds(*horizon.p99)} : noFigure(true).front();
    });
    return sheet;
}

} // namespace shardlab::text
