#include "ui/window/main_window.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/document/design_text.h"
#include "ui/inspector/inspector.h"
#include "ui/pages/pages.h"
#include "ui/pages/scorecards.h"
#include "ui/window/file_actions.h"
#include "ui/window/header_bar.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

namespace shardlab::ui {
namespace {

constexpr auto appearanceKey = "appearance";
constexpr auto geometryKey = "geometry";

Appearance savedAppearance()
{
    return static_cast<Appearance>(std::clamp(QSettings().value(appearanceKey).toInt(), 0, 2));
}

void addAppearanceMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(Ui::tr("&Appearance"));
    auto* group = new QActionGroup(menu);
    for (const auto& [appearance, text] : {std::pair{Appearance::System, Ui::tr("As the &Desktop")},
                                           {Appearance::Light, Ui::tr("&Light")},
                                           {Appearance::Dark, Ui::tr("Dar&k")}}) {
        QAction* action = group->addAction(menu->addAction(text, menu, [chosen = appearance] {
            QSettings().setValue(appearanceKey, static_cast<int>(chosen));
            applyAppearance(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    }
}

void addTabActions(QMenu& menu, QTabWidget& tabs, Qt::Modifier modifier)
{
    for (int index = 0; index < std::min(tabs.count(), 9); ++index) {
        QAction* action = menu.addAction(tabs.tabText(index), modifier | static_cast<Qt::Key>(Qt::Key_1 + index), &tabs,
                                         [&tabs, index] {
                                             if (!tabs.isTabVisible(index))
                                                 return;
                                             tabs.setCurrentIndex(index);
                                             tabs.currentWidget()->setFocus();
                                         });
        QObject::connect(&menu, &QMenu::aboutToShow, action,
                         [&tabs, action, index] { action->setEnabled(tabs.isTabVisible(index)); });
        QObject::connect(&menu, &QMenu::aboutToHide, action, [action] { action->setEnabled(true); });
    }
    menu.addSeparator();
}

} // namespace

MainWindow::MainWindow() : m_files(new FileActions(m_document, this))
{
    applyAppearance(savedAppearance());
    setWindowIcon(QIcon(":/shardlab.svg"));
    QMenu* file = menuBar()->addMenu(Ui::tr("&File"));
    m_files->addTo(*file);
    m_features = makeFeatures(m_document, this);
    file->addSeparator();
    file->addActions(m_features.fileActions);
    file->addSeparator();
    file->addAction(Ui::tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    const QList<QAction*> common = QList{m_files->openAction(), m_files->saveAction()} + m_features.headerActions +
                                   addEditMenu() + m_features.prominentActions;
    QMenu* view = menuBar()->addMenu(Ui::tr("&View"));
    addRunMenu();

    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new HeaderBar(m_document, common, m_run, m_cancel));
    column->addWidget(makeBody(), 1);
    fillViewMenu(view);
    m_files->listExamples(*menuBar()->addMenu(Ui::tr("E&xamples")));

    connect(&m_document.runner(), &Runner::changed, this, &MainWindow::refresh);
    connect(&m_document, &Document::selectionChanged, this, &MainWindow::refresh);
    connect(&m_document.history(), &QUndoStack::cleanChanged, this, [this](bool clean) { setWindowModified(!clean); });
    connect(&m_document, &Document::fileChanged, this,
            [this] { setWindowTitle(qt(m_document.file().filename().string()) + "[*]"); });
    connect(&m_document, &Document::editRefused, this,
            [this](const QString& reason) { showProblem(this, Ui::tr("The change could not be made."), reason); });
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    centralWidget()->setFocus();
}

MainWindow::~MainWindow()
{
    // The views refer to the document, which as a member would otherwise go first.
    m_document.history().disconnect(this);
    delete centralWidget();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
    QSettings().setValue(geometryKey, saveGeometry());
}

/// Returns the actions that the header shows too.
QList<QAction*> MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(Ui::tr("&Edit"));
    QAction* undo = m_document.history().createUndoAction(this, Ui::tr("&Undo"));
    QAction* redo = m_document.history().createRedoAction(this, Ui::tr("&Redo"));
    undo->setIconText(Ui::tr("Undo"));
    redo->setIconText(Ui::tr("Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    menu->addActions({undo, redo});
    menu->addSeparator();
    m_duplicate =
        menu->addAction(Ui::tr("&Duplicate Design"), Qt::CTRL | Qt::Key_D, this, &MainWindow::duplicateDesign);
    m_duplicate->setIconText("+");
    m_duplicate->setToolTip(Ui::tr("Duplicate the selected design"));
    m_remove = menu->addAction(Ui::tr("Re&move Design"), this, &MainWindow::removeDesign);
    m_remove->setIconText(Ui::tr("Remove"));
    m_remove->setToolTip(Ui::tr("Remove the selected design"));
    return {undo, redo};
}

void MainWindow::fillViewMenu(QMenu* menu)
{
    addTabActions(*menu, *m_tabs, Qt::CTRL);
    addTabActions(*menu, m_inspector->tabs(), Qt::ALT);
    menu->addAction(Ui::tr("&Next Design"), Qt::CTRL | Qt::Key_BracketRight, this, [this] { selectNeighbour(1); });
    menu->addAction(Ui::tr("&Previous Design"), Qt::CTRL | Qt::Key_BracketLeft, this, [this] { selectNeighbour(-1); });
    menu->addSeparator();
    addAppearanceMenu(*menu);
}

void MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(Ui::tr("&Simulation"));
    m_run = menu->addAction(Ui::tr("&Run"), Qt::Key_F5, &m_document, &Document::run);
    m_cancel = menu->addAction(Ui::tr("&Cancel"), Qt::Key_Escape, &m_document.runner(), &Runner::cancel);
    menu->addSeparator();
    menu->addActions(m_features.studyActions);
}

QWidget* MainWindow::makeResults()
{
    m_scorecards = new Scorecards(m_duplicate, [this](const std::string& design) { m_document.select(design); });
    m_tabs = new QTabWidget;
    m_tabs->setObjectName("pages");
    m_tabs->setAccessibleName(Ui::tr("Pages"));
    m_pages = makePages();
    for (Page* page : m_pages)
        m_tabs->addTab(page, page->accessibleName());
    for (QWidget* page : m_features.pages)
        m_tabs->addTab(page, page->accessibleName());
    m_waiting = plainLabel({}, "muted");
    m_waiting->setAlignment(Qt::AlignCenter);

    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins(12, 12, 12, 12);
    column->setSpacing(6);
    column->addWidget(m_scorecards);
    auto* row = new QHBoxLayout;
    column->addLayout(row, 1);
    row->setSpacing(10);
    row->addWidget(m_waiting, 1);
    row->addWidget(m_tabs, 3);
    row->addWidget(m_features.sidePanel, 1);
    if (m_features.bottomPanel != nullptr)
        column->addWidget(m_features.bottomPanel);
    return results;
}

QSplitter* MainWindow::makeBody()
{
    m_inspector = new Inspector(m_document, m_remove);
    auto* body = new QSplitter;
    body->setChildrenCollapsible(false);
    body->setHandleWidth(1);
    body->addWidget(m_inspector);
    body->addWidget(makeResults());
    body->setStretchFactor(1, 1);
    body->setSizes({276, 1000});
    // Text needs more width than a form, so each of the two keeps its own.
    connect(&m_inspector->tabs(), &QTabWidget::currentChanged, body, [body, other = 480]() mutable {
        const int width = std::exchange(other, body->sizes().front());
        body->setSizes({width, body->width() - width});
    });
    return body;
}

void MainWindow::duplicateDesign()
{
    const std::string original = m_document.selectedDesign();
    const std::string copy = nameForCopy(m_document.outline(), original);
    m_document.edit(Ui::tr("duplication of a design"),
                    [&](const std::string& text) { return withCopy(text, original, copy); });
    m_document.select(copy);
}

void MainWindow::removeDesign()
{
    m_document.edit(Ui::tr("removal of a design"),
                    [&](const std::string& text) { return withoutDesign(text, m_document.selectedDesign()); });
}

void MainWindow::selectNeighbour(int step)
{
    const std::vector<std::string>& designs = m_document.designs();
    if (designs.empty())
        return;
    const auto index = std::ranges::find(designs, m_document.selectedDesign()) - designs.begin();
    m_document.select(designs[(index + step + std::ssize(designs)) % std::ssize(designs)]);
}

void MainWindow::refresh()
{
    const Runner& runner = m_document.runner();
    const std::string& selected = m_document.selectedDesign();
    const bool running = runner.state() == Runner::State::Running;
    const Shown shown{runner.results(), selected, runner.state() != Runner::State::UpToDate};
    m_inspector->select(selected);
    m_scorecards->present(m_document.designs(), shown);
    for (const auto& present : m_features.presenters)
        present(shown);
    for (Page* page : m_pages) {
        page->present(shown);
        if (shown.results)
            m_tabs->setTabVisible(m_tabs->indexOf(page), page->appliesTo(*shown.results));
    }
    m_tabs->setVisible(shown.results != nullptr);
    m_features.sidePanel->setVisible(shown.results != nullptr);
    m_waiting->setVisible(!shown.results);
    m_waiting->setText(running ? Ui::tr("Simulating each design on the same requests…")
                       : runner.state() == Runner::State::Invalid
                           ? Ui::tr("Mend the problems on the left to see results.")
                           : Ui::tr("Press F5 to simulate."));
    const bool editable = bool(m_document.outline()["design"][selected]);
    m_duplicate->setEnabled(editable);
    m_remove->setEnabled(editable && m_document.designs().size() > 1);
    m_cancel->setEnabled(running);
}

} // namespace shardlab::ui
