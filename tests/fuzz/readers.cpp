#include "models/core/check.h"
#include "models/data/cell.h"
#include "models/data/file_analysis.h"
#include "models/import/import.h"
#include "models/import/sources.h"
#include "models/scenario/read.h"
#include "models/scenario/units.h"
#include "models/workload/trace_fit.h"
#include "sim/search/journal.h"
#include "sim/search/measurements.h"
#include "tests/fuzz/targets.h"
#include "ui/text/difference.h"
#include "ui/text/studies.h"

#include <charconv>
#include <cmath>

// The files that these targets name are those that tests/fuzz/run leaves in the working folder.
namespace shardlab::fuzz {
namespace {

std::filesystem::path saved(std::string_view bytes, const char* name)
{
    // Some file systems write out a file that is truncated, which takes longer than reading it.
    std::filesystem::remove(name);
    std::ofstream{name, std::ios::binary} << bytes;
    return name;
}

std::shared_ptr<const SourceFile> source(const std::filesystem::path& file, SourceKind kind)
{
    return std::make_shared<const SourceFile>(*readSource({file, kind}));
}

void importFrom(const SourceFiles& sources)
{
    // It reads what it has written, so a scenario that does not hold would be an InputError like any other.
    SIM_CHECK(!importScenario(sources, {.scenarioFile = "imported.toml"}).designs.empty());
}

void checkNumber(std::string_view text)
{
    double expected = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
    const auto number = readNumber(text, DecimalMark::Point);
    if (number && error == std::errc{} && end == text.data() + text.size())
        SIM_CHECK(std::abs(number->real - expected) <= 1e-14 * std::abs(expected) + 1e-300);
    std::ignore = readNumber(text, DecimalMark::Comma);
}

void checkTime(std::string_view text)
{
    const auto strict = parseValue(text, ValueType::Time);
    for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst}) {
        const auto time = readTime(text, order);
        SIM_CHECK(!time || looksLikeTime(text));
        SIM_CHECK(!time || !strict || *strict == Value{*time});
    }
}

} // namespace

void scenario(std::string_view input)
{
    std::ignore = readScenario(input, "scenario.toml");
}

void overrides(std::string_view input)
{
    static const std::string text = loadScenarioText("base.toml");
    std::vector<std::string> arguments = splitLines(input, 5);
    std::erase(arguments, "");
    std::ignore = readScenario(text, "base.toml", arguments);
}

/// The profile streams and the sample is held whole, so each checks the other.
void table(std::string_view input)
{
    const std::filesystem::path file = saved(input, "table");
    const DataProfile profile = analyzeFile({.file = file})->profile;
    const Sample sample = readSample(file);
    SIM_CHECK(sample.rows == profile.rows && sample.columns.size() == profile.columns.size());
    for (std::size_t index = 0; index < sample.columns.size(); ++index) {
        const SampleColumn& held = sample.columns[index];
        const ColumnProfile& streamed = profile.columns[index];
        SIM_CHECK(held.type == streamed.type);
        SIM_CHECK(!streamed.counts.exact() ||
                  std::ssize(held.values) == streamed.counts.distinct + (streamed.counts.empty > 0 ? 1 : 0));
    }
}

void cell(std::string_view input)
{
    checkNumber(input);
    checkTime(input);
    for (const ValueType type : {ValueType::Integer, ValueType::Time, ValueType::Uuid, ValueType::Decimal}) {
        if (const auto value = parseValue(input, type)) {
            // An offset can carry a time out of the years 0 to 9999, and rounding a decimal out of a double's range.
            const auto again = parseValue(formatValue(*value, type), type);
            SIM_CHECK(type == ValueType::Decimal || again == value || (type == ValueType::Time && !again));
        }
    }
    for (const SettingType type : {SettingType::TimeSpan, SettingType::Bytes, SettingType::Rate, SettingType::Share})
        SIM_CHECK(std::isfinite(parseQuantity(input, type).value_or(0)));
    SIM_CHECK(abridged(input).size() <= longestUnabridged && !quotedCell(input).empty());
}

void schema(std::string_view input)
{
    importFrom({source(saved(input, "input.sql"), SourceKind::Schema)});
}

void statistics(std::string_view input)
{
    importFrom({source(saved(input, "input.csv"), SourceKind::Statistics)});
}

void queries(std::string_view input)
{
    static const auto tables = source("schema.sql", SourceKind::Schema);
    const auto statements = source(saved(input, "input"), SourceKind::Queries);
    importFrom(input.size() % 2 == 0 ? SourceFiles{statements} : SourceFiles{tables, statements});
}

void trace(std::string_view input)
{
    static const std::string text = loadScenarioText("traced.toml");
    saved(input, "trace");
    std::ignore = withFittedTraces(text, "traced.toml");
}

void calibration(std::string_view input)
{
    static const Scenario base = readScenario(loadScenarioText("base.toml"), "base.toml");
    for (const MeasuredRow& row : readMeasurements(saved(input, "measured"), base).rows) {
        SIM_CHECK(row.utilization >= 0 && row.utilization <= 1);
        SIM_CHECK(std::ranges::all_of(row.rates, [](double rate) { return rate >= 0 && std::isfinite(rate); }));
    }
}

void sweep(std::string_view input)
{
    const Sweep whole = mergeJournals(std::array{saved(input, "part")});
    SIM_CHECK(!text::toText(whole, {}).empty() && !text::toCsv(whole).empty());
}

void results(std::string_view input)
{
    static const text::SavedResults sound{"results.json", loadScenarioText("results.json")};
    const text::SavedResults other{"input.json", std::string{input}};
    for (const text::Difference& difference : {text::differenceOf(sound, other), text::differenceOf(other, sound)})
        SIM_CHECK(
            !(text::toDifferenceText(difference, {}) + text::toMarkdown(difference) + toJson(difference)).empty());
}

} // namespace shardlab::fuzz
