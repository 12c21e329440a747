#include "ui/document/form_edits.h"

#include "models/scenario/mistakes.h"
#include "models/scenario/syntax.h"
#include "ui/document/design_draft.h"
#include "ui/document/design_text.h"
#include "ui/document/references.h"
#include "ui/document/starters.h"
#include "ui/document/typed_values.h"

#include <QByteArray>

#include <algorithm>

namespace shardlab::ui {
namespace {

using Kind = Outline::Kind;

bool isInDesign(const KeyPath& path)
{
    return path.size() > 2 && path.front() == "design";
}

Outline parsed(const std::string& text)
{
    Outline outline = Outline::parse(text);
    if (!outline)
        throw InputError({}, "The text is not valid TOML", "Mend it in the Text tab first");
    return outline;
}

/// A table of tables, such as the columns, gets a line for each.
std::string linesOf(const Outline& section)
{
    std::string lines;
    for (const Outline& setting : section.entries) {
        const std::string key = tomlKey(setting.key);
        if (setting.kind != Kind::Table || setting.entries.empty() || setting.entries.front().kind != Kind::Table) {
            lines += key + " = " + setting.toml() + '\n';
            continue;
        }
        for (const Outline& entry : setting.entries)
            lines += key + '.' + tomlKey(entry.key) + " = " + entry.toml() + '\n';
    }
    return lines;
}

std::string withChanges(std::string text, const KeyPath& path, const Outline& before, const Outline& after);

std::string withChangedList(std::string text, const KeyPath& path, const Outline& before, const Outline& after)
{
    const std::vector<Outline>& old = before.entries;
    const std::vector<Outline>& now = after.entries;
    const auto [oldRest, rest] = std::ranges::mismatch(old, now);
    if (now.size() == old.size() + 1 && oldRest == old.end())
        return withAppended(text, path, now.back().toml());
    if (now.size() + 1 == old.size() && std::equal(rest, now.end(), oldRest + 1))
        return withoutKey(text, longer(path, std::to_string(oldRest - old.begin())));
    if (now.size() != old.size() || now.empty() || now.front().kind != Kind::Table)
        return withValue(text, path, after.toml());
    for (std::size_t index = 0; index < now.size(); ++index)
        text = withChanges(std::move(text), longer(path, std::to_string(index)), old[index], now[index]);
    return text;
}

/// Touches as little of the text as it can.
std::string withChanges(std::string text, const KeyPath& path, const Outline& before, const Outline& after)
{
    if (before == after)
        return text;
    if (!after)
        return withoutKey(text, path);
    if (after.kind == Kind::List && (before.kind == Kind::List || !before))
        return withChangedList(std::move(text), path, before, after);
    if (after.kind == Kind::Table && !before && path.size() == 2 && Slot::at({}, {path.front()}).value().shape.defines)
        return withSection(text, path, linesOf(after));
    if (after.kind != Kind::Table || after.entries.empty() ||
        (before.kind != Kind::Table && (before || path.size() > 1)))
        return withValue(text, path, after.toml());
    // What is new comes first, so that a table of dotted keys is never without any.
    for (const Outline& entry : after.entries)
        text = withChanges(std::move(text), longer(path, entry.key), before[entry.key], entry);
    for (const Outline& entry : before.entries)
        text = after[entry.key] ? text : withoutKey(text, longer(path, entry.key));
    return text;
}

/// Removes the settings that cannot go with the one that has just been given.
void displace(Outline& record, Section section, const std::string& key)
{
    static constexpr auto rivals = std::to_array<std::tuple<Section, std::string_view, std::string_view>>({
        {Section::Clients, "rate", "users"},
        {Section::Clients, "trace", "rate"},
        {Section::Clients, "trace", "users"},
        {Section::Clients, "trace", "mix"},
        {Section::Clients, "trace", "only"},
        {Section::Table, "columns", "sample"},
        {Section::Event, "nodes", "count"},
        {Section::Event, "nodes", "region"},
        {Section::Design, "shard_nodes", "primary_region"},
    });
    for (const auto& [home, one, other] : rivals) {
        if (home == section && (key == one || key == other))
            record.erase(key == one ? other : one);
    }
    if (key == "service" && record[key].kind == Kind::Table)
        record.erase("distribution");
    if (key == "action")
        record.erase("key"); // One action takes a value of the shard key, and another a column's.
    if (key == "copied" && record[key].text == "true")
        std::erase_if(record.entries, [](const Outline& setting) { return setting.key != "copied"; });
}

/// Keeps of a statement's columns those that its new table has too.
void fitToTable(Outline& statement, const Vocabulary& words)
{
    const std::vector<KeyChoice> choices = words.choices(Noun::Expression, statement["table"].text);
    const auto lacks = [&](const std::string& name) {
        return std::ranges::count(choices, name, &KeyChoice::text) == 0;
    };
    for (const char* key : {"where", "knows", "sets"}) {
        std::vector<std::string> names = statement[key].texts();
        if (std::erase_if(names, lacks) > 0)
            statement.set(key, names.empty() ? Outline{} : Outline::ofTexts(names));
    }
    for (const auto& [key, column] : {std::pair{"pick", "by"}, {"range", "column"}}) {
        if (lacks(statement[key][column].text))
            statement.erase(key);
    }
}

Outline settled(const Slot& record, const Setting& changed, const Vocabulary& words)
{
    const Section section = record.shape.section;
    const std::string key(changed.key);
    Outline value = *record.value;
    if (value[key]) {
        displace(value, section, key);
    } else if (key == "steps" || key == "trace" || (key == "sample" && !value["columns"])) {
        for (const Outline& setting : starterFor(record, words).entries)
            value.set(setting.key, value[setting.key] ? value[setting.key] : setting);
    }
    if (section == Section::Design || section == Section::OwnTable) // Their rules are those of inheritance.
        return value;
    if (&changed == findSetting(Section::Statement, "table"))
        fitToTable(value, words);
    for (const Setting* setting : settingsOf(section)) {
        if (setting != &changed && !hasUse(value, *setting, section))
            value.erase(setting->key);
    }
    return changed.type == SettingType::Choice && value[key] ? completed(record.holding(value), words) : value;
}

/// Returns the path of what has changed in the end: a list that loses its last entry goes too.
KeyPath putValue(Outline& root, const Scenario& scenario, KeyPath path, const Outline& value)
{
    const std::optional<Slot> before = Slot::at(root, shorter(path));
    if (before && before->isRecord() && before->shape.section == Section::Join && before->value->kind == Kind::Text)
        root.put(longer(before->path, "table"), *before->value);
    root.put(path, value);
    std::optional<Slot> parent = Slot::at(root, shorter(path));
    if (parent && !parent->isRecord() && parent->value->entries.empty() && !parent->setting->required) {
        path.pop_back();
        root.put(path, {});
        parent = Slot::at(root, shorter(path));
    }
    const Setting* setting = parent && parent->isRecord() ? findSetting(parent->shape.section, path.back()) : nullptr;
    if (setting != nullptr && path.size() > 1)
        root.put(shorter(path), settled(*parent, *setting, {root, scenario}));
    return path;
}

std::string withDesignSetting(const std::string& text, const Scenario& scenario, const Outline& before,
                              const Outline& after, const KeyPath& path)
{
    const std::string& name = path[1];
    const std::string& key = path[2];
    const Outline& settings = after["design"][name];
    DesignDraft draft(scenario, before, name);
    draft.set({}, key, settings[key]);
    for (const char* rival : {"shard_nodes", "primary_region"}) {
        if (!settings[rival] && draft.settings()[rival])
            draft.set({}, rival, {});
    }
    // These lists say how many shards there are.
    if ((key == "boundaries" || key == "shard_nodes") && settings[key] && settings["shards"])
        draft.setShards(std::ssize(settings[key].entries) + (key == "boundaries" ? 1 : 0));
    return withDesign(text, name, draft.settings());
}

std::string withKeysFor(std::string text, const Outline& before, const std::string& table)
{
    for (const Outline& design : before["design"].entries) {
        const bool zoned = settingsOfDesign(before, design.key)["strategy"].text == "geo";
        if (zoned || !design["extends"]) {
            text = withValue(text, {"design", design.key, "table", table},
                             zoned ? R"({ key = ["id"], strategy = "hash" })" : R"({ key = ["id"] })");
        }
    }
    return text;
}

/// A tenth of what the first client group sends, so that it shows in the results.
std::string withTrafficFor(const std::string& text, const Outline& before, const std::string& query)
{
    const std::vector<Outline>& groups = before["clients"].entries;
    if (groups.empty() || groups.front()["mix"].kind != Kind::Table)
        return text;
    double total = 0;
    for (const Outline& weight : groups.front()["mix"].entries)
        total += QByteArray::fromStdString(weight.text).toDouble();
    return withValue(text, {"clients", groups.front().key, "mix", query}, QByteArray::number(total / 10).toStdString());
}

/// Designs need not name the node type while there is only one.
std::string withTypeNamed(std::string text, const Outline& before)
{
    const std::vector<Outline>& types = before["node_type"].entries;
    for (const Outline& design : before["design"].entries) {
        if (types.size() == 1 && !design["extends"] && !design["node_type"])
            text = withValue(text, {"design", design.key, "node_type"}, tomlString(types.front().key));
    }
    return text;
}

/// The query's own statement becomes the first of two.
std::string withFirstSteps(const std::string& text, const Outline& before, const KeyPath& query,
                           const Scenario& scenario)
{
    Outline own = before.at(query);
    Outline first;
    for (const Setting* setting : settingsOf(Section::Statement)) {
        first.set(setting->key, own[setting->key]);
        own.erase(setting->key);
    }
    own.set("steps", {.kind = Kind::List, .entries = {first}});
    return withNewEntry(withChanges(text, query, before.at(query), own), scenario, longer(query, "steps"));
}

} // namespace

Outline withInheritance(Outline scenario, const KeyPath& path)
{
    if (isInDesign(path))
        scenario.put(std::span(path).first(2), settingsOfDesign(scenario, path[1]));
    return scenario;
}

std::string withSetting(const std::string& text, const Scenario& scenario, const KeyPath& path, const Outline& value)
{
    if (isInDesign(path) && path[2] == "extends")
        return withParent(text, path[1], value.text);
    const Outline before = parsed(text);
    Outline after = withInheritance(before, path);
    const KeyPath changed = putValue(after, scenario, path, value);
    if (isInDesign(changed))
        return withDesignSetting(text, scenario, before, after, changed);
    std::string result = withChanges(text, {path.front()}, before[path.front()], after[path.front()]);

    // Goals call a tenant by its name, or else by its value.
    const std::optional<Slot> slot = Slot::at(before, path);
    if (slot && slot->is(Section::Whale, "name") && *slot->value)
        return withRenamed(result, {Noun::Tenant, slot->value->text}, value ? value.text : path[path.size() - 2]);
    return result;
}

std::string withNewEntry(const std::string& text, const Scenario& scenario, const KeyPath& entries)
{
    const Outline before = withInheritance(parsed(text), entries);
    const Slot slot = Slot::at(before, entries).value();
    if (slot.is(Section::Query, "steps") && !*slot.value)
        return withFirstSteps(text, before, shorter(entries), scenario);

    if (slot.is(Section::Clients, "mix") && !*slot.value) { // It starts as what its absence means.
        Outline mix;
        for (const Outline& query : before["query"].entries)
            mix.set(query.key, Outline::ofInteger(1));
        return withSetting(text, scenario, entries, mix);
    }

    const std::string key = keyForNewEntry(slot, {before, scenario});
    const Outline starter = starterFor(slot.entry(key), {before, scenario});
    std::string changed = slot.shape.many == Shape::Many::Listed && slot.value->kind != Kind::List
                              ? withSetting(text, scenario, entries, {.kind = Kind::List, .entries = {starter}})
                              : withSetting(text, scenario, longer(entries, key), starter);
    switch (slot.shape.defines ? slot.shape.names : Noun::None) {
    case Noun::Table: return withKeysFor(changed, before, key);
    case Noun::Query: return withTrafficFor(changed, before, key);
    case Noun::NodeType: return withTypeNamed(changed, before);
    default: return changed;
    }
}

std::string withEntryKey(const std::string& text, const Scenario& scenario, const KeyPath& entry,
                         const std::string& key)
{
    const Outline before = withInheritance(parsed(text), entry);
    const Slot entries = Slot::at(before, shorter(entry)).value();
    if (entries.shape.defines || key.empty())
        return withRenamed(text, {entries.shape.names, entry.back(), entries.table}, key);
    if (key != entry.back() && (*entries.value)[key])
        throw InputError({}, quote(key) + " is taken", "Choose another");
    if (!isInDesign(entry))
        return withRenamedKey(text, entry, key);
    Outline renamed = *entries.value;
    for (Outline& one : renamed.entries)
        one.key = one.key == entry.back() ? key : one.key;
    return withSetting(text, scenario, entries.path, renamed);
}

std::string withNewEvent(const std::string& text, const Scenario& scenario, std::string_view action, Duration at)
{
    const Outline before = parsed(text);
    Outline event;
    event.set("at", timeValue(static_cast<double>(at.count())));
    event.set("action", Outline::ofText(std::string(action)));
    const Slot slot = Slot::at(before, {"event", "0"}).value().holding(event);
    return withAppended(text, {"event"}, completed(slot, {before, scenario}).toml());
}

std::string withNewRegion(const std::string& text)
{
    std::vector<std::string> regions = regionsIn(parsed(text));
    if (regions.empty())
        regions.emplace_back("region_1");
    std::string name;
    for (std::size_t number = regions.size() + 1; name.empty() || std::ranges::count(regions, name) > 0; ++number)
        name = "region_" + std::to_string(number);
    std::string changed = text;
    for (const std::string& other : regions) {
        changed = withAppended(changed, {"network", "between"},
                               "{ regions = " + tomlStrings(std::vector{other, name}) + R"(, rtt = "80ms" })");
    }
    return changed;
}

} // namespace shardlab::ui
