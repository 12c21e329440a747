#include "ui/keys/keyed_design.h"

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

} // namespace

KeyedDesign withKeyedDesign(const std::string& text, const Scenario& scenario, const std::string& base,
                            const std::string& table, const KeyReport& key)
{
    const Outline outline = Outline::parse(text);
    const std::string name = nameFor(outline, key);
    const std::string strategy = key.dealing == Dealing::Hash ? "hash" : "range";
    DesignDraft draft(scenario, outline, base);
    // An engine has its own way to place keys.
    if (!draft.settings()["engine"])
        draft.setStrategy(strategy);
    draft.setKey(key.names);
    Outline settings = draft.settings();
    if (draft.key(table) != key.names || settings["table"][table]["copied"] || settings["table"][table]["strategy"]) {
        Outline own;
        own.set("key", settings["key"].texts() == key.names ? Outline() : Outline::ofTexts(key.names));
        Outline tables = settings["table"];
        tables.set(table, own);
        settings.set("table", tables);
    }
    return {name, withDesign(withCopy(text, base, name), name, settings)};
}

} // namespace shardlab::ui
