#include "ui/window/workbench.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/inspector/inspector.h"
#include "ui/pages/pages.h"
#include "ui/pages/scorecards.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace shardlab::ui {
namespace {

constexpr int formWidth = 322;
constexpr int sideWidth = 270;
constexpr int roomyHeight = 860;
constexpr int gap = 10;

constexpr auto formWidthKey = "layout/formWidth";
constexpr auto textWidthKey = "layout/textWidth";
constexpr auto sideWidthKey = "layout/sideWidth";
constexpr auto editorKey = "layout/editor";
constexpr auto pageKey = "layout/page";
constexpr auto sideKey = "layout/findings";
constexpr auto bottomKey = "layout/timeline";

/// An action for each tab, the first nine with the modifier and a digit.
QList<QAction*> addTabActions(QMenu& menu, QTabBar& tabs, Qt::Modifier modifier)
{
    QList<QAction*> actions;
    for (int index = 0; index < tabs.count(); ++index) {
        QAction* action = menu.addAction(tabs.tabText(index), &tabs, [&tabs, index] {
            if (!tabs.isTabVisible(index))
                return;
            tabs.setCurrentIndex(index);
            tabs.setFocus(Qt::MouseFocusReason);
        });
        if (index < 9)
            action->setShortcut(modifier | static_cast<Qt::Key>(Qt::Key_1 + index));
        QObject::connect(&menu, &QMenu::aboutToShow, action,
                         [&tabs, action, index] { action->setEnabled(tabs.isTabVisible(index)); });
        QObject::connect(&menu, &QMenu::aboutToHide, action, [action] { action->setEnabled(true); });
        actions.append(action);
    }
    return actions;
}

void selectTab(QTabBar& tabs, const QString& title)
{
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == title)
            tabs.setCurrentIndex(index);
    }
}

QString whyNoResults(Runner::State state)
{
    switch (state) {
    case Runner::State::Running: return Ui::tr("Simulating each design on the same requests…");
    case Runner::State::Invalid: return Ui::tr("Mend the problems on the left to see results.");
    default: return Ui::tr("Press F5 to simulate.");
    }
}

/// The first widget in a pane that Tab would reach, or the one of its set that is checked.
QWidget* firstStopIn(QWidget* pane)
{
    QWidget* first = nullptr;
    for (QWidget* widget : QList{pane} + pane->findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled() || (widget->focusPolicy() & Qt::TabFocus) == 0)
            continue;
        if (first == nullptr || (widget->parent() == first->parent() && widget->property("checked").toBool()))
            first = widget;
    }
    return first;
}

} // namespace

Workbench::Workbench(Document& document, const Features& features, QAction* duplicate)
    : m_document(document),
      m_features(features),
      m_inspector(new Inspector(document)),
      m_tabs(new QTabBar),
      m_stack(new QStackedWidget),
      m_middle(new QSplitter),
      m_waiting(plainLabel({}, "muted")),
      m_showSide(new QAction(Ui::tr("&Findings"), this)),
      m_showBottom(new QAction(Ui::tr("&Timeline"), this))
{
    setChildrenCollapsible(false);
    setHandleWidth(1);
    addWidget(m_inspector);
    addWidget(makeResults(duplicate));
    setStretchFactor(1, 1);
    m_showSide->setShortcut(Qt::Key_F9);
    m_showBottom->setShortcut(Qt::SHIFT | Qt::Key_F9);
    for (QAction* toggle : {m_showSide, m_showBottom})
        toggle->setCheckable(true);
    restoreLayout();

    for (QAction* toggle : {m_showSide, m_showBottom})
        connect(toggle, &QAction::toggled, this, &Workbench::refresh);
    connect(&m_inspector->tabs(), &QTabWidget::currentChanged, this, &Workbench::fitInspector);
    connect(m_tabs, &QTabBar::currentChanged, this, &Workbench::showCurrentPage);
    connect(&document.runner(), &Runner::changed, this, &Workbench::refresh);
    connect(&document, &Document::selectionChanged, this, &Workbench::refresh);
}

void Workbench::resizeEvent(QResizeEvent* event)
{
    m_scorecards->setCramped(height() < roomyHeight);
    QSplitter::resizeEvent(event);
}

QWidget* Workbench::makeResults(QAction* duplicate)
{
    m_scorecards = new Scorecards(duplicate, [this](const std::string& design) { m_document.select(design); });
    m_tabs->setObjectName("pages");
    m_tabs->setAccessibleName(Ui::tr("Pages"));
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_pages = makePages(m_features.viewing);
    for (Page* page : m_pages)
        addPage(page);
    for (QWidget* page : m_features.pages)
        addPage(page);
    m_waiting->setAlignment(Qt::AlignCenter);
    m_stack->addWidget(m_waiting);
    // So that no page, shown or not, can make the window larger than a small screen.
    m_stack->setMinimumSize(320, 160);

    m_middle->setObjectName("gap");
    m_middle->setChildrenCollapsible(false);
    m_middle->setHandleWidth(gap);
    m_middle->addWidget(m_stack);
    m_middle->addWidget(m_features.sidePanel);
    m_middle->setStretchFactor(0, 1);
    m_middle->setStretchFactor(1, 0);

    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins(12, 12, 12, 12);
    column->setSpacing(0);
    column->addWidget(m_scorecards);
    column->addSpacing(4);
    column->addWidget(m_tabs);
    column->addSpacing(gap);
    auto* lower = new QVBoxLayout;
    column->addLayout(lower, 1);
    lower->setSpacing(gap);
    lower->addWidget(m_middle, 1);
    lower->addWidget(m_features.bottomPanel);
    return results;
}

void Workbench::addPage(QWidget* page)
{
    m_stack->addWidget(page);
    m_tabs->addTab(page->accessibleName());
}

QList<QAction*> Workbench::fillViewMenu(QMenu& menu)
{
    QList<QAction*> actions = addTabActions(*menu.addMenu(Ui::tr("Pa&ge")), *m_tabs, Qt::CTRL) +
                              addTabActions(*menu.addMenu(Ui::tr("&Editor")), *m_inspector->tabs().tabBar(), Qt::ALT);
    actions << menu.addAction(Ui::tr("Ne&xt Page"), Qt::CTRL | Qt::Key_PageDown, this, [this] { turnPage(1); })
            << menu.addAction(Ui::tr("Pre&vious Page"), Qt::CTRL | Qt::Key_PageUp, this, [this] { turnPage(-1); })
            << menu.addAction(Ui::tr("Next Pane&l"), Qt::Key_F6, this, &Workbench::focusNextPane);
    menu.addSeparator();
    menu.addActions({m_showSide, m_showBottom});
    return actions << m_showSide << m_showBottom;
}

QVariantMap Workbench::arrangement() const
{
    QVariantMap settings;
    // Before it has been shown, the widths are not those that it was given.
    if (m_document.isOpen()) {
        settings.insert(m_editingText ? textWidthKey : formWidthKey, m_inspector->width());
        settings.insert(m_editingText ? formWidthKey : textWidthKey, m_otherWidth);
    }
    if (m_features.sidePanel->isVisible())
        settings.insert(sideWidthKey, m_features.sidePanel->width());
    settings.insert(editorKey, m_inspector->tabs().tabText(m_inspector->tabs().currentIndex()));
    settings.insert(pageKey, m_tabs->tabText(m_tabs->currentIndex()));
    settings.insert(sideKey, m_showSide->isChecked());
    settings.insert(bottomKey, m_showBottom->isChecked());
    return settings;
}

void Workbench::restoreLayout()
{
    const QSettings settings;
    QTabWidget& editors = m_inspector->tabs();
    selectTab(*editors.tabBar(), settings.value(editorKey).toString());
    selectTab(*m_tabs, settings.value(pageKey).toString());
    m_showSide->setChecked(settings.value(sideKey, true).toBool());
    m_showBottom->setChecked(settings.value(bottomKey, true).toBool());
    int width = settings.value(formWidthKey, formWidth).toInt();
    m_otherWidth = settings.value(textWidthKey, m_otherWidth).toInt();
    m_editingText = editors.currentIndex() + 1 == editors.count();
    if (m_editingText)
        std::swap(width, m_otherWidth);
    setSizes({width, 1});
    m_middle->setSizes({1, settings.value(sideWidthKey, sideWidth).toInt()});
}

/// Text, which is the last editor, needs more width than a form, so each of the two keeps its own.
void Workbench::fitInspector()
{
    const bool text = m_inspector->tabs().currentIndex() + 1 == m_inspector->tabs().count();
    if (std::exchange(m_editingText, text) == text)
        return;
    const int wanted = std::exchange(m_otherWidth, sizes().front());
    setSizes({wanted, width() - handleWidth() - wanted});
}

void Workbench::turnPage(int step)
{
    int index = m_tabs->currentIndex();
    do
        index = (index + step + m_tabs->count()) % m_tabs->count();
    while (!m_tabs->isTabVisible(index));
    m_tabs->setCurrentIndex(index);
}

void Workbench::focusNextPane()
{
    QList<QWidget*> panes{m_inspector, m_scorecards, m_tabs, m_stack, m_features.sidePanel, m_features.bottomPanel};
    panes.removeIf([](QWidget* pane) { return firstStopIn(pane) == nullptr; });
    const auto current =
        std::ranges::find_if(panes, [](QWidget* pane) { return pane->isAncestorOf(QApplication::focusWidget()); });
    if (panes.isEmpty())
        return;
    window()->setAttribute(Qt::WA_KeyboardFocusChange);
    firstStopIn(current >= panes.end() - 1 ? panes.front() : *(current + 1))->setFocus(Qt::TabFocusReason);
}

void Workbench::showCurrentPage()
{
    const int index = m_tabs->currentIndex();
    const bool waiting = index < std::ssize(m_pages) && !m_document.runner().results();
    m_stack->setCurrentWidget(waiting ? m_waiting : m_stack->widget(index));
}

void Workbench::refresh()
{
    const Runner& runner = m_document.runner();
    const bool stale = std::ranges::all_of(
        runner.standings(), [](const auto& entry) { return entry.second.basis == Standing::Basis::Stale; });
    const Shown shown{runner.results(), m_document.selectedDesign(), stale, runner.standings()};
    m_scorecards->present(m_document.designs(), shown);
    for (const auto& present : m_features.presenters)
        present(shown);
    for (int index = 0; Page * page : m_pages) {
        page->present(shown);
        if (shown.results) {
            const bool applies = page->appliesTo(*shown.results);
            if (!applies && m_tabs->currentIndex() == index)
                m_tabs->setCurrentIndex(0);
            if (applies != m_tabs->isTabVisible(index))
                m_tabs->setTabVisible(index, applies);
        }
        ++index;
    }
    m_waiting->setText(whyNoResults(runner.state()));
    showCurrentPage();
    m_features.sidePanel->setVisible(shown.results && m_showSide->isChecked());
    m_features.bottomPanel->setVisible(m_showBottom->isChecked());
}

} // namespace shardlab::ui
