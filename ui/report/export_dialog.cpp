#include "ui/report/export_dialog.h"

#include "models/scenario/edit.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/examples.h"
#include "ui/report/export_form.h"
#include "ui/report/preview.h"
#include "ui/report/write.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScreen>
#include <QStyle>

namespace shardlab::ui::report {

using namespace std::chrono_literals;

ExportDialog::ExportDialog(Document& document, const Scenario& scenario, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_original(scenario.report),
      m_form(new ExportForm(scenario, {[this] { simulate(); }, [this] { recompose(); }})),
      m_preview(new Preview),
      m_status(plainLabel()),
      m_progress(new QProgressBar),
      m_format(new QComboBox)
{
    setWindowTitle(Ui::tr("Export Report"));
    setObjectName("export");
    m_form->setFixedWidth(280);
    auto* body = new QHBoxLayout;
    body->addWidget(m_form);
    body->addWidget(m_preview, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(body, 1);
    column->addLayout(makeFooter());
    resize(QSize(1150, 860).boundedTo(screen()->availableSize() * 0.92));

    connect(&m_simulating, &Task::runningChanged, m_progress, &QWidget::setVisible);
    connect(&m_simulating, &Task::progressed, this,
            [this](double share) { m_progress->setValue(qRound(100 * share)); });
    for (Task* task : {&m_simulating, &m_composing}) {
        connect(task, &Task::failed, this,
                [this](const std::vector<Diagnostic>& problems) { showStatus(qt(problems.front().text()), true); });
    }
    simulate();
}

QLayout* ExportDialog::makeFooter()
{
    m_status->setObjectName("status");
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(120, 6);
    m_progress->setAccessibleName(Ui::tr("Progress"));
    m_format->setObjectName("format");
    m_format->setAccessibleName(Ui::tr("Format"));
    m_format->addItem(Ui::tr("PDF"), "pdf");
    m_format->addItem(Ui::tr("Web page"), "html");
    m_format->addItem(Ui::tr("Markdown with images"), "md");
    m_format->addItem(Ui::tr("Numbers as CSV"), "csv");
    m_format->addItem(Ui::tr("Numbers as JSON"), "json");
    auto* close = new QPushButton(Ui::tr("Close"));
    m_export = new QPushButton(Ui::tr("&Export…"));
    m_export->setObjectName("write");
    m_export->setDefault(true);
    close->setAutoDefault(false);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_export, &QPushButton::clicked, this, &ExportDialog::chooseFile);

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_progress);
    footer->addWidget(m_status, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_format, close, m_export})
        footer->addWidget(widget);
    return footer;
}

void ExportDialog::done(int result)
{
    if (m_writing)
        return;
    m_simulating.cancel();
    m_composing.cancel();
    m_document.edit(Ui::tr("report's details"), [this](const std::string& text) { return withWords(text); });
    QDialog::done(result);
}

std::string ExportDialog::withWords(std::string text) const
{
    const ReportSettings now = m_form->settings();
    for (const auto& [key, member] : {std::pair{"title", &ReportSettings::title},
                                      {"author", &ReportSettings::author},
                                      {"notes", &ReportSettings::notes}}) {
        if (now.*member != m_original.*member)
            text = (now.*member).empty() ? withoutKey(text, {"report", key})
                                         : withValue(text, {"report", key}, tomlString(now.*member));
    }
    return now.maskKeys == m_original.maskKeys
               ? text
               : withValue(text, {"report", "mask_keys"}, now.maskKeys ? "true" : "false");
}

void ExportDialog::simulate()
{
    m_study.reset();
    m_composing.cancel();
    m_simulating.cancel();
    m_export->setEnabled(false);
    if (m_form->designs().empty())
        return showStatus(Ui::tr("Choose at least one design."), true);
    showStatus(Ui::tr("Simulating, and planning capacity…"));
    const auto take = [this](std::shared_ptr<const Study> study) {
        m_study = std::move(study);
        recompose();
    };
    m_simulating.start(
        [take, source = ScenarioSource{m_document.text(), m_document.file()},
         designs = m_form->designs()](const TaskControl& control) {
            const auto showEarly = [&](const Study& early) {
                control.post([take, copy = std::make_shared<const Study>(early)] { take(copy); });
            };
            std::optional<Study> whole = study(source, {designs, 0, control.stop, control.progress}, true, showEarly);
            return whole ? std::make_shared<const Study>(*std::move(whole)) : nullptr;
        },
        take, 100ms);
}

void ExportDialog::recompose()
{
    m_export->setEnabled(false);
    m_composing.cancel();
    const std::optional<ChapterChoice> chapters = m_form->chapters();
    if (!chapters)
        return showStatus(Ui::tr("Choose at least one section."), true);
    if (!m_study)
        return;
    m_composing.start(
        [base = m_study, chapters = *chapters, settings = m_form->settings(),
         text = withWords(m_study->source.text)](const TaskControl&) {
            const auto study = std::make_shared<Study>(*base);
            study->source.text = text;
            study->scenario.report = settings;
            if (settings.title.empty())
                study->scenario.report.title = study->scenario.title;
            return Draft{study, compose(*study, chapters)};
        },
        [this](Draft draft) { present(std::move(draft)); }, 120ms);
}

void ExportDialog::present(Draft draft)
{
    m_ready = std::move(draft);
    m_preview->present(std::make_shared<const Report>(m_ready.composition.report));
    m_form->showKeyValues(m_ready.composition);
    if (m_ready.study->plan) {
        showStatus(Ui::tr("Sections with nothing to say are left out."));
        m_export->setEnabled(true);
    }
}

void ExportDialog::showStatus(const QString& text, bool bad)
{
    m_status->setText(text);
    m_status->setProperty("role", bad ? "bad" : "muted");
    style()->polish(m_status);
}

void ExportDialog::chooseFile()
{
    const QString suffix = m_format->currentData().toString();
    auto* chooser =
        new QFileDialog(this, windowTitle(), {}, QStringLiteral("%1 (*.%2)").arg(m_format->currentText(), suffix));
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(suffix);
    chooser->setDirectory(isExample(m_document.file()) ? QDir::homePath()
                                                       : qt(m_document.file().parent_path().string()));
    chooser->selectFile(qt(m_document.file().stem().string()) + "-report." + suffix);
    connect(
        chooser, &QFileDialog::fileSelected, this, [this](const QString& file) { save(file.toStdString()); },
        Qt::QueuedConnection);
    chooser->open();
}

void ExportDialog::save(const std::filesystem::path& file)
{
    const QScopedValueRollback writing(m_writing, true);
    const Draft draft = m_ready;
    showStatus(Ui::tr("Writing…"));
    try {
        write(*draft.study, std::make_shared<const Report>(draft.composition.report), file,
              [] { QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents); });
        showStatus(Ui::tr("Wrote %1.").arg(qt(file.string())));
    } catch (const std::runtime_error& error) {
        showStatus(qt(error.what()), true);
    }
}

QAction* makeExportAction(Document& document, QWidget* window)
{
    auto* action = new QAction(Ui::tr("&Export Report…"), window);
    action->setIconText(Ui::tr("Export report"));
    action->setShortcut(Qt::CTRL | Qt::Key_E);
    action->setEnabled(false);
    const Runner& runner = document.runner();
    QObject::connect(&runner, &Runner::changed, action, [action, &runner] {
        action->setEnabled(runner.scenario() && runner.state() != Runner::State::Invalid);
    });
    QObject::connect(action, &QAction::triggered, window, [&document, window] {
        auto* dialog = new ExportDialog(document, *document.runner().scenario(), window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    return action;
}

} // namespace shardlab::ui::report
