#include "ui/import/import_dialog.h"

#include "ui/controls/containers.h"
#include "ui/controls/file_drops.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/import/import_pages.h"
#include "ui/import/listings.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabWidget>

namespace shardlab::ui {
namespace {

constexpr int progressSteps = 1000;

} // namespace

ImportDialog::ImportDialog(Document& document, QWidget* window)
    : QDialog(window),
      m_document(document),
      m_files(new ListingView(Ui::tr("Files"))),
      m_remove(plainButton(Ui::tr("&Remove"))),
      m_stack(new QStackedWidget),
      m_tabs(new QTabWidget),
      m_preview(new PreviewPage(m_session)),
      m_notes(new QPlainTextEdit),
      m_problem(plainLabel()),
      m_status(plainLabel({}, "muted")),
      m_progress(new QProgressBar),
      m_stop(plainButton(Ui::tr("S&top reading"))),
      m_accept(plainButton(Ui::tr("Compare &designs")))
{
    setWindowTitle(Ui::tr("Import data"));
    acceptFileDrops(this, std::bind_front(&ImportDialog::importFiles, this));
    resize(1160, 640);
    auto* body = new QHBoxLayout;
    QWidget* sidebar = makeSidebar();
    body->addWidget(sidebar);
    body->addWidget(m_stack, 1);
    m_stack->addWidget(makeInvitation());
    m_stack->addWidget(makeResults());
    m_problem->setObjectName("problems");
    m_problem->setAccessibleName(Ui::tr("Problem"));
    m_problem->setContentsMargins(16, 8, 16, 8);
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(body, 1);
    column->addWidget(m_problem);
    column->addWidget(divider());
    column->addLayout(makeFooter());

    sidebar->setFocus();

    connect(&m_session, &ImportSession::changed, this, &ImportDialog::present);
    connect(&m_session, &ImportSession::progressed, this,
            [this](double share) { m_progress->setValue(static_cast<int>(share * progressSteps)); });
    present();
}

QWidget* ImportDialog::makeSidebar()
{
    QPushButton* add = plainButton(Ui::tr("&Add files…"));
    connect(add, &QPushButton::clicked, this, &ImportDialog::chooseFiles);
    connect(m_remove, &QPushButton::clicked, this, [this] { m_session.remove(m_files->currentIndex().row()); });
    m_files->setSelectionMode(QAbstractItemView::SingleSelection);
    m_files->setTextElideMode(Qt::ElideMiddle);
    m_files->horizontalHeader()->hide();
    connect(m_files->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) { m_preview->present(current.row()); });
    connect(m_files, &ListingView::clicked, this, [this] { m_tabs->setCurrentWidget(m_preview); });

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add);
    buttons->addWidget(m_remove);
    buttons->addStretch();
    auto* sidebar = new QFrame;
    sidebar->setObjectName("start");
    sidebar->setFixedWidth(25 * fontMetrics().averageCharWidth() + 160);
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins(16, 14, 16, 14);
    column->setSpacing(8);
    column->addWidget(plainLabel(Ui::tr("Files"), "strong"));
    column->addWidget(m_files, 1);
    column->addLayout(buttons);
    column->addSpacing(10);
    column->addWidget(plainLabel(Ui::tr("What the files cannot tell"), "strong"));
    column->addWidget(makeOptionsForm(m_session));
    sidebar->setFocusProxy(add);
    return sidebar;
}

QWidget* ImportDialog::makeInvitation()
{
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(64, 24, 64, 24);
    column->setSpacing(2);
    column->addStretch();
    column->addWidget(plainLabel(Ui::tr("Drop your files here"), "title"));
    column->addWidget(plainLabel(Ui::tr("Any one of these is enough. Nothing leaves this computer."), "muted"));
    const std::initializer_list<std::pair<QString, QString>> kinds{
        {Ui::tr("Rows"), Ui::tr("A sample of each table, as CSV or JSON Lines; plain, gzip or zstd.")},
        {Ui::tr("Queries"), Ui::tr("An export of pg_stat_statements, or a file of SQL.")},
        {Ui::tr("Schema"), Ui::tr("The output of pg_dump --schema-only, for the foreign keys.")},
        {Ui::tr("Statistics"), Ui::tr("An export of pg_stats, where rows may not leave production.")}};
    for (const auto& [kind, what] : kinds) {
        column->addSpacing(16);
        column->addWidget(plainLabel(kind, "strong"));
        column->addWidget(plainLabel(what, "muted"));
    }
    column->addStretch();
    return page;
}

QWidget* ImportDialog::makeResults()
{
    for (QWidget* page : std::initializer_list<QWidget*>{m_preview, makeTablesPage(m_session),
                                                         new StatementsPage(m_session), makeScenarioPage(m_session)})
        m_tabs->addTab(page, page->accessibleName());
    m_tabs->setAccessibleName(Ui::tr("What was found"));
    m_notes->setObjectName("importNotes");
    m_notes->setAccessibleName(Ui::tr("Notes"));
    m_notes->setReadOnly(true);
    m_notes->setTabChangesFocus(true);

    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins(16, 6, 16, 14);
    column->setSpacing(10);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_notes);
    return results;
}

QLayout* ImportDialog::makeFooter()
{
    QPushButton* cancel = plainButton(Ui::tr("Cancel"));
    m_accept->setDefault(true);
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(160, 6);
    m_progress->setAccessibleName(Ui::tr("Progress"));
    connect(m_stop, &QPushButton::clicked, &m_session, &ImportSession::stopReading);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_accept, &QPushButton::clicked, this, &QDialog::accept);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(16, 10, 16, 10);
    row->setSpacing(10);
    row->addWidget(m_status, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_progress, m_stop, cancel, m_accept})
        row->addWidget(widget);
    return row;
}

void ImportDialog::importFiles(const std::vector<std::filesystem::path>& files)
{
    const auto before = static_cast<int>(m_session.files().size());
    if (!files.empty())
        m_session.add(files);
    if (std::ssize(m_session.files()) > before)
        m_files->selectRow(before);
    if (!isVisible())
        open();
}

void ImportDialog::chooseFiles()
{
    const auto& known = m_session.files();
    const QString folder = known.empty() ? QString() : qt(known.back().request.path.parent_path().string());
    std::vector<std::filesystem::path> files;
    for (const QString& file : QFileDialog::getOpenFileNames(this, Ui::tr("Add files"), folder))
        files.emplace_back(file.toStdString());
    importFiles(files);
}

void ImportDialog::present()
{
    const auto files = static_cast<int>(m_session.files().size());
    const int current = std::clamp(m_files->currentIndex().row(), 0, std::max(files - 1, 0));
    m_files->present(filesListing(m_session));
    m_files->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_files->selectRow(current);
    m_remove->setEnabled(files > 0);
    m_stack->setCurrentIndex(files > 0 ? 1 : 0);
    m_preview->present(current);

    QStringList notes;
    for (const std::string& note : m_session.imported() ? m_session.imported()->notes : std::vector<std::string>{})
        notes.append("• " + qt(note));
    m_notes->setPlainText(notes.join('\n'));
    constexpr qsizetype lettersInLine = 110;
    const qsizetype lines = std::min<qsizetype>(notes.size() + notes.join(QString()).size() / lettersInLine, 4);
    m_notes->setFixedHeight(static_cast<int>(lines) * fontMetrics().lineSpacing() + 18);
    m_notes->setVisible(!notes.empty());
    presentStatus();
}

void ImportDialog::presentStatus()
{
    const ImportSession::File* reading = m_session.beingRead();
    m_problem->setText(m_session.problem());
    m_problem->setVisible(!m_session.problem().isEmpty());
    m_progress->setVisible(reading != nullptr);
    m_stop->setVisible(reading != nullptr);
    m_accept->setEnabled(m_session.isReady());
    if (reading != nullptr) {
        m_status->setText(Ui::tr("Reading %1…").arg(qt(reading->request.path.filename().string())));
    } else if (m_session.isReady()) {
        QStringList designs;
        for (const std::string& design : m_session.imported()->designs)
            designs.append(qt(design));
        m_status->setText(Ui::tr("Designs: %1").arg(designs.join(", ")));
    } else {
        m_status->setText(m_session.isBusy() ? Ui::tr("Working out the scenario…") : QString());
    }
}

void ImportDialog::accept()
{
    if (m_session.isReady() && m_document.openText(m_session.imported()->text, m_session.scenarioFile()))
        QDialog::accept();
}

void ImportDialog::done(int result)
{
    QDialog::done(result);
    m_session.clear();
    m_tabs->setCurrentIndex(0);
}

void ImportDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter in a field or a cell ends the typing, not the dialog.
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (auto* button = qobject_cast<QPushButton*>(focusWidget()); enter && button != nullptr)
        return button->click();
    if (!enter || focusWidget() == nullptr || !focusWidget()->inherits("QLineEdit"))
        QDialog::keyPressEvent(event);
}

QAction* makeImportAction(Document& document, QWidget* window,
                          std::function<void(const std::vector<std::filesystem::path>&)>& importFiles)
{
    importFiles = [&document, window, dialog = std::make_shared<ImportDialog*>()](const auto& files) {
        if (*dialog == nullptr)
            *dialog = new ImportDialog(document, window);
        (*dialog)->importFiles(files);
    };
    auto* action = new QAction(Ui::tr("&Import Data…"), window);
    action->setIconText(Ui::tr("Import data"));
    action->setShortcut(Qt::CTRL | Qt::Key_I);
    QObject::connect(action, &QAction::triggered, window, [importFiles] { importFiles({}); });
    return action;
}

} // namespace shardlab::ui
