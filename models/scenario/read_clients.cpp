#include "models/core/format.h"
#include "models/scenario/confinement.h"
#include "models/scenario/read_trace.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

/// Nothing if a mistake leaves some of it unknown.
std::optional<std::vector<MixEntry>> readMix(const Fields& fields, Draft& draft)
{
    std::vector<MixEntry> mix;
    bool sound = fields.sound("mix");
    for (std::size_t index = 0; !fields.has("mix") && index < draft.scenario.queries.size(); ++index)
        mix.push_back({idAt<QueryId>(index), 1});
    for (const Item& entry : fields.entries("mix")) {
        const auto query = draft.queries.find(entry.key, entry, draft.mistakes);
        if (!fields.checkEntry("mix", entry) || !query)
            sound = false;
        else if (const double weight = quantityOf(entry, SettingType::Number); weight > 0)
            mix.push_back({idAt<QueryId>(*query), weight});
    }
    if (sound && mix.empty() && fields.has("mix"))
        draft.mistakes.add(fields.blame({"mix"}), "has no weight above 0", "Give at least one query some weight");

    double total = 0;
    for (const MixEntry& entry : mix)
        total += entry.share;
    for (MixEntry& entry : mix) {
        entry.share /= total;
        entry.only.resize(draft.scenario.queries[indexOf(entry.query)].steps.size());
        sound = sound && !draft.brokenQueries.contains(entry.query);
    }
    std::erase_if(mix, [](const MixEntry& entry) { return entry.share == 0; });
    return sound && !mix.empty() ? std::optional{mix} : std::nullopt;
}

void readOnly(const Item& entry, std::vector<MixEntry>& mix, Draft& draft)
{
    std::vector<TableId> tables;
    for (const MixEntry& use : mix) {
        for (const Statement& step : draft.scenario.queries[indexOf(use.query)].steps) {
            if (std::ranges::count(tables, step.table) == 0)
                tables.push_back(step.table);
        }
    }
    const auto byTable = readConfinement(entry, tables, draft);
    for (MixEntry& use : mix) {
        const auto& steps = draft.scenario.queries[indexOf(use.query)].steps;
        for (std::size_t step = 0; step < steps.size(); ++step) {
            if (const auto& confinement = byTable[indexOf(steps[step].table)])
                use.only[step].push_back(*confinement);
        }
    }
}

Cycle readCycle(const Fields& fields, Draft& draft)
{
    constexpr std::int64_t maxPeriods = 10'000;
    const RunSettings& run = draft.scenario.run;
    const Duration period = fields.duration("period");
    if (fields.sound("period") && run.duration != never && (run.duration - Duration{1}) / period >= maxPeriods) {
        draft.mistakes.add(fields.blame({"period"}),
                           fmt::format("the run would have more than {} periods", formatCount(maxPeriods)),
                           "Lengthen the period, or shorten run.duration");
    }
    const std::chrono::microseconds now{run.now};
    const Duration timeOfDay = now - std::chrono::floor<std::chrono::days>(now);
    const Duration peak = (fields.duration("peak") - fields.duration("utc_offset") - timeOfDay) % period;
    return {period, (peak + period) % period, fields.number("low")};
}

Clients readGroup(const Item& item, Draft& draft)
{
    Fields fields{Section::Clients, &item, draft.mistakes};
    fields.exclude("rate", "users", "a load is either open or closed");
    for (const std::string_view key : {"rate", "users", "mix", "only"})
        fields.exclude("trace", key, "a trace gives the times, the queries and the keys");
    if (!fields.has("rate") && !fields.has("users") && !fields.has("trace"))
        draft.mistakes.add(item, "has no load", "Add rate, in requests a second, or users, or a trace");

    Clients clients{.name = item.key,
                    .origin = draft.mistakes.originOf(fields.blame({"rate", "users", "trace"})),
                    .rate = fields.number("rate"),
                    .users = fields.count("users"),
                    .think = fields.has("users") ? fields.duration("think") : Duration{},
                    .retries = fields.count("retries"),
                    .backoff = fields.duration("backoff"),
                    .backoffFactor = fields.number("backoff_factor"),
                    .backoffJitter = fields.number("backoff_jitter"),
                    .instances = fields.count("instances")};
    if (fields.item("cycle") != nullptr)
        clients.cycle = readCycle(fields.nested(Section::Cycle, "cycle"), draft);
    if (const Item* region = fields.item("region"))
        clients.region = draft.region(region->text);
    draft.linksAreComplete = draft.linksAreComplete && fields.sound("region");
    clients.timeout = fields.given<Duration>("timeout");
    if (fields.has("trace")) {
        readTrace(fields.nested(Section::Trace, "trace"), clients, draft);
    } else if (auto mix = readMix(fields, draft)) {
        for (const Item& entry : fields.entries("only"))
            readOnly(entry, *mix, draft);
        clients.mix = std::move(*mix);
    }
    return clients;
}

} // namespace

void readClients(const Fields& top, Draft& draft)
{
    for (const Item& item : top.entries("clients"))
        draft.scenario.clients.push_back(readGroup(item, draft));
}

} // namespace shardlab
