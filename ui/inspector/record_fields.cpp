#include "ui/controls/wording.h"
#include "ui/document/design_text.h"
#include "ui/document/fallbacks.h"
#include "ui/document/starters.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/setting_fields.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

using Settings = std::vector<const Setting*>;

/// In the order that a form has them. A section that is not here shows all its settings.
std::vector<std::string_view> commonKeys(Section section)
{
    switch (section) {
    case Section::Run: return {"duration", "warmup"};
    case Section::Network: return {"rtt", "between"};
    case Section::Table: return {"rows", "row_size", "columns", "references"};
    case Section::Column: return {"kind", "table", "distinct", "span", "skew", "values", "heavy"};
    case Section::Query: return {"table", "kind", "where", "sets", "service", "range", "pick"};
    case Section::Statement: return {"table", "kind", "where", "sets", "service"};
    case Section::Clients: return {"rate", "users", "think", "region", "timeout", "mix"};
    case Section::Trace: return {"file", "time", "key", "operation", "query", "speed"};
    case Section::Pick: return {"by", "skew", "hottest"};
    case Section::NodeType: return {"preset", "workers", "storage", "memory", "price"};
    case Section::OwnTable: return {"key", "strategy", "copied"};
    case Section::Event: return {"action", "at", "for", "factor", "count", "node", "shard", "region", "designs"};
    case Section::Goals: return {"p99", "errors", "utilization", "storage", "cost", "query", "clients", "tenant"};
    case Section::RequestGoals: return {"p99", "errors"};
    default: return {};
    }
}

/// Settings that are rare while they are unset, and then take the place of common ones.
bool takesOver(const Slot& slot)
{
    const std::string_view key = slot.setting->key;
    return (*slot.value && (key == "steps" || key == "sample" || key == "trace")) ||
           (key == "transaction" && slot.owner == Section::Query && *slot.value);
}

bool isDisplaced(const Slot& record, const Outline& settings, const Setting& setting)
{
    const Section section = record.shape.section;
    const std::string_view key = setting.key;
    if (section == Section::Query && settings["steps"])
        return findSetting(Section::Statement, key) != nullptr;
    if (section == Section::OwnTable && settings["copied"].text == "true")
        return key != "copied";
    if (section == Section::Clients && settings["trace"])
        return key == "rate" || key == "users" || key == "mix" || key == "only";
    return (section == Section::Table && key == "columns" && settings["sample"]) ||
           (section == Section::Sharding && key == "salt") ||
           (key == "distribution" && settings["service"].kind == Outline::Kind::Table);
}

/// One that is set is shown whatever its use, so that it can be removed.
Settings thoseInUse(const Pane& pane, const Slot& record, Settings settings)
{
    const Outline& scenario = pane.words().text;
    const Outline inEffect = withFallbacks(record, scenario);
    std::erase_if(settings, [&](const Setting* setting) {
        if ((*record.value)[setting->key])
            return false;
        if (record.shape.section == Section::Rebalance)
            return !rebalancingHasUse(scenario.at(shorter(record.path)), *setting);
        return !hasUse(inEffect, *setting, record.shape.section) || isDisplaced(record, inEffect, *setting);
    });
    return settings;
}

/// Whether an absent record means its defaults, as against a mechanism that is off.
bool isAlwaysThere(const Slot& record)
{
    const std::string_view key = record.setting->key;
    return record.owner == Section::Top || key == "rebalance" || key == "lookup" || key == "within" ||
           !record.setting->fallbackNote.empty();
}

void addNested(Pane& pane, const Slot& record)
{
    const QString caption = captionOf(record);
    const QString help = helpFor(record);
    const bool on = *record.value || isAlwaysThere(record);
    if (record.setting->type != SettingType::Table) { // It is the other form of a plain value.
        auto& heading = pane.field<NoteField>(record, caption, help);
        heading.present(qt(infoOf(record.shape.section).help));
        annotate(pane, heading, record);
    } else if (!pane.fold(record.id, caption, on ? summaryOf(record) : Ui::tr("off"), {record.path}, help)) {
        return;
    }
    const Pane::Indent indent(pane);
    if (record.setting->type == SettingType::Table && !isAlwaysThere(record)) {
        pane.field<FlagField>(record, qt(record.setting->help).remove('`'), help)
            .present(on, [&pane, path = record.path, caption](bool wanted) {
                const Vocabulary words = pane.words();
                pane.set(path, caption, wanted ? starterFor(Slot::at(words.text, path).value(), words) : Outline{});
            });
    }
    if (on)
        addRecord(pane, record);
}

} // namespace

void addSetting(Pane& pane, const Slot& slot)
{
    if (slot.isRecord())
        addNested(pane, slot);
    else
        annotate(pane, slot.shape.many == Shape::Many::One ? addValue(pane, slot) : addEntries(pane, slot), slot);
}

void addSettings(Pane& pane, const Slot& record, const Settings& settings)
{
    for (const Setting* setting : thoseInUse(pane, record, settings))
        addSetting(pane, record.child(*setting));
}

void addFold(Pane& pane, const Slot& record, const QString& title, const Settings& settings, const QString& summary)
{
    const Settings shown = thoseInUse(pane, record, settings);
    std::vector<KeyPath> paths;
    QStringList set;
    for (const Setting* setting : shown) {
        paths.push_back(longer(record.path, setting->key));
        if ((*record.value)[setting->key] && setting->key != "format")
            set.append(qt(setting->key));
    }
    const QString count = set.size() > 2 ? Ui::tr("%1 set").arg(set.size()) : set.join(", ");
    if (shown.empty() || !pane.fold(record.id + title.toStdString(), title, summary.isEmpty() ? count : summary, paths))
        return;
    const Pane::Indent indent(pane);
    addSettings(pane, record, shown);
}

void addRecord(Pane& pane, const Slot& record)
{
    const std::vector<std::string_view> common = commonKeys(record.shape.section);
    const auto rank = [&](const Setting* setting) { return std::ranges::find(common, setting->key) - common.begin(); };
    Settings settings = thoseInUse(pane, record, settingsOf(record.shape.section));
    std::ranges::stable_sort(settings, {}, rank);
    const auto rare = std::ranges::stable_partition(settings, [&](const Setting* setting) {
        return common.empty() || rank(setting) < std::ssize(common) || setting->required ||
               takesOver(record.child(*setting));
    });
    // A fold would take as much room as one setting does.
    const auto folded = rare.size() > 1 ? rare.begin() : rare.end();
    addSettings(pane, record, {settings.begin(), folded});
    addFold(pane, record,
            record.isEntry
                ? Ui::tr("More about this %1").arg(entryNoun(Slot::at(pane.words().text, shorter(record.path)).value()))
                : Ui::tr("More"),
            {folded, settings.end()});
}

} // namespace shardlab::ui
