#include "models/scenario/read.h"

#include "models/core/format.h"
#include "models/scenario/draft.h"
#include "models/scenario/overrides.h"
#include "models/scenario/units.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

namespace shardlab {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxScenarioBytes = 16'000'000;

void refuseIfHuge(std::string_view text, const std::filesystem::path& file)
{
    if (text.size() > maxScenarioBytes) {
        throw InputError({file.string(), 0, {}},
                         fmt::format("is larger than a scenario may be, {}", formatBytes({maxScenarioBytes})),
                         "If it is a data file, name it as a table's sample");
    }
}

/// Nothing else in a newer file can be judged.
void refuseNewerFormat(const Item& root, const Mistakes& mistakes)
{
    const Item* format = root.find("format");
    const double newest = findSetting(Section::Top, "format")->maximum();
    if (format != nullptr && format->kind == ItemKind::Integer && quantityOf(*format, SettingType::Integer) > newest) {
        throw InputError(mistakes.originOf(*format),
                         fmt::format("this version reads format {}, not {}", newest, format->text),
                         "A newer Shardlab is needed");
    }
}

std::int64_t readNow(const Fields& fields, Mistakes& mistakes)
{
    const auto timeOf = [](std::string_view text) {
        return std::get<std::int64_t>(parseValue(text, ValueType::Time).value_or(Value{}));
    };
    const std::int64_t now = timeOf(fields.text("now"));
    if (now < timeOf("1900") || now >= timeOf("3000"))
        mistakes.add(fields.blame({"now"}), "cannot be " + quote(fields.text("now")), "Give a year from 1900 to 2999");
    return now;
}

void readRun(const Fields& top, Draft& draft)
{
    const Fields fields = top.nested(Section::Run, "run");
    RunSettings& run = draft.scenario.run;
    run.origin = draft.mistakes.originOf(fields.has("duration") ? fields.blame({"duration"}) : top.blame({"run"}));
    run.duration = fields.sound("duration") && top.sound("run") ? fields.duration("duration") : never;
    run.warmup = fields.has("warmup") ? fields.duration("warmup") : run.duration / 10;
    run.seed = fields.integer("seed");
    run.luck = fields.count("luck");
    run.replications = fields.count("replications");
    run.now = readNow(fields, draft.mistakes);
    if (run.warmup > run.duration - 1ms) {
        draft.mistakes.add(fields.blame({"warmup", "duration"}),
                           fmt::format("a warm-up of {} leaves nothing of a run of {}", fields.text("warmup"),
                                       fields.text("duration")),
                           "Shorten run.warmup, or lengthen run.duration");
    }
}

void readGrowth(const Fields& top, Draft& draft)
{
    const Fields fields = top.nested(Section::Growth, "growth");
    const double months = fields.number("horizon") / parseQuantity("1mo", SettingType::TimeSpan).value_or(1);
    if (top.has("growth"))
        draft.scenario.growth = {fields.number("rows"), fields.number("traffic"), months};
}

void readReport(const Fields& top, Draft& draft)
{
    const Fields fields = top.nested(Section::Report, "report");
    draft.scenario.report = {fields.text("title").empty() ? draft.scenario.title : std::string{fields.text("title")},
                             std::string{fields.text("author")}, std::string{fields.text("notes")},
                             fields.flag("mask_keys")};
}

Names checkedNames(const Fields& top, std::string_view key, std::string_view noun, Mistakes& mistakes)
{
    for (const Item& entry : top.entries(key)) {
        if (entry.key.empty())
            mistakes.add(entry, "has an empty name", "Give it one");
    }
    return {top, key, noun};
}

} // namespace

std::string loadScenarioText(const std::filesystem::path& file)
{
    std::ifstream in{file, std::ios::binary};
    std::string text;
    std::string block(1U << 16U, '\0');
    while (in && text.size() <= maxScenarioBytes) {
        in.read(block.data(), std::ssize(block));
        text.append(block, 0, in.gcount());
    }
    refuseIfHuge(text, file);
    if (!in.eof()) {
        throw InputError({file.string(), 0, {}}, "cannot be read: " + std::generic_category().message(errno),
                         "Give the path of a scenario file");
    }
    return text;
}

Scenario readScenario(std::string_view text, const std::filesystem::path& file, std::span<const std::string> overrides)
{
    refuseIfHuge(text, file);
    Draft draft{.mistakes = Mistakes{file.string()}, .folder = file.parent_path()};
    Item root = parseDocument(text, file.string());
    root.at = {1, 1};
    if (root.items.empty())
        throw InputError({file.string(), 1, {}}, "is empty", "Start from a copy of one of the bundled scenarios");
    for (const std::string& argument : overrides)
        applyOverride(root, argument, draft.mistakes);
    refuseNewerFormat(root, draft.mistakes);

    const Fields top{Section::Top, &root, draft.mistakes};
    draft.scenario.title = top.text("title").empty() ? file.stem().string() : std::string{top.text("title")};
    draft.tables = checkedNames(top, "table", "table", draft.mistakes);
    draft.queries = checkedNames(top, "query", "query", draft.mistakes);
    draft.clients = checkedNames(top, "clients", "client group", draft.mistakes);
    draft.nodeTypes = checkedNames(top, "node_type", "node type", draft.mistakes);
    draft.designs = checkedNames(top, "design", "design", draft.mistakes);

    readRun(top, draft);
    readGrowth(top, draft);
    readReport(top, draft);
    readNetwork(root, top, draft);
    for (const auto stage : {readTables, readQueries, readClients, readNodeTypes, readDesigns, readEvents, checkLinks,
                             readGoals, readSearch})
        stage(top, draft);
    draft.mistakes.throwIfAny();
    return std::move(draft.scenario);
}

} // namespace shardlab
