#include "models/scenario/read_trace.h"

#include "models/core/format.h"
#include "models/scenario/expressions.h"
#include "models/scenario/shared_sample.h"
#include "models/scenario/trace.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace shardlab {
namespace {

/// A century, which nanoseconds can still count.
constexpr double longestSpan = 3.2e18;
/// A clock that seems to tick more slowly than once a minute is only seeing few requests.
constexpr std::int64_t longestTick = 60'000'000'000;

/// As seconds since 1970 it would be past the year 5000, or it is a spreadsheet's date from 1970 to 2100.
bool mayNotBeSeconds(std::int64_t first, ValueType type)
{
    const double number = type == ValueType::Decimal ? decodeDecimal(first) : static_cast<double>(first);
    return (type != ValueType::Time && number > 1e11) ||
           (type == ValueType::Decimal && number > 25'569 && number < 73'050);
}

class TraceReader {
public:
    TraceReader(const Fields& fields, Draft& draft) : m_fields(fields), m_draft(draft) {}

    void read(Clients& clients)
    {
        const std::size_t mistakesBefore = m_draft.mistakes.count();
        const auto sound = [&] { return m_draft.mistakes.count() == mistakesBefore; };
        if (!load())
            return;
        const SampleColumn* times = columnFor("time");
        m_trace.keys = columnFor("key");
        const bool hasOperations = m_fields.has("operation") || m_fields.has("queries") || !m_fields.has("query");
        const SampleColumn* operations = hasOperations ? columnFor("operation") : nullptr;
        if (!sound())
            return;
        const std::vector<std::int64_t> offsets = offsetsOf(*times);
        const std::vector<QueryId> queries = queriesOf(operations);
        if (!sound() || offsets.empty() || queries.empty())
            return;
        cut(requestsOf(*times, offsets, operations));
        if (!sound())
            return;
        std::vector<MixEntry> mix = mixOf(queries);
        findColumns(mix);
        clients.rate = m_trace.rate() * m_fields.number("speed");
        if (const double most = findSetting(Section::Clients, "rate")->maximum(); clients.rate > most) {
            refuse({"speed", "unit"},
                   fmt::format("the trace would send {} requests a second", formatCount(clients.rate)),
                   fmt::format("Keep it to {} at most", formatCount(most)));
        }
        if (sound() && m_trace.columns.size() == mix.size()) {
            clients.mix = std::move(mix);
            clients.trace = std::make_shared<const Trace>(std::move(m_trace));
        }
    }

private:
    void refuse(std::initializer_list<std::string_view> keys, std::string problem, std::string remedy)
    {
        m_draft.mistakes.add(m_fields.blame(keys), std::move(problem), std::move(remedy));
    }

    bool load()
    {
        const auto isSound = [this](const Setting* setting) { return m_fields.sound(setting->key); };
        if (m_fields.item("file") == nullptr || !std::ranges::all_of(settingsOf(Section::Trace), isSound))
            return false;
        const std::filesystem::path file = m_draft.folder / m_fields.text("file");
        std::error_code error;
        if (const std::uintmax_t size = file_size(file, error); !error && size > maxSampleBytes) {
            refuse({"file"},
                   fmt::format("the file has {}, past the limit of {} for a trace",
                               formatBytes({static_cast<double>(size)}), formatBytes({maxSampleBytes})),
                   "Keep a shorter stretch, and only its time, key and operation");
            return false;
        }
        m_trace = {.origin = m_draft.mistakes.originOf(m_fields.blame({"keys", "column", "key"})),
                   .fileName = file.filename().string(),
                   .file = sharedSample(*m_fields.item("file"), m_fields, m_draft),
                   .numbered = m_fields.text("keys") == "numbered"};
        return m_trace.file != nullptr;
    }

    const SampleColumn* columnFor(std::string_view key)
    {
        const std::vector<SampleColumn>& columns = m_trace.file->columns;
        const std::string_view name = m_fields.text(key);
        auto found = std::ranges::find(columns, name, &SampleColumn::name);
        if (found == columns.end())
            found = std::ranges::find_if(columns,
                                         [name](const SampleColumn& each) { return boost::iequals(each.name, name); });
        if (found == columns.end()) {
            const std::vector<std::string> names = namesOf(columns, &SampleColumn::name);
            refuse({key}, fmt::format("{} has no column {}", m_trace.fileName, quote(name)),
                   fmt::format("Set {} to one of {}{}", key, showSome(names),
                               key == "operation" ? ", or give all requests one query" : ""));
            return nullptr;
        }
        if (found->problem)
            m_draft.mistakes.add(*found->problem);
        return &*found;
    }

    /// For each of the column's values, the nanoseconds since the first. Empty after a mistake.
    std::vector<std::int64_t> offsetsOf(const SampleColumn& times)
    {
        if (times.type == ValueType::Text || times.values.front() == Value{emptyNumber}) {
            const auto odd = std::ranges::find_if(times.values, [](const Value& value) {
                const std::string text = formatValue(value, ValueType::Integer);
                return text.empty() || (!parseValue(text, ValueType::Decimal) && !parseValue(text, ValueType::Time));
            });
            const auto index = static_cast<std::uint32_t>(odd == times.values.end() ? 0 : odd - times.values.begin());
            refuse({"time"},
                   fmt::format("request {} of {} has the time {}",
                               std::ranges::find(times.cells, index) - times.cells.begin() + 1, m_trace.fileName,
                               quote(formatValue(times.values[index], times.type))),
                   "Give every request a number, or every one a date and time");
            return {};
        }
        const std::int64_t first = std::get<std::int64_t>(times.values.front());
        if (!m_fields.has("unit") && mayNotBeSeconds(first, times.type)) {
            refuse({"time"},
                   fmt::format("the times of {}, such as {}, may not be seconds", m_trace.fileName,
                               formatValue(first, times.type)),
                   R"(Give their unit: "1ns", "1us", "1ms", "1s", or "1d" for a spreadsheet's dates)");
            return {};
        }
        const double unit = times.type == ValueType::Time ? 1000 : m_fields.number("unit");
        std::vector<std::int64_t> offsets;
        for (const Value& value : times.values) {
            const std::int64_t number = std::get<std::int64_t>(value);
            const bool decimal = times.type == ValueType::Decimal;
            const double units =
                decimal ? decodeDecimal(number) - decodeDecimal(first)
                        : static_cast<double>(static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(first));
            if (units * unit > longestSpan) {
                refuse({"unit", "time"}, m_trace.fileName + " would span over a century",
                       R"(Give the unit of its times, such as unit = "1us")");
                return {};
            }
            offsets.push_back(std::llround(units * unit));
        }
        return offsets;
    }

    /// For each value of the operations; with none, for all requests. Empty if a mistake leaves them unknown.
    std::vector<QueryId> queriesOf(const SampleColumn* operations)
    {
        const auto find = [this](const Item& name) {
            return checkValue(name, {}, SettingType::Text, m_draft.mistakes)
                       ? m_draft.queries.find(name.text, name, m_draft.mistakes)
                       : std::nullopt;
        };
        std::map<std::string, std::optional<std::size_t>> named;
        for (std::size_t index = 0; index < m_draft.queries.all().size(); ++index)
            named[m_draft.queries.all()[index]] = index;
        for (const Item& entry : m_fields.entries("queries"))
            named[entry.key] = find(entry);
        const Item* other = m_fields.item("query");
        const std::optional<std::size_t> usual = other != nullptr ? find(*other) : std::nullopt;

        std::vector<QueryId> queries;
        std::vector<std::string> unknown;
        for (std::size_t index = 0; index < (operations != nullptr ? operations->values.size() : 1); ++index) {
            const std::string name =
                operations != nullptr ? formatValue(operations->values[index], operations->type) : "";
            const auto found = named.find(name);
            const std::optional<std::size_t> query = found != named.end() ? found->second : usual;
            if (found == named.end() && other == nullptr)
                unknown.push_back(name);
            else if (!query || m_draft.brokenQueries.contains(idAt<QueryId>(*query)))
                return {};
            queries.push_back(idAt<QueryId>(query.value_or(0)));
        }
        if (!unknown.empty()) {
            refuse(
                {"queries", "operation"},
                fmt::format("no query is given for {} in {}", showSome(unknown), m_trace.fileName),
                fmt::format(R"(Add queries = {{ {} = "NAME" }}, or a query for all the rest)", quote(unknown.front())));
        }
        return queries;
    }

    /// All the file's, with the index of their operation as their entry. Sets the trace's length to the file's.
    std::vector<Trace::Request> requestsOf(const SampleColumn& times, std::span<const std::int64_t> offsets,
                                           const SampleColumn* operations)
    {
        const std::int64_t common =
            std::accumulate(offsets.begin(), offsets.end(), std::int64_t{0}, std::gcd<std::int64_t, std::int64_t>);
        const double tick = common == 0 ? 1 : toSeconds(Duration{std::gcd(common, longestTick)});
        m_trace.length = toSeconds(Duration{offsets.back()}) + tick;

        // A counting sort by time, which keeps the file's order within a tick.
        std::vector<std::uint32_t> starts(offsets.size() + 1);
        for (const std::uint32_t time : times.cells)
            ++starts[time + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::uint32_t> next = starts;
        std::vector<Trace::Request> requests(times.cells.size());
        const double spread = m_fields.flag("spread") ? tick : 0;
        for (std::size_t row = 0; row < requests.size(); ++row) {
            const std::uint32_t time = times.cells[row];
            const double turn = static_cast<double>(next[time] - starts[time]) / (starts[time + 1] - starts[time]);
            requests[next[time]++] = {toSeconds(Duration{offsets[time]}) + turn * spread, m_trace.keys->cells[row],
                                      operations != nullptr ? operations->cells[row] : 0};
        }
        return requests;
    }

    /// Keeps the stretch that the run plays.
    void cut(const std::vector<Trace::Request>& all)
    {
        const double skip = toSeconds(m_fields.duration("skip"));
        const double whole = m_trace.length;
        const double played = toSeconds(m_draft.scenario.run.duration) * m_fields.number("speed");
        m_trace.length = m_fields.flag("repeat") ? std::min(played, whole - skip) : played;
        for (const Trace::Request& request : all) {
            if (request.at >= skip && request.at - skip < m_trace.length)
                m_trace.requests.push_back({request.at - skip, request.key, request.entry});
        }
        if (m_trace.requests.empty()) {
            refuse({"skip"},
                   fmt::format("the run would play no request of {}, which spans {}", m_trace.fileName,
                               formatMilliseconds(whole * 1000)),
                   "Skip less, or lengthen run.duration");
        }
    }

    /// Turns the requests' operations into entries of the mix.
    std::vector<MixEntry> mixOf(std::span<const QueryId> queries)
    {
        std::vector<std::size_t> counts(m_draft.scenario.queries.size());
        for (const Trace::Request& request : m_trace.requests)
            ++counts[indexOf(queries[request.entry])];
        std::vector<MixEntry> mix;
        std::vector<std::uint32_t> entries;
        for (std::size_t query = 0; query < counts.size(); ++query) {
            entries.push_back(static_cast<std::uint32_t>(mix.size()));
            if (counts[query] > 0) {
                mix.push_back({idAt<QueryId>(query),
                               static_cast<double>(counts[query]) / static_cast<double>(m_trace.requests.size())});
                mix.back().only.resize(m_draft.scenario.queries[query].steps.size());
            }
        }
        for (Trace::Request& request : m_trace.requests)
            request.entry = entries[indexOf(queries[request.entry])];
        return mix;
    }

    [[nodiscard]] const Query& queryOf(const MixEntry& entry) const
    {
        return m_draft.scenario.queries[indexOf(entry.query)];
    }

    /// The column that is named as the trace's key is, or else the first that one of its queries fixes.
    [[nodiscard]] std::string usualColumn(TableId table, std::span<const MixEntry> mix) const
    {
        std::string name = m_trace.keys->name;
        for (const MixEntry& entry : mix) {
            const Statement& first = queryOf(entry).steps.front();
            if (resolve(name, table, Naming::Column, m_draft).columnIsMissing && first.table == table &&
                !first.where.empty())
                name = first.where.front().text;
        }
        return name;
    }

    void findColumns(std::span<const MixEntry> mix)
    {
        for (const MixEntry& entry : mix) {
            const Statement& first = queryOf(entry).steps.front();
            if (first.keys > 1) {
                refuse({"queries", "query", "operation"},
                       fmt::format("query {} takes {} keys, and a request of a trace has one",
                                   quote(queryOf(entry).name), first.keys),
                       "Give the trace a query without keys");
            }
            const bool given = m_fields.has("column");
            Resolution resolution =
                resolve(given ? std::string{m_fields.text("column")} : usualColumn(first.table, mix), first.table,
                        Naming::Column, m_draft);
            if (!given && resolution.columnIsMissing)
                resolution.remedy = "Set column to the one that the trace's keys are values of";
            if (const auto column = accept(resolution, first.table, m_fields.blame({"column", "key"}), m_draft))
                m_trace.columns.push_back(*column);
        }
    }

    const Fields& m_fields;
    Draft& m_draft;
    Trace m_trace;
};

} // namespace

void readTrace(const Fields& fields, Clients& clients, Draft& draft)
{
    TraceReader{fields, draft}.read(clients);
}

} // namespace shardlab
