#include "models/workload/trace_fit.h"

#include "models/core/format.h"
#include "models/core/zipf.h"
#include "models/scenario/edit.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/read.h"
#include "models/scenario/trace.h"
#include "models/workload/ordinals.h"
#include "models/workload/workload.h"

#include <fmt/format.h>

#include <cmath>

namespace shardlab {
namespace {

/// A hot key is named if it is among the first few, and its share is notable and measured to about 20%.
constexpr std::size_t mostHotKeys = 10;
constexpr double leastHotShare = 0.005;
constexpr double leastHotCount = 25;

/// Where a rising function of that range reaches zero, or the nearer end.
template <class Function>
double solve(double low, double high, Function function)
{
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (function(middle) < 0 ? low : high) = middle;
    }
    return high;
}

/// How many of the ranks that many requests are expected to touch.
double expectedKeys(Run ranks, double skew, double requests)
{
    const double total = zipfSum(ranks.low, ranks.high, skew);
    double keys = 0;
    for (std::int64_t first = ranks.low; first <= ranks.high;) {
        const Run part{first, std::min(first + first / 16, ranks.high)};
        keys -= part.size() * std::expm1(-requests * zipfSum(part.low, part.high, skew) / total / part.size());
        first = part.high + 1;
    }
    return keys;
}

std::string fittedPick(const Dataset& data, const Stream& stream, const Trace& trace, std::uint32_t entry)
{
    const Field& column = data.column(stream.steps.front().statement->table, trace.columns[entry].path);
    const double requests = stream.share * static_cast<double>(trace.requests.size());
    std::vector<WeightedValue> counts = requestsByOrdinal(trace, entry, stream.traced);
    std::ranges::stable_sort(counts, std::greater{}, &WeightedValue::share);
    std::vector<std::string> hot;
    std::vector<double> rest;
    for (const auto& [ordinal, count] : counts) {
        if (hot.size() < mostHotKeys && count >= std::max(leastHotCount, leastHotShare * requests) &&
            column.derivation != Derivation::Uuid) {
            // Rounded down, so that the shares cannot pass 100%.
            hot.push_back(fmt::format(
                R"({} = "{}%")", tomlString(data.describe(column.deriveFrom(column.basis(), ordinal), column.type)),
                std::floor(count / requests * 1e4 + 1e-6) / 100));
        } else {
            rest.push_back(count);
        }
    }
    const Popularity law = fitPopularity(rest, std::ssize(hot), column.basis().values.high);
    return fmt::format("{{ by = {}, skew = {:.3f}, among = {}{} }}", tomlString(trace.columns[entry].text), law.skew,
                       law.among, hot.empty() ? "" : fmt::format(", heavy = {{ {} }}", fmt::join(hot, ", ")));
}

/// A pick belongs to a query, and would change what others send too.
void checkUnshared(const Workload& workload, const Stream& stream)
{
    const Scenario& scenario = workload.scenario();
    for (const Stream& other : workload.streams()) {
        if (other.query == stream.query && other.clients != stream.clients) {
            throw InputError(scenario.clients[indexOf(stream.clients)].origin,
                             fmt::format("cannot be fitted, since {} sends query {} too",
                                         quote(scenario.clients[indexOf(other.clients)].name),
                                         quote(scenario.queries[indexOf(stream.query)].name)),
                             "Give the trace a copy of that query, under another name");
        }
    }
}

double busiestSecond(const Clients& clients)
{
    const double speed = clients.rate / clients.trace->rate();
    std::map<double, double> seconds;
    double most = 0;
    for (const Trace::Request& request : clients.trace->requests)
        most = std::max(most, ++seconds[std::floor(request.at / speed)]);
    return most;
}

std::string withFittedGroup(std::string text, const Workload& workload, ClientId id)
{
    const Scenario& scenario = workload.scenario();
    const Clients& clients = scenario.clients[indexOf(id)];
    const Trace& trace = *clients.trace;
    const auto set = [&](const KeyPath& path, const std::string& value, const std::string& comment) {
        text = withComment(withValue(withoutKey(text, path), path, value), path, "measured: " + comment);
    };
    std::vector<std::string> mix;
    for (const Stream& stream : workload.streams()) {
        if (stream.clients != id)
            continue;
        checkUnshared(workload, stream);
        const std::string& name = scenario.queries[indexOf(stream.query)].name;
        const bool hasSteps = valueAt(text, {"query", name, "steps"}).has_value();
        set(hasSteps ? KeyPath{"query", name, "steps", "0", "pick"} : KeyPath{"query", name, "pick"},
            fittedPick(workload.data(), stream, trace, static_cast<std::uint32_t>(mix.size())),
            "fitted to " + trace.fileName);
        mix.push_back(fmt::format("{} = {:.4g}", childPath("", name), 100 * stream.share));
    }
    set({"clients", clients.name, "rate"}, fmt::format("{:.6g}", clients.rate),
        fmt::format("{} of {}; the busiest second has {}", counted(trace.requests.size(), "request"), trace.fileName,
                    formatCount(busiestSecond(clients))));
    set({"clients", clients.name, "mix"}, fmt::format("{{ {} }}", fmt::join(mix, ", ")), "in " + trace.fileName);
    return withoutKey(text, {"clients", clients.name, "trace"});
}

} // namespace

Popularity fitPopularity(std::span<const double> counts, std::int64_t skipped, std::int64_t most)
{
    double requests = 0;
    double pairs = 0;
    for (const double count : counts) {
        requests += count;
        pairs += count * (count - 1);
    }
    if (pairs == 0) // No key comes twice, so nothing says that any is more popular than another.
        return {0, most};
    const auto ranksOf = [&](double logCount) {
        return Run{skipped + 1, std::max<std::int64_t>(std::llround(std::exp(logCount)), skipped + 1)};
    };
    const auto skewOver = [&](Run ranks) {
        return solve(0, maxSkew, [&](double skew) {
            return zipfSum(ranks.low, ranks.high, 2 * skew) / std::pow(zipfSum(ranks.low, ranks.high, skew), 2) -
                   pairs / (requests * (requests - 1));
        });
    };
    const auto keys = static_cast<double>(counts.size());
    const Run ranks =
        ranksOf(solve(std::log(keys + static_cast<double>(skipped)), std::log(most), [&](double logCount) {
            return expectedKeys(ranksOf(logCount), skewOver(ranksOf(logCount)), requests) - (keys - 0.5);
        }));
    return {skewOver(ranks), std::min(ranks.high, most)};
}

std::string withFittedTraces(std::string text, const std::filesystem::path& file)
{
    const Scenario scenario = readScenario(text, file);
    if (std::ranges::none_of(scenario.clients, [](const Clients& clients) { return clients.trace != nullptr; }))
        throw InputError({file.string()}, "has no trace to fit",
                         R"(Give a client group one: trace = { file = "requests.csv" })");
    const Workload workload{scenario};
    for (std::size_t index = 0; index < scenario.clients.size(); ++index) {
        if (scenario.clients[index].trace)
            text = withFittedGroup(std::move(text), workload, idAt<ClientId>(index));
    }
    return text;
}

} // namespace shardlab
