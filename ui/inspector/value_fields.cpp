#include "models/scenario/units.h"
#include "ui/controls/wording.h"
#include "ui/document/design_text.h"
#include "ui/document/document.h"
#include "ui/document/fallbacks.h"
#include "ui/document/starters.h"
#include "ui/document/typed_values.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/setting_fields.h"

#include <QDir>
#include <QFileDialog>

namespace shardlab::ui {
namespace {

/// A line of more values than this is slow to lay out, and of no use to read.
constexpr std::size_t longestLine = 2000;
constexpr std::size_t mostChips = 40;

/// One value's field, and what it does. The functions that it hands on outlive the slot, so they copy what they need.
class ValueField {
public:
    ValueField(Pane& pane, const Slot& slot)
        : m_pane(pane),
          m_slot(slot),
          m_setting(*slot.setting),
          m_type(slot.scalarType()),
          m_fallback(fallbackFor(slot, pane.words().text).value),
          m_set([&pane, path = slot.path, caption = captionOf(slot)](const Outline& value) {
              pane.set(path, caption, value);
          })
    {
    }

    Field& add()
    {
        const Noun noun = m_slot.shape.values;
        const bool names = noun != Noun::None && noun != Noun::File;
        const std::size_t count = m_slot.value->entries.size();
        if (count > longestLine)
            return addNote();
        if (m_slot.shape.form == Shape::Form::Values)
            return (names || !m_setting.choices.empty()) && count <= mostChips ? addChips() : addLine();
        if (m_type == SettingType::Boolean)
            return addFlag();
        return names || m_type == SettingType::Choice ? addList() : addLine();
    }

private:
    template <class FieldType>
    FieldType& field()
    {
        return m_pane.field<FieldType>(m_slot, captionOf(m_slot), helpFor(m_slot));
    }

    [[nodiscard]] Slot record() const { return Slot::at(m_pane.words().text, shorter(m_slot.path)).value(); }
    [[nodiscard]] const Outline& inEffect() const { return *m_slot.value ? *m_slot.value : m_fallback; }

    [[nodiscard]] QString placeholder() const
    {
        if (m_fallback)
            return qt(shownValue(m_fallback, m_type));
        if (m_setting.required || m_slot.isEntry)
            return Ui::tr("required");
        const std::string_view fallback = m_setting.fallback.empty() ? m_setting.fallbackNote : m_setting.fallback;
        return fallback.empty() ? Ui::tr("none") : qt(fallback).remove('`').section(';', 0, 0);
    }

    Field& addNote()
    {
        auto& note = field<NoteField>();
        note.present(Ui::tr("%L1 values. Edit them in the Text tab.").arg(m_slot.value->entries.size()));
        return note;
    }

    Field& addFlag()
    {
        auto& flag = field<FlagField>();
        flag.present((inEffect() ? inEffect().text : m_setting.fallback) == "true",
                     [set = m_set](bool on) { set({Outline::Kind::Literal, on ? "true" : "false"}); });
        return flag;
    }

    Field& addList()
    {
        std::vector<Option> options = optionsOf(m_setting);
        for (const std::string& name : m_pane.words().names(m_slot.shape.values, m_slot.table)) {
            const bool itself = m_slot.path.size() > 1 && name == m_slot.path[m_slot.path.size() - 2] &&
                                (m_setting.key == "extends" || m_setting.key == "follows");
            if (!itself)
                options.push_back({qt(name), qt(name)});
        }
        if (m_slot.owner == Section::Sharding && m_setting.key == "strategy") // Zones have no zones.
            std::erase_if(options, [](const Option& option) { return option.value == "geo"; });
        const bool optional = !m_setting.required && !m_slot.isEntry && !m_slot.is(Section::Statement, "table");
        if (optional && m_setting.fallback.empty())
            options.insert(options.begin(),
                           {{}, m_fallback ? Ui::tr("Default") : asHeading(placeholder().toStdString())});
        // Under a real system's hash, no placement is a choice of its own.
        const bool ownLayout =
            m_setting.key == "placement" && choiceIn(withFallbacks(record(), m_pane.words().text), "hash") != "builtin";
        if (ownLayout)
            options.insert(options.begin(), {{}, Ui::tr("The system's")});
        const QString value = inEffect() ? qt(inEffect().text) : ownLayout ? QString() : qt(m_setting.fallback);
        auto& list = field<ListField>();
        list.setCompact(m_type == SettingType::Choice && m_setting.key != "engine" && m_setting.choices.size() < 8);
        list.present(
            options, value,
            [set = m_set, value](const QString& choice) {
                if (choice != value)
                    set(choice.isEmpty() ? Outline{} : Outline::ofText(choice.toStdString()));
            },
            value.isEmpty() ? Ui::tr("Choose…") : value);
        return list;
    }

    Field& addChips()
    {
        const Noun noun = m_slot.shape.values;
        const auto choices = [&pane = m_pane, &setting = m_setting, noun, table = m_slot.table] {
            std::vector<KeyChoice> all = pane.words().choices(noun, table);
            for (const std::string_view choice : setting.choices)
                all.push_back({std::string(choice)});
            return chipChoices(all);
        };
        const QString caption = captionOf(m_slot);
        const bool empty =
            inEffect().texts().empty() && !m_setting.fallbackNote.empty() && m_setting.fallbackNote.size() < 12;
        auto& chips = field<ChipsField>();
        chips.present(qtList(inEffect().texts()),
                      {.addLabel = empty ? Ui::tr("%1; choose…").arg(placeholder()) : "+ " + wordFor(noun),
                       .chipName = caption + ": %1",
                       .addName = Ui::tr("Add to %1").arg(caption),
                       .least = m_setting.required || m_slot.isEntry ? 1 : 0,
                       .most = m_slot.owner == Section::Link ? 2
                               : m_slot.isEntry              ? 0
                                                             : static_cast<qsizetype>(m_setting.maxEntries),
                       .repeats = m_setting.holdsKeyValues,
                       .choices = choices},
                      [set = m_set](const QStringList& names) {
                          set(names.isEmpty() ? Outline{} : Outline::ofTexts(utf8List(names)));
                      });
        return chips;
    }

    Field& addLine()
    {
        const bool list = m_slot.shape.form == Shape::Form::Values;
        const std::string before = inEffect() ? inEffect().text : std::string(m_setting.fallback);
        const QString shown = qt(shownValue(*m_slot.value, list ? SettingType::Any : m_type));
        auto& line = field<TextField>();
        line.setCompact(!list && (m_type != SettingType::Text || m_setting.key == "name"));
        line.present(shown, placeholder(), [set = m_set, list, type = m_type, before](const QString& text) {
            set(list ? typedList(text.toStdString(), type) : typedValue(text.toStdString(), type, before));
            return QString();
        });
        return line;
    }

    Pane& m_pane;
    const Slot& m_slot;
    const Setting& m_setting;
    SettingType m_type;
    Outline m_fallback;
    std::function<void(const Outline&)> m_set;
};

QString labelOfForm(const Slot& other)
{
    if (other.isRecord())
        return qt(infoOf(other.shape.section).help);
    if (other.shape.many == Shape::Many::Named)
        return other.shape.names == Noun::Region ? Ui::tr("One for each region") : Ui::tr("With weights");
    return other.shape.many == Shape::Many::Listed ? Ui::tr("One for each node") : Ui::tr("A single value");
}

/// The path is relative to the scenario, so that the two can be moved together.
void browse(Pane& pane, const KeyPath& path, const QString& caption)
{
    const QDir folder(pane.document().file().parent_path());
    const QString file = QFileDialog::getOpenFileName(&pane, caption, folder.path());
    if (!file.isEmpty())
        pane.set(path, caption, Outline::ofText(folder.relativeFilePath(file).toStdString()));
}

QString originOf(const Pane& pane, const Slot& slot)
{
    if (!*slot.value) {
        const Fallback fallback = fallbackFor(slot, pane.words().text);
        return fallback.value ? qt(fallback.source) : QString();
    }
    const KeyPath& path = slot.path;
    if (path.front() != "design" || path.size() < 3 || slot.isEntry || slot.shape.many != Shape::Many::One)
        return {};
    return qt(inheritedFrom(pane.document().outline(), path[1], {path.begin() + 2, path.end()}));
}

} // namespace

Field& addValue(Pane& pane, const Slot& slot)
{
    return ValueField(pane, slot).add();
}

void annotate(Pane& pane, Field& field, const Slot& slot)
{
    const QString origin = originOf(pane, slot);
    // A list without entries has no placeholder to give its default in.
    const bool bare = slot.shape.many != Shape::Many::One && slot.value->entries.empty();
    field.setNote(!origin.isEmpty() ? Ui::tr("from %1").arg(origin)
                  : bare            ? qt(slot.setting->fallbackNote).remove('`')
                                    : QString());
    std::vector<Command> commands;
    const QString caption = captionOf(slot);
    for (const Outline& form : otherForms(slot, pane.words())) {
        commands.push_back({labelOfForm(slot.holding(form)),
                            [&pane, path = slot.path, caption, form] { pane.set(path, caption, form); }});
    }
    if (slot.shape.values == Noun::File)
        commands.push_back(
            {Ui::tr("Choose a file…"), [&pane, path = slot.path, caption] { browse(pane, path, caption); }});
    field.setCommands(std::move(commands));
}

QStringList qtList(const std::vector<std::string>& texts)
{
    QStringList list;
    std::ranges::transform(texts, std::back_inserter(list), qt);
    return list;
}

std::vector<std::string> utf8List(const QStringList& texts)
{
    std::vector<std::string> list;
    std::ranges::transform(texts, std::back_inserter(list), &QString::toStdString);
    return list;
}

std::vector<ChipsField::Choice> chipChoices(const std::vector<KeyChoice>& choices)
{
    std::vector<ChipsField::Choice> chips;
    chips.reserve(choices.size());
    for (const KeyChoice& choice : choices)
        chips.push_back({qt(choice.text), choice.expression});
    return chips;
}

} // namespace shardlab::ui
