#include "ui/report/export_form.h"

#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace shardlab::ui::report {

ExportForm::ExportForm(const Scenario& scenario, const Listener& listener)
    : m_title(new QLineEdit(qt(scenario.report.title))),
      m_author(new QLineEdit(qt(scenario.report.author))),
      m_notes(new QPlainTextEdit(qt(scenario.report.notes))),
      m_mask(new QCheckBox(Ui::tr("&Mask key values"))),
      m_keyValues(plainLabel({}, "muted"))
{
    setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(scrollingContent(*this));
    column->setContentsMargins(0, 0, 12, 0);
    column->setSpacing(5);
    const auto addField = [&](const QString& caption, const char* name, QWidget* field) {
        field->setObjectName(name);
        field->setAccessibleName(caption);
        column->addWidget(plainLabel(caption, "muted"));
        column->addWidget(field);
    };
    const auto addHeading = [&](const QString& text) {
        column->addSpacing(10);
        column->addWidget(plainLabel(text, "strong"));
    };
    const auto addBox = [&](const QString& text, const QString& name, const std::function<void()>& changed) {
        auto* box = new QCheckBox(withoutMnemonics(text));
        box->setObjectName(name);
        box->setChecked(true);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QCheckBox::toggled, this, changed);
        column->addWidget(box);
        return box;
    };
    addField(Ui::tr("Title"), "title", m_title);
    addField(Ui::tr("Author"), "author", m_author);
    addField(Ui::tr("Notes"), "notes", m_notes);
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(72);

    addHeading(Ui::tr("Values from your data"));
    m_mask->setObjectName("mask");
    m_mask->setChecked(scenario.report.maskKeys);
    m_keyValues->setObjectName("keyValues");
    column->addWidget(m_mask);
    column->addWidget(m_keyValues);

    addHeading(Ui::tr("Designs"));
    for (const Design& design : scenario.designs)
        m_designs.push_back(addBox(qt(design.name), "design " + qt(design.name), listener.designsChanged));
    addHeading(Ui::tr("Sections"));
    for (const auto& [key, title] : allChapters())
        m_chapters.push_back(addBox(Ui::tr(title), "section " + qt(key), listener.wordsChanged));
    column->addStretch();

    connect(m_title, &QLineEdit::textEdited, this, listener.wordsChanged);
    connect(m_author, &QLineEdit::textEdited, this, listener.wordsChanged);
    connect(m_notes, &QPlainTextEdit::textChanged, this, listener.wordsChanged);
    connect(m_mask, &QCheckBox::toggled, this, listener.wordsChanged);
}

ReportSettings ExportForm::settings() const
{
    return {m_title->text().toStdString(), m_author->text().toStdString(), m_notes->toPlainText().toStdString(),
            m_mask->isChecked()};
}

std::vector<std::size_t> ExportForm::designs() const
{
    std::vector<std::size_t> ticked;
    for (std::size_t design = 0; design < m_designs.size(); ++design) {
        if (m_designs[design]->isChecked())
            ticked.push_back(design);
    }
    return ticked;
}

std::optional<ChapterChoice> ExportForm::chapters() const
{
    const std::vector<ChapterInfo> all = allChapters();
    ChapterChoice ticked;
    for (std::size_t chapter = 0; chapter < all.size(); ++chapter) {
        if (m_chapters[chapter]->isChecked())
            ticked.emplace(all[chapter].key);
    }
    if (ticked.empty())
        return std::nullopt;
    return ticked.size() == all.size() ? ChapterChoice{} : ticked;
}

void ExportForm::showKeyValues(const Composition& composition)
{
    QStringList values;
    for (const std::string& value : composition.keyValues)
        values.append(m_mask->isChecked()
                          ? QStringLiteral("«%1»\u00a0%2").arg(QString::number(values.size() + 1), qt(value))
                          : qt(value));
    QString text = values.empty()        ? Ui::tr("The results name no key value.")
                   : m_mask->isChecked() ? Ui::tr("Masked: %1.").arg(values.join(", "))
                                         : Ui::tr("It would print: %1.").arg(values.join(", "));
    if (composition.quotesScenario)
        text += ' ' + Ui::tr("It also quotes the scenario, with any values that it lists.");
    m_keyValues->setText(text);
}

} // namespace shardlab::ui::report
