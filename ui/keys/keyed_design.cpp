#include "ui/keys/keyed_design.h"

#include "models/scenario/read.h"
#include "ui/document/design_draft.h"
#include "ui/document/design_text.h"

#include <QRegularExpression>

namespace shardlab::ui {
namespace {

std::string nameFor(const Outline& scenario, const KeyReport& key)
{
    QString words = "by";
    for (const std::string& part : key.names)
        words += ' ' + QString::fromStdString(part);
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    const std::string name = words.split(gaps, Qt::SkipEmptyParts).join('_').left(40).toLower().toStdString();
    return scenario["design"][name] ? nameForCopy(scenario, name) : name;
}

Outline keyedSettings(DesignDraft draft, const std::string& table, const KeyReport& key)
{
    draft.setStrategy(key.dealing == Dealing::Hash ? "hash" : "range");
    draft.setKey(key.names);
    Outline settings = draft.settings();
    if (draft.key(table) != key.names || settings["table"][table]["copied"] || settings["table"][table]["strategy"]) {
        Outline own;
        own.set("key", settings["key"].texts() == key.names ? Outline() : Outline::ofTexts(key.names));
        Outline tables = settings["table"];
        tables.set(table, own);
        settings.set("table", tables);
    }
    return settings;
}

} // namespace

KeyedDesign withKeyedDesign(const std::string& text, const std::filesystem::path& file, const std::string& base,
                            const std::string& table, const KeyReport& key)
{
    const Scenario scenario = readScenario(text, file);
    const Outline outline = Outline::parse(text);
    const std::string name = nameFor(outline, key);
    const auto added = [&](const DesignDraft& draft) {
        KeyedDesign design{name, withDesign(withCopy(text, base, name), name, keyedSettings(draft, table, key))};
        std::ignore = readScenario(design.text, file);
        return design;
    };
    DesignDraft draft(scenario, outline, base);
    try {
        return added(draft);
    } catch (const InputError&) {
        if (!draft.settings()["engine"] && !draft.settings()["hash"])
            throw;
    }
    for (const char* setting : {"engine", "hash", "key_type"})
        draft.set({}, setting, {});
    return added(draft);
}

} // namespace shardlab::ui
