#include "sim/search/design_writer.h"

#include "models/scenario/mistakes.h"
#include "models/scenario/outline.h"
#include "models/scenario/settings.h"
#include "models/scenario/syntax.h"
#include "sim/study/inherited.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

/// These name a shard, a key or a design to change to, and so mean nothing under another layout.
bool needsLayout(const Item& event)
{
    return event.find("shard") != nullptr || event.find("to") != nullptr || event.find("action")->text == "move_key";
}

std::string withEventsExtended(std::string text, std::span<const NewDesign> designs)
{
    const Item root = parseDocument(text, {});
    const Item* events = root.find("event");
    for (std::size_t index = 0; events != nullptr && index < events->items.size(); ++index) {
        const Item& event = events->items[index];
        const Item* listed = event.find("designs");
        if (listed == nullptr && !needsLayout(event))
            continue;
        std::vector<std::string> names = listed != nullptr ? namesOf(listed->asList(), &Item::text)
                                                           : namesOf(root.find("design")->items, &Item::key);
        if (const Item* target = event.find("to"); target != nullptr && listed == nullptr)
            std::erase(names, target->text);
        const std::size_t before = names.size();
        for (const NewDesign& design : designs) {
            if (std::ranges::count(names, design.model) > 0 && (design.sameLayout || !needsLayout(event)))
                names.push_back(design.name);
        }
        if (listed == nullptr || names.size() > before)
            text = withValue(text, {"event", std::to_string(index), "designs"}, tomlStrings(names));
    }
    return text;
}

bool isDesigns(const KeyPath& path)
{
    return !path.empty() && path.front() == "design";
}

/// No section can stand before designs that the top of the file gives, so those move to one of their own.
std::string withDesignsInSections(const std::string& text)
{
    if (std::ranges::none_of(outlineSections(text).front().assignments, isDesigns, &Assignment::path))
        return text;
    std::string lines;
    const Item root = parseDocument(text, {});
    for (const Item& design : root.find("design")->items)
        lines += fmt::format("{} = {}\n", tomlKey(design.key), valueAt(text, {"design", design.key}).value_or("{}"));
    return withSection(withoutKey(text, {"design"}), {"design"}, lines);
}

std::string sectionOf(const NewDesign& design, std::string_view lineBreak)
{
    std::string section = fmt::format("{0}{0}", lineBreak);
    if (!design.comment.empty()) {
        std::string comment = design.comment;
        std::ranges::replace_if(comment, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
        section += fmt::format("# {}{}", comment, lineBreak);
    }
    section += fmt::format("[design.{}]", tomlKey(design.name));
    for (const auto& [key, value] : design.settings)
        section += fmt::format("{}{} = {}", lineBreak, key, value);
    return section;
}

/// A table that is merged along a lineage stands nowhere in the text, but its entries do.
std::string tomlOf(std::string_view text, const Item& item)
{
    if (!item.path.empty())
        return valueAt(text, parseKeyPath(item.path)).value_or("{}");
    std::vector<std::string> entries;
    entries.reserve(item.items.size());
    for (const Item& entry : item.items)
        entries.push_back(fmt::format("{} = {}", tomlKey(entry.key), tomlOf(text, entry)));
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

} // namespace

std::string withDesigns(std::string text, std::span<const NewDesign> designs)
{
    text = withDesignsInSections(withEventsExtended(std::move(text), designs));
    const std::vector<Block> sections = outlineSections(text);
    const Block& previous = *std::prev(std::ranges::find_if(sections, isDesigns, &Block::path));
    const std::size_t end = text.find_first_of("\r\n", previous.end);
    std::string added;
    for (const NewDesign& design : designs)
        added += sectionOf(design, text[end] == '\r' ? "\r\n" : "\n");
    return text.insert(end, added);
}

std::map<std::string, std::string> inheritedSettings(std::string_view text, const std::string& design)
{
    std::map<std::string, std::string> settings;
    for (const Item& setting : flattenedDesign(parseDocument(text, {}), design).items)
        settings.emplace(setting.key, tomlOf(text, setting));
    return settings;
}

std::string withOverrides(const ScenarioSource& source)
{
    std::string text = source.text;
    for (const std::string& argument : source.overrides) {
        const std::size_t equals = argument.find('=');
        const KeyPath path = parseKeyPath(argument.substr(0, equals));
        const std::string value = argument.substr(argument.find_first_not_of(' ', equals + 1));
        // As `--set` does, it changes one entry of an inherited table and keeps the rest.
        if (path.size() > 3 && isDesigns(path) && !mergesByName(path[2])) {
            const auto inherited = inheritedSettings(text, path[1]);
            if (inherited.contains(path[2]) && !valueAt(text, {path[0], path[1], path[2]}))
                text = withValue(text, {path[0], path[1], path[2]}, inherited.at(path[2]));
        }
        text = withValue(text, path, parseOneValue(value) ? value : tomlString(value));
    }
    return text;
}

} // namespace shardlab
