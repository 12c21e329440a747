#include "ui/document/run_keys.h"

#include "models/scenario/scenario.h"
#include "ui/document/design_text.h"

#include <QCryptographicHash>

#include <algorithm>

namespace shardlab::ui {
namespace {

std::string digest(const std::string& text)
{
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).toStdString();
}

/// The same however the design comes by its settings. Only the order of its tables and side stores has a meaning.
std::string effectiveSettings(const Outline& text, const std::string& design)
{
    Outline settings = settingsOfDesign(text, design);
    std::ranges::stable_sort(settings.entries, {},
                             [](const Outline& setting) { return mergesByName(setting.key) ? "" : setting.key; });
    return tomlString(design) + settings.toml();
}

std::string eventsOf(const Outline& text, const std::string& design)
{
    std::string events;
    for (Outline event : text["event"].entries) {
        if (event["designs"] && std::ranges::count(event["designs"].texts(), design) == 0)
            continue;
        if (const Outline& target = event["to"]) {
            events += effectiveSettings(text, target.text);
            // Whether the target itself is resharded depends on the event's list, and on its having rivals.
            if (target.text == design)
                events += event["designs"].toml() + std::to_string(text["design"].entries.size());
        }
        event.erase("designs");
        events += event.toml();
    }
    return events;
}

} // namespace

std::vector<NamedFile> namedFiles(const Outline& scenario)
{
    std::vector<NamedFile> files;
    for (const Outline& table : scenario["table"].entries) {
        if (const std::string& sample = table["sample"].text; !sample.empty())
            files.push_back({{"table", table.key, "sample"}, sample});
    }
    for (const Outline& clients : scenario["clients"].entries) {
        if (const std::string& trace = clients["trace"]["file"].text; !trace.empty())
            files.push_back({{"clients", clients.key, "trace", "file"}, trace});
    }
    return files;
}

std::string relocated(std::string text, const std::filesystem::path& from, const std::filesystem::path& to)
{
    if (from.parent_path() == to.parent_path())
        return text;
    for (const NamedFile& named : namedFiles(Outline::parse(text))) {
        if (named.path.is_absolute())
            continue;
        const std::filesystem::path target = from.parent_path() / named.path;
        std::error_code error;
        const std::filesystem::path relative = std::filesystem::proximate(target, to.parent_path(), error);
        text = withValue(text, named.setting, tomlString((error ? target : relative).generic_string()));
    }
    return text;
}

std::vector<std::filesystem::path> filesOf(std::string_view text, const std::filesystem::path& file)
{
    std::vector<std::filesystem::path> files{file};
    for (const NamedFile& named : namedFiles(Outline::parse(text)))
        files.push_back(file.parent_path() / named.path);
    return files;
}

std::string stampOfFiles(const Outline& scenario, const std::filesystem::path& folder)
{
    std::string stamp;
    for (const NamedFile& named : namedFiles(scenario)) {
        std::error_code leftToTheReader;
        const std::filesystem::path file = canonical(folder / named.path, leftToTheReader);
        stamp += tomlString(file.string()) + std::to_string(file_size(file, leftToTheReader)) + '@' +
                 std::to_string(last_write_time(file, leftToTheReader).time_since_epoch().count());
    }
    return stamp;
}

RunKeys runKeysOf(const Scenario& scenario, const Outline& text, const std::string& stampOfFiles)
{
    // A design may bring a region into being, and so renumber those of the others.
    std::string facts = stampOfFiles + tomlStrings(scenario.network.regions);
    for (const Outline& section : text.entries) {
        if (section.key != "title" && section.key != "design" && section.key != "event")
            facts += section.key + section.toml();
    }
    RunKeys keys{digest(facts)};
    for (const Design& design : scenario.designs) {
        // Whether an inherited `primary_region` still counts is the one thing that the settings alone do not tell.
        const char* primaries = design.replication.primaryRegion ? "pinned" : "free";
        keys.designs.push_back(
            digest(keys.facts + effectiveSettings(text, design.name) + primaries + eventsOf(text, design.name)));
    }
    return keys;
}

} // namespace shardlab::ui
