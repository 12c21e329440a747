#include "ui/window/main_window.h"

#include "ui/controls/file_drops.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/document/design_text.h"
#include "ui/document/references.h"
#include "ui/window/file_actions.h"
#include "ui/window/header_bar.h"
#include "ui/window/help.h"
#include "ui/window/notices.h"
#include "ui/window/safeguards.h"
#include "ui/window/start_page.h"
#include "ui/window/workbench.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace shardlab::ui {
namespace {

constexpr auto appearanceKey = "appearance";
constexpr auto geometryKey = "geometry";

Appearance savedAppearance()
{
    return static_cast<Appearance>(std::clamp(QSettings().value(appearanceKey).toInt(), 0, 2));
}

void addAppearanceMenu(QMenu& view, const Remember& remember)
{
    QMenu* menu = view.addMenu(Ui::tr("&Appearance"));
    auto* group = new QActionGroup(menu);
    for (const auto& [appearance, text] : {std::pair{Appearance::System, Ui::tr("As the &Desktop")},
                                           {Appearance::Light, Ui::tr("&Light")},
                                           {Appearance::Dark, Ui::tr("Dar&k")}}) {
        QAction* action = group->addAction(menu->addAction(text, menu, [remember, chosen = appearance] {
            remember({{appearanceKey, static_cast<int>(chosen)}});
            applyAppearance(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    }
}

/// Each hands its keys to the widget that has the focus, which alone knows what they mean there.
void addClipboardActions(QMenu& menu)
{
    for (const auto& [key, text] : {std::pair{QKeySequence::Cut, Ui::tr("Cu&t")},
                                    {QKeySequence::Copy, Ui::tr("&Copy")},
                                    {QKeySequence::Paste, Ui::tr("&Paste")},
                                    {QKeySequence::SelectAll, Ui::tr("Select &All")}}) {
        const QKeySequence keys(key);
        menu.addAction(text + '\t' + keys.toString(QKeySequence::NativeText), &menu, [keys] {
            QKeyEvent press(QEvent::KeyPress, keys[0].key(), keys[0].keyboardModifiers());
            if (QWidget* focused = QApplication::focusWidget())
                QApplication::sendEvent(focused, &press);
        });
    }
}

} // namespace

MainWindow::MainWindow()
    : m_notices(new Notices),
      m_files(new FileActions(m_document, this, std::bind_front(&MainWindow::remember, this))),
      m_scenarioActions(new QActionGroup(this))
{
    applyAppearance(savedAppearance());
    // Under a style sheet, every widget is restyled and measured each time that it or an ancestor joins a layout.
    const QString sheet = qApp->styleSheet();
    qApp->setStyleSheet({});
    setWindowIcon(QIcon(":/shardlab.svg"));
    m_scenarioActions->setExclusive(false);
    m_features = makeFeatures(m_document, this);
    addFileMenu();
    const QList<QAction*> history = addEditMenu();
    m_workbench = new Workbench(m_document, m_features, m_duplicate);
    addViewMenu();
    addRunMenu();
    addHelpMenu(*menuBar());
    arrange(history);
    qApp->setStyleSheet(sheet);
    m_safeguards = new Safeguards(m_document, *m_notices);

    connect(&m_document.runner(), &Runner::changed, this, &MainWindow::enableActions);
    connect(&m_document, &Document::selectionChanged, this, &MainWindow::enableActions);
    connect(&m_document, &Document::replaced, this, &MainWindow::welcome);
    connect(&m_document.history(), &QUndoStack::cleanChanged, this, [this](bool clean) { setWindowModified(!clean); });
    connect(&m_document, &Document::fileChanged, this,
            [this] { setWindowTitle(qt(m_document.file().filename().string()) + "[*]"); });
    connect(&m_document, &Document::editRefused, this,
            [this](const QString& reason) { showProblem(this, Ui::tr("The change could not be made."), reason); });
    setWindowTitle(Ui::tr("Start") + "[*]");
    acceptFileDrops(this, std::bind_front(&MainWindow::openDropped, this));
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    showStartPage(true);
}

MainWindow::~MainWindow()
{
    // The views refer to the document, which as a member would otherwise go first.
    m_document.history().disconnect(this);
    delete centralWidget();
}

void MainWindow::keepRecoveryCopies(const QString& folder)
{
    m_safeguards->keepRecoveryCopies(folder);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
    if (!event->isAccepted())
        return;
    m_safeguards->closeInOrder();
    QVariantMap arrangement = m_workbench->arrangement();
    arrangement[geometryKey] = saveGeometry();
    remember(arrangement);
}

void MainWindow::remember(const QVariantMap& preferences)
{
    if (const std::optional<QString> failure = writePreferences(preferences))
        m_notices->post(Notices::Topic::PreferencesFailure,
                        Ui::tr("Recent files and the window's appearance cannot be remembered: %1").arg(*failure),
                        {{Ui::tr("Dismiss")}});
    else
        m_notices->withdraw(Notices::Topic::PreferencesFailure);
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(Ui::tr("&File"));
    m_files->addTo(*menu);
    menu->addSeparator();
    menu->addActions(m_features.fileActions);
    for (QAction* action : m_features.fileActions) {
        if (!m_features.headerActions.contains(action))
            forScenario(action);
    }
    menu->addSeparator();
    menu->addAction(Ui::tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);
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
    addClipboardActions(*menu);
    menu->addSeparator();
    m_duplicate =
        menu->addAction(Ui::tr("&Duplicate Design"), Qt::CTRL | Qt::Key_D, this, &MainWindow::duplicateDesign);
    m_duplicate->setIconText("+");
    m_duplicate->setToolTip(Ui::tr("Duplicate the selected design"));
    m_remove = menu->addAction(Ui::tr("Re&move Design"), this, &MainWindow::removeDesign);
    m_remove->setToolTip(Ui::tr("Remove the selected design"));
    for (QAction* action : {undo, redo, m_duplicate, m_remove})
        forScenario(action);
    return {undo, redo};
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(Ui::tr("&View"));
    menu->addAction(Ui::tr("&Start Page"), Qt::ALT | Qt::Key_Home, this,
                    [this] { showStartPage(!m_document.isOpen() || m_screens->currentIndex() != 0); });
    m_back = new QAction(Ui::tr("Back to the open scenario"), this);
    connect(m_back, &QAction::triggered, this, [this] { showStartPage(false); });
    menu->addSeparator();
    forScenario(
        menu->addAction(Ui::tr("&Next Design"), Qt::CTRL | Qt::Key_BracketRight, this, [this] { selectNeighbour(1); }));
    forScenario(menu->addAction(Ui::tr("&Previous Design"), Qt::CTRL | Qt::Key_BracketLeft, this,
                                [this] { selectNeighbour(-1); }));
    menu->addSeparator();
    for (QAction* action : m_workbench->fillViewMenu(*menu))
        forScenario(action);
    menu->addSeparator();
    addAppearanceMenu(*menu, std::bind_front(&MainWindow::remember, this));
    menu->addAction(Ui::tr("F&ull Screen"), Qt::Key_F11, this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(Ui::tr("&Simulation"));
    m_run = menu->addAction(Ui::tr("&Run"), Qt::Key_F5, &m_document, &Document::run);
    m_cancel = menu->addAction(Ui::tr("&Cancel"), Qt::Key_Escape, &m_document.runner(), &Runner::cancel);
    menu->addSeparator();
    menu->addActions(m_features.studyActions);
    for (QAction* action : QList{m_run, m_cancel} + m_features.studyActions)
        forScenario(action);
}

void MainWindow::arrange(const QList<QAction*>& history)
{
    const auto stacked = [](QWidget* top, QWidget* rest) {
        auto* both = new QWidget;
        auto* column = new QVBoxLayout(both);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(top);
        column->addWidget(rest, 1);
        return both;
    };
    const QList plain = QList{m_files->openAction(), m_files->saveAction()} + m_features.headerActions + history;
    m_screens = new QStackedWidget;
    m_screens->addWidget(new StartPage(*m_files, QList{m_files->newAction(), m_files->openAction()} +
                                                     m_features.headerActions + QList{m_back}));
    m_screens->addWidget(
        stacked(new HeaderBar(m_document, {plain, m_features.prominentActions, m_run, m_cancel}), m_workbench));
    setCentralWidget(stacked(m_notices, m_screens));
}

QAction* MainWindow::forScenario(QAction* action)
{
    return m_scenarioActions->addAction(action);
}

void MainWindow::showStartPage(bool start)
{
    m_back->setVisible(m_document.isOpen());
    m_scenarioActions->setEnabled(!start);
    m_screens->setCurrentIndex(start ? 0 : 1);
    if (start)
        m_notices->withdraw(Notices::Topic::Hint);
    m_screens->currentWidget()->setFocus();
}

/// Shows a scenario that has just been opened, with its experiment if it is an example that has one.
void MainWindow::welcome()
{
    showStartPage(false);
    m_notices->withdraw(Notices::Topic::Hint);
    const auto example = std::ranges::find(m_files->examples(), m_document.file(), &Example::file);
    if (example != m_files->examples().end() && !example->experiment.empty())
        m_notices->post(Notices::Topic::Hint, Ui::tr("Try this. %1").arg(qt(example->experiment)),
                        {{Ui::tr("Got it")}});
}

void MainWindow::openDropped(const std::vector<std::filesystem::path>& files)
{
    const auto scenario = std::ranges::find_if(files, [](const std::filesystem::path& file) {
        return qt(file.string()).endsWith(".toml", Qt::CaseInsensitive);
    });
    if (scenario == files.end())
        m_features.importFiles(files);
    else
        m_files->open(*scenario);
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
    m_document.edit(Ui::tr("removal of a design"), [&](const std::string& text) {
        return withRemoved(text, {Noun::Design, m_document.selectedDesign()});
    });
}

void MainWindow::selectNeighbour(int step)
{
    const std::vector<std::string>& designs = m_document.designs();
    if (designs.empty())
        return;
    const auto index = std::ranges::find(designs, m_document.selectedDesign()) - designs.begin();
    m_document.select(designs[(index + step + std::ssize(designs)) % std::ssize(designs)]);
}

void MainWindow::enableActions()
{
    const bool editable = bool(m_document.outline()["design"][m_document.selectedDesign()]);
    m_duplicate->setEnabled(editable);
    m_remove->setEnabled(editable && m_document.designs().size() > 1);
    m_cancel->setEnabled(m_document.runner().state() == Runner::State::Running);
}

} // namespace shardlab::ui
