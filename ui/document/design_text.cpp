#include "ui/document/design_text.h"

#include "models/scenario/edit.h"
#include "models/scenario/excerpt.h"
#include "models/scenario/lineage.h"
#include "ui/document/design_events.h"

#include <algorithm>
#include <ranges>

namespace shardlab::ui {
namespace {

/// The design, then the one it extends, and so on. A cycle, which the reader reports, ends the list.
std::vector<const Outline*> lineage(const Outline& scenario, const std::string& name)
{
    std::vector<const Outline*> designs;
    for (const Outline* design = &scenario["design"][name]; *design && std::ranges::count(designs, design) == 0;
         design = &scenario["design"][(*design)["extends"].text])
        designs.push_back(design);
    return designs;
}

void overlay(Outline& settings, const Outline& own)
{
    for (const Outline& setting : own.entries)
        settings.set(setting.key, setting);
}

using Lines = std::vector<std::pair<KeyPath, std::string>>;

/// Each setting as it is written, and inherited: those of a table or side store one by one, and any other whole.
Lines linesOf(const std::string& name, const Outline& settings)
{
    Lines lines;
    for (const Outline& setting : settings.entries) {
        if (!mergesByName(setting.key)) {
            lines.emplace_back(KeyPath{"design", name, setting.key}, setting.toml());
            continue;
        }
        for (const Outline& entry : setting.entries) {
            for (const Outline& own : entry.entries)
                lines.emplace_back(KeyPath{"design", name, setting.key, entry.key, own.key}, own.toml());
        }
    }
    return lines;
}

Lines linesIn(const std::string& text, const std::string& name)
{
    return linesOf(name, settingsOfDesign(Outline::parse(text), name));
}

/// Changes as few lines of one design as it can, to give it these settings.
std::string rewritten(std::string text, const std::string& name, const Outline& settings)
{
    const Lines wanted = linesOf(name, settings);
    const Outline own = Outline::parse(text)["design"][name];
    // Twice, since a new choice or key changes what else is inherited.
    for (int pass = 0; pass < 2; ++pass) {
        const Lines present = linesIn(text, name);
        for (const auto& line : wanted) {
            if (std::ranges::count(present, line) == 0)
                text = withValue(text, line.first, line.second);
        }
    }
    for (auto [path, value] : linesOf(name, own)) {
        if (path.back() == "extends" || std::ranges::count(wanted, path, &Lines::value_type::first) > 0)
            continue;
        // A table that is left with nothing goes whole.
        if (mergesByName(path[2]) && !settings[path[2]][path[3]])
            path.resize(settings[path[2]] ? 4 : 3);
        text = withoutKey(text, path);
    }
    return text;
}

std::string withSettings(const std::string& text, const std::string& name, const Outline& settings)
{
    std::string changed = rewritten(text, name, settings);
    if (std::ranges::is_permutation(linesIn(changed, name), linesOf(name, settings)))
        return changed;
    // An inherited setting cannot be unset, so the design has to stand alone.
    return rewritten(withoutKey(changed, {"design", name, "extends"}), name, settings);
}

void keepWhatHasUse(Outline& settings, const Outline& choices)
{
    for (const Setting* setting : settingsOf(Section::Design)) {
        if (settings[setting->key] && !hasUse(choices, *setting))
            settings.erase(setting->key);
    }
    Outline within = settings["within"];
    if (within)
        keepWhatHasUse(within, Outline(within));
    settings.set("within", std::move(within));
}

bool hasRanges(const Outline& settings)
{
    const auto ranged = [](const Outline& sharding) {
        return choiceIn(sharding, "strategy") == "range" || sharding["within"]["strategy"].text == "range";
    };
    return ranged(settings) || std::ranges::any_of(settings["table"].entries, [&](const Outline& table) {
               return ranged(table) && !table["nodes"];
           });
}

void dropUnusedRebalancing(Outline& settings)
{
    Outline rebalance = settings["rebalance"];
    for (const Setting* setting : settingsOf(Section::Rebalance)) {
        if (!rebalancingHasUse(settings, *setting))
            rebalance.erase(setting->key);
    }
    settings.set("rebalance", std::move(rebalance));
}

std::string withHeirsKept(const std::string& text, const std::string& name, const Outline& settings)
{
    const Outline before = Outline::parse(text);
    std::string changed = withSettings(text, name, settings);
    // A table that is given another key loses the design's boundaries and zones, and no heir can give them back.
    const bool tablesChange = settingsOfDesign(before, name)["table"].toml() != settings["table"].toml();
    // Once its children are as they were, so are theirs.
    for (const Outline& other : before["design"].entries) {
        if (other["extends"].text != name)
            continue;
        if (tablesChange)
            changed = withoutKey(changed, {"design", other.key, "extends"});
        changed = withSettings(changed, other.key, settingsOfDesign(before, other.key));
    }
    return changed;
}

/// By the reader's own rules. The first of the designs is the heir.
Outline inherited(const std::vector<const Outline*>& designs)
{
    std::vector<Item> items;
    items.reserve(designs.size());
    Lineage lineage;
    for (const Outline* design : std::views::reverse(designs))
        lineage.push_back(&items.emplace_back(design->item()));
    Outline settings = Outline::of(flattened(lineage));
    dropUnusedRebalancing(settings);
    return settings;
}

} // namespace

Outline settingsOfDesign(const Outline& scenario, const std::string& name)
{
    const std::vector<const Outline*> designs = lineage(scenario, name);
    return designs.empty() ? Outline{} : inherited(designs);
}

Outline withEngine(const Outline& settings, const std::string& engine)
{
    Outline heir;
    heir.set("engine", Outline::ofText(engine));
    return inherited({&heir, &settings});
}

bool engineHas(const std::string& engine, const std::string& strategy)
{
    Outline settings;
    settings.set("strategy", Outline::ofText(strategy));
    return static_cast<bool>(withEngine(settings, engine)["strategy"]);
}

std::string inheritedFrom(const Outline& scenario, const std::string& name, const KeyPath& setting)
{
    for (const Outline* design : lineage(scenario, name)) {
        if (design->at(setting))
            return design->key == name ? std::string() : design->key;
    }
    return {};
}

bool rebalancingHasUse(const Outline& settings, const Setting& setting)
{
    const bool ofRanges = setting.key.starts_with("split_") || setting.key.starts_with("merge_");
    return hasUse(settings["rebalance"], setting, Section::Rebalance) && (!ofRanges || hasRanges(settings));
}

void dropUnused(Outline& settings)
{
    keepWhatHasUse(settings, Outline(settings));
    Outline tables;
    for (Outline table : settings["table"].entries) {
        // A table goes by the design's choices wherever it makes none of its own.
        Outline choices = settings;
        overlay(choices, table);
        keepWhatHasUse(table, choices);
        tables.set(table.key, table);
    }
    settings.set("table", std::move(tables));
    dropUnusedRebalancing(settings);
}

void dropKeyValues(Outline& sharding)
{
    for (const Setting* setting : settingsOf(Section::Design)) {
        if (setting->holdsKeyValues)
            sharding.erase(setting->key);
    }
}

std::string withParent(const std::string& text, const std::string& name, const std::string& parent)
{
    const KeyPath extends{"design", name, "extends"};
    if (!parent.empty())
        return withValue(text, extends, tomlString(parent));
    return withSettings(withoutKey(text, extends), name, settingsOfDesign(Outline::parse(text), name));
}

std::string withDesign(const std::string& text, const std::string& name, const Outline& settings)
{
    return withinSections(text, "design",
                          [&](const std::string& designs) { return withHeirsKept(designs, name, settings); });
}

std::string withCopy(const std::string& text, const std::string& name, const std::string& copy)
{
    return withEventsShared(withDesign(text, copy, settingsOfDesign(Outline::parse(text), name)), name, copy);
}

std::string withoutDesign(const std::string& text, const std::string& name)
{
    const Outline before = Outline::parse(text);
    const Outline& parent = before["design"][name]["extends"];
    std::string changed = text;
    for (const Outline& other : before["design"].entries) {
        if (other["extends"].text != name)
            continue;
        const Outline settings = settingsOfDesign(before, other.key);
        const KeyPath extends{"design", other.key, "extends"};
        changed = parent ? withValue(changed, extends, parent.toml()) : withoutKey(changed, extends);
        changed = withSettings(changed, other.key, settings);
    }
    return withoutEventsOf(withoutKey(changed, {"design", name}), name);
}

std::string nameForCopy(const Outline& scenario, const std::string& name)
{
    for (int number = 2;; ++number) {
        std::string candidate = name + "_" + std::to_string(number);
        if (!scenario["design"][candidate])
            return candidate;
    }
}

} // namespace shardlab::ui
