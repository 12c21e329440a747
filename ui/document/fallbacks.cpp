#include "ui/document/fallbacks.h"

#include "models/scenario/engine.h"
#include "models/scenario/node_presets.h"
#include "ui/document/typed_values.h"

namespace shardlab::ui {

Fallback fallbackFor(const Slot& slot, const Outline& scenario)
{
    const std::string_view key = slot.setting->key;
    if (slot.isEntry)
        return {};
    if (slot.owner == Section::NodeType) {
        static const Outline presets = Outline::parse(nodeTypePresets());
        const std::string& preset = scenario.at(shorter(slot.path))["preset"].text;
        return {presets[preset][key], preset};
    }
    if (slot.path.front() != "design" || slot.path.size() < 3)
        return {};
    const Outline& design = scenario["design"][slot.path[1]];
    const bool shared = slot.is(Section::Design, key); // By the design, its tables and its zones.
    if (slot.owner == Section::OwnTable && shared && design[key] && !slot.setting->holdsKeyValues)
        return {design[key], slot.path[1]};
    const std::string& engine = design["engine"].text;
    if (const auto value =
            engineDefault(engine, {shared ? slot.path.end() - 1 : slot.path.begin() + 2, slot.path.end()}))
        return {typedValue(*value, slot.setting->type), engine};
    if (slot.is(Section::Design, "router") && design["coordinator"])
        return {Outline::ofText("sql"), "coordinator"};
    return {};
}

Outline withFallbacks(const Slot& record, const Outline& scenario)
{
    Outline settings = *record.value;
    for (const Setting* setting : settingsOf(record.shape.section)) {
        if (!settings[setting->key])
            settings.set(setting->key, fallbackFor(record.child(*setting), scenario).value);
    }
    return settings;
}

} // namespace shardlab::ui
