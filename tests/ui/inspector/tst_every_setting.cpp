#include "models/scenario/read.h"
#include "tests/ui/window_driver.h"
#include "ui/document/form_edits.h"
#include "ui/document/starters.h"
#include "ui/inspector/pane.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>
#include <QTreeWidget>

using namespace shardlab;
using namespace shardlab::ui;

/// Walks down the declarations from the top of a file, and changes each setting with the keyboard. A setting that is
/// declared later is walked too, and a section that the forms cannot find is missed at the end.
class EverySettingTest : public WindowDriver {
    Q_OBJECT

    Outline outlineFor(const KeyPath& path) { return withInheritance(document().outline(), path); }

    void setText(const std::string& text)
    {
        document().edit({}, [&](const std::string&) { return std::string(text); });
        document().runner().cancel();
    }

    void set(const KeyPath& path, const Outline& value)
    {
        setText(withSetting(document().text(), *m_scenario, path, value));
    }

    void giveUse(const KeyPath& record, Section section, const Setting& setting)
    {
        if (section == Section::Rebalance)
            set({record[0], record[1], "strategy"}, Outline::ofText("range"));
        const Condition& needs = setting.onlyWhen;
        if (needs.key.empty())
            return;
        giveUse(record, section, *findSetting(section, needs.key));
        const KeyPath path = longer(record, needs.key);
        const Outline outline = outlineFor(path);
        set(path, needs.values.empty() ? starterFor(Slot::at(outline, path).value(), {outline, *m_scenario})
                                       : Outline::ofText(std::string(needs.values.front())));
    }

    /// Does with the focused control what changes its value.
    void operate(Field& field)
    {
        QWidget* control = m_window->focusWidget();
        const auto* button = qobject_cast<QToolButton*>(control);
        if (qobject_cast<QSpinBox*>(control) != nullptr) {
            QTest::keyClick(control, Qt::Key_Up);
        } else if (qobject_cast<QLineEdit*>(control) != nullptr) {
            QTest::keyClicks(control, "73");
            QTest::keyClick(control, Qt::Key_Return);
        } else if (const auto* list = qobject_cast<QComboBox*>(control)) {
            QTest::keyClick(control, list->currentIndex() + 1 < list->count() ? Qt::Key_Down : Qt::Key_Up);
        } else if (qobject_cast<QTreeWidget*>(control) != nullptr) {
            QTest::keyClick(control, Qt::Key_Insert);
        } else if (dynamic_cast<SegmentedField*>(&field) != nullptr) {
            QTest::keyClick(control, Qt::Key_Left);
        } else {
            if (button != nullptr && button->menu() != nullptr) {
                whenShown<QMenu>([](QMenu& menu) {
                    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Return, Qt::Key_Escape})
                        QTest::keyClick(&menu, key);
                });
            }
            QTest::keyClick(control, Qt::Key_Space);
        }
    }

    void edit(const KeyPath& path)
    {
        emit document().pointedAt(path);
        Field* field = nullptr;
        for (QWidget* widget = m_window->focusWidget(); widget != nullptr && field == nullptr;
             widget = widget->parentWidget())
            field = dynamic_cast<Field*>(widget);
        if (field == nullptr || field->objectName() != dottedPath(path) || field->help().isEmpty()) {
            m_faults.append(dottedPath(path) + " has no field with help");
            return;
        }
        if (dynamic_cast<FoldField*>(field) != nullptr) // It is always there, and has nothing but its settings.
            return;
        const auto value = [&] {
            return (path.back() == "extends" ? document().outline() : outlineFor(path)).at(path);
        };
        const Outline before = value();
        operate(*field);
        document().runner().cancel();
        if (value() == before)
            m_faults.append(dottedPath(path) + " did not change");
    }

    void walkValue(const KeyPath& path)
    {
        const Outline outline = outlineFor(path);
        const Slot slot = Slot::at(outline, path).value();
        if (slot.isRecord()) {
            walkRecord(path, slot.shape.section);
        } else if (slot.shape.many != Shape::Many::One && !slot.value->entries.empty()) {
            const KeyPath entry = longer(path, slot.keyOfEntry(slot.value->entries.size() - 1));
            if (slot.shape.form == Shape::Form::Record)
                walkRecord(entry, slot.shape.section);
            else
                edit(entry);
        }
    }

    void walkRecord(const KeyPath& record, Section section)
    {
        const std::string start = document().text();
        for (const Setting* setting : settingsOf(section)) {
            if (!m_walked.insert(setting).second)
                continue;
            // Only a file that has been read has columns to offer.
            const bool ofSample = setting->onlyWhen.key == "sample";
            const KeyPath path = longer(ofSample ? KeyPath{"table", "table_5"} : record, setting->key);
            setText(start);
            giveUse(record, section, *setting);
            const std::string ready = document().text();
            const Outline outline = outlineFor(path);
            const Slot slot = Slot::at(outline, path).value();
            // The sections at the top are whole tabs, and designs are added by their cards.
            // A table of one entry is edited in that entry.
            if (setting->maxEntries != 1 && (section != Section::Top || (!slot.isRecord() && setting->key != "design")))
                edit(path);
            if (!outlineFor(path).at(path) && *slot.value)
                setText(ready);
            walkValue(path);
            for (const Outline& form : otherForms(slot, {outline, *m_scenario})) {
                setText(ready);
                set(path, form);
                walkValue(path);
            }
        }
    }

    std::shared_ptr<const Scenario> m_scenario;
    std::set<const Setting*> m_walked;
    QStringList m_faults;

private slots:
    void isReachedAndEdited()
    {
        std::string text = loadScenarioText(SHARDLAB_SOURCE_DIR "/tests/ui/tangled.toml");
        text = withValue(text, {"table", "projects", "columns", "tenant_id", "heavy"}, "{ 7 = {}, 8 = {} }");
        text = withSection(text, {"query", "more"}, "table = 'tasks'");
        text = withNewEntry(text, {}, {"table"});
        text = withSetting(text, {}, {"table", "table_5", "sample"}, Outline::ofText("ids.csv"));
        m_folder.write("ids.csv", "id,owner\n1,5\n2,5\n3,6\n");
        text = withAppended(text, {"network", "between"}, "{ regions = ['eu', 'asia'], rtt = '200ms' }");
        text = withSection(text, {"design", "plain"},
                           "key = ['id']\nnodes = 4\nnode_type = 'big'\n"
                           "table = { tasks.key = ['token'], plans.key = ['plan'] }");
        startWindow();
        document().open(m_folder.write("all.toml", text));
        settle();
        m_scenario = document().runner().scenario();
        walkRecord({}, Section::Top);

        for (const SectionInfo& info : sections()) {
            for (const Setting& setting : info.settings) {
                if (!m_walked.contains(&setting))
                    m_faults.append(QString::fromStdString(std::string(info.path) + ": " + std::string(setting.key)) +
                                    " was never reached");
            }
        }
        m_window.reset();
        QVERIFY2(m_faults.isEmpty(), qPrintable(m_faults.join('\n')));
    }
};

QTEST_MAIN(EverySettingTest)
#include "tst_every_setting.moc"
