#include "ui/controls/entries_field.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/form_edits.h"
#include "ui/document/references.h"
#include "ui/document/starters.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/setting_fields.h"

#include <QMessageBox>
#include <QPushButton>

namespace shardlab::ui {
namespace {

using Many = Shape::Many;

/// Filling a list takes time by its length, and nobody scrolls through more.
constexpr std::size_t mostRows = 1000;

QString titleOf(const Slot& entries, const Slot& entry, std::size_t index)
{
    if (entries.shape.many == Many::Named)
        return qt(entry.path.back());
    if (entry.isRecord() && entry.shape.section == Section::Event)
        return titleOfEvent(*entry.value);
    if (entry.isRecord() && entry.shape.section == Section::Link)
        return qtList((*entry.value)["regions"].texts()).join(" ↔ ");
    // Nodes are numbered from 0, as results number them.
    return asHeading(entryNoun(entries).toStdString()) + ' ' +
           QString::number(index + (entry.shape.values == Noun::NodeType ? 0 : 1));
}

Command adding(Pane& pane, const Slot& entries, const QString& noun)
{
    const std::size_t limit = entries.setting->maxEntries;
    Command command{Ui::tr("Add %1").arg(noun)};
    if ((limit > 0 && entries.value->entries.size() >= limit) || keyForNewEntry(entries, pane.words()).empty())
        return command;
    command.run = [&pane, path = entries.path, id = entries.id, noun] {
        pane.document().edit(Ui::tr("new %1").arg(noun),
                             [&](const std::string& text) { return withNewEntry(text, pane.words().scenario, path); });
        pane.choose(id, std::numeric_limits<int>::max());
    };
    return command;
}

Command removing(Pane& pane, const Slot& entries, const QString& noun, int chosen)
{
    const std::size_t count = entries.value->entries.size();
    Command command{Ui::tr("Remove %1").arg(noun)};
    if (count == 0 || (count == 1 && (entries.setting->required || entries.shape.defines)))
        return command;
    const std::string key = entries.keyOfEntry(chosen);
    if (entries.shape.defines) {
        command.run = [&pane, kind = entries.shape.names, key, table = entries.table] {
            removeSubject(pane, kind, key, table);
        };
    } else {
        command.run = [&pane, path = longer(entries.path, key), caption = captionOf(entries)] {
            pane.set(path, caption, {});
        };
    }
    return command;
}

/// The field for an entry's name, or for the thing that it is about.
void addKey(Pane& pane, const Slot& entries, const Slot& entry)
{
    const Shape& shape = entries.shape;
    const QString key = qt(entry.path.back());
    const QString noun = entryNoun(entries);
    const auto rename = [&pane, path = entry.path, noun, key](const QString& name) {
        if (name == key)
            return QString();
        return pane.edit(Ui::tr("renaming of a %1").arg(noun), [&](const std::string& text, const Scenario& scenario) {
            return withEntryKey(text, scenario, path, name.toStdString());
        });
    };
    const bool isValue =
        shape.names == Noun::None && (shape.form != Shape::Form::Record || shape.section == Section::Whale);
    if (shape.defines || shape.names == Noun::None) {
        auto& line = pane.field<TextField>(
            entry, isValue ? Ui::tr("Value") : Ui::tr("Name"),
            shape.defines ? Ui::tr("A new name is also given to whatever refers to it.") : helpFor(entries), "key");
        line.setCompact(entries.owner != Section::Top);
        line.present(key, {}, rename);
        return;
    }
    std::vector<Option> options;
    for (const std::string& name : pane.words().names(shape.names, entries.table)) {
        if (name == entry.path.back() || !(*entries.value)[name])
            options.push_back({qt(name), qt(name)});
    }
    pane.field<ListField>(entry, asHeading(noun.toStdString()), helpFor(entries), "key")
        .present(options, key, rename, key);
}

void addMoveEarlier(Pane& pane, const Slot& entries, int chosen)
{
    const auto move = [&pane, path = entries.path, id = entries.id, caption = captionOf(entries), chosen] {
        Outline list = pane.words().text.at(path);
        std::swap(list.entries.at(chosen), list.entries.at(chosen - 1));
        pane.set(path, caption, list);
        pane.choose(id, chosen - 1);
    };
    Slot button = entries;
    button.path.clear();
    pane.field<ButtonField>(button, {}, {}).present({Ui::tr("Move earlier"), move});
}

} // namespace

Field& addEntries(Pane& pane, const Slot& entries, const std::function<void(const Slot&)>& detail)
{
    const std::size_t count = std::min(entries.value->entries.size(), mostRows);
    std::vector<EntriesField::Row> rows;
    for (std::size_t index = 0; index < count; ++index) {
        const Slot entry = entries.entry(entries.keyOfEntry(index));
        rows.push_back({titleOf(entries, entry, index), summaryOf(entry), pane.hasProblem(entry.path)});
    }
    const int chosen = pane.chosen(entries.id, static_cast<int>(count), [&](int index, const KeyPath& target) {
        return startsWith(target, longer(entries.path, entries.keyOfEntry(index)));
    });
    const QString noun = entryNoun(entries);
    const QString caption =
        count < entries.value->entries.size()
            ? Ui::tr("%1: the first %L2; see the Text tab for all").arg(captionOf(entries)).arg(count)
            : captionOf(entries);
    auto& list = pane.field<EntriesField>(entries, caption, helpFor(entries));
    list.present(
        std::move(rows), chosen, [&pane, id = entries.id](int index) { pane.choose(id, index); },
        adding(pane, entries, noun), removing(pane, entries, noun, chosen));
    if (count == 0)
        return list;

    const Slot entry = entries.entry(entries.keyOfEntry(chosen));
    std::optional<Pane::Indent> indent;
    if (entries.owner != Section::Top)
        indent.emplace(pane);
    if (entries.shape.many == Many::Named)
        addKey(pane, entries, entry);
    if (entry.isRecord())
        addRecord(pane, entry);
    else
        addValue(pane, entry);
    if (detail)
        detail(entry);
    if (chosen > 0 && entries.is(Section::Query, "steps"))
        addMoveEarlier(pane, entries, chosen);
    return list;
}

void removeSubject(Pane& pane, Noun noun, const std::string& name, const std::string& table)
{
    constexpr std::size_t mostListed = 10;
    const NamedThing subject{noun, name, table};
    const std::vector<KeyPath> users = usersOf(pane.document().outline(), subject);
    if (!users.empty()) {
        QStringList lines;
        for (KeyPath user : std::span(users).first(std::min(users.size(), mostListed))) {
            if (pane.document().outline().at(shorter(user)).kind == Outline::Kind::List)
                user.pop_back();
            lines.append("•  " + dottedPath(user));
        }
        if (users.size() > mostListed)
            lines.append(Ui::tr("and %1 more").arg(users.size() - mostListed));
        QMessageBox box(QMessageBox::Warning, Ui::tr("Remove %1").arg(wordFor(noun)), {}, QMessageBox::Cancel, &pane);
        box.setTextFormat(Qt::PlainText);
        box.setText(
            Ui::tr("The %1 “%2” is still named by:\n\n%3\n\nIf you remove it, these are marked as problems until "
                   "you change them.")
                .arg(wordFor(noun), qt(name), lines.join('\n')));
        const QPushButton* remove = box.addButton(Ui::tr("Remove"), QMessageBox::DestructiveRole);
        box.setDefaultButton(QMessageBox::Cancel);
        box.exec();
        if (box.clickedButton() != remove)
            return;
    }
    pane.document().edit(Ui::tr("removal of a %1").arg(wordFor(noun)),
                         [&](const std::string& text) { return withRemoved(text, subject); });
}

} // namespace shardlab::ui
