#include "ui/search/limits_form.h"

#include "models/scenario/edit.h"
#include "models/scenario/settings.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/outline.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace shardlab::ui {
namespace {

QString shown(const Outline& value, const char* separator = ", ")
{
    QStringList entries;
    for (const Outline& entry : value.entries)
        entries.append(shown(entry, " + "));
    return value.kind == Outline::Kind::List ? entries.join(separator) : qt(value.text);
}

/// Whatever is no number goes as a string, for the scenario's reader to explain.
QString scalar(const QString& word, bool number)
{
    bool whole = false;
    const qlonglong value = word.toLongLong(&whole);
    return number && whole ? QString::number(value) : qt(tomlString(word.trimmed().toStdString()));
}

QString tomlOf(const QString& typed, const Setting& setting)
{
    if (setting.type == SettingType::Integer)
        return scalar(typed, true);
    static const QRegularExpression outsideParentheses(R"(,(?![^(]*\)))");
    QStringList entries;
    for (const QString& entry : typed.split(outsideParentheses, Qt::SkipEmptyParts)) {
        QStringList parts;
        for (const QString& part : setting.key == "keys" ? entry.split('+') : QStringList{entry})
            parts.append(scalar(part, setting.element == SettingType::Integer));
        entries.append(parts.size() > 1 ? '[' + parts.join(", ") + ']' : parts.front());
    }
    return '[' + entries.join(", ") + ']';
}

} // namespace

LimitsForm::LimitsForm(const std::string& text)
{
    const Outline scenario = Outline::parse(text);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    constexpr auto keys = std::to_array<std::pair<const char*, int>>({{"keys", 4},
                                                                      {"strategies", 3},
                                                                      {"node_types", 3},
                                                                      {"shards", 3},
                                                                      {"min_nodes", 2},
                                                                      {"max_nodes", 2},
                                                                      {"indexes", 2}});
    for (int column = 0; const auto& [key, stretch] : keys) {
        const Setting& setting = *findSetting(Section::Search, key);
        const QString fallback = qt(setting.fallback.empty() ? setting.fallbackNote : setting.fallback);
        auto* field = new QLineEdit(shown(scenario["search"][key]));
        field->setAccessibleName(asHeading(key));
        field->setPlaceholderText(fallback.contains(' ') ? Ui::tr("automatic") : fallback);
        field->setToolTip(plainToolTip(Ui::tr("%1.\nDefault: %2.").arg(qt(setting.help), fallback)));
        m_entries[key] = {field, field->text()};
        grid->addWidget(plainLabel(asHeading(key), "muted"), 0, column);
        grid->addWidget(field, 1, column);
        grid->setColumnStretch(column++, stretch);
    }
}

std::map<std::string, std::string> LimitsForm::changes() const
{
    std::map<std::string, std::string> changed;
    for (const auto& [key, entry] : m_entries) {
        if (const QString typed = entry.field->text().trimmed(); typed != entry.original)
            changed[key] = typed.isEmpty() ? "" : tomlOf(typed, *findSetting(Section::Search, key)).toStdString();
    }
    return changed;
}

} // namespace shardlab::ui
