#include "ui/inspector/inspector.h"

#include "models/scenario/document.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/inspector/design_tab.h"
#include "ui/inspector/scenario_tabs.h"
#include "ui/inspector/text_tab.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QTabWidget>
#include <QTextBrowser>

namespace shardlab::ui {
namespace {

void writeLink(QTextCursor& cursor, const QString& text, const QString& target)
{
    QTextCharFormat link;
    link.setAnchor(true);
    link.setAnchorHref(target);
    link.setFontWeight(QFont::DemiBold);
    link.setFontUnderline(true);
    cursor.insertText(text, link);
    cursor.insertText(": ", {});
}

/// A problem in the open file starts with links to its line and to its field.
void writeProblem(QTextCursor& cursor, Diagnostic diagnostic, int number, const std::filesystem::path& file)
{
    if (diagnostic.origin.file == file) {
        if (diagnostic.origin.line > 0)
            writeLink(cursor, Ui::tr("Line %1").arg(diagnostic.origin.line), QString("line:%1").arg(number));
        if (!diagnostic.origin.key.empty())
            writeLink(cursor, qt(diagnostic.origin.key), QString("field:%1").arg(number));
        diagnostic.origin = {};
    }
    cursor.insertText(qt(diagnostic.text()), {});
}

} // namespace

Inspector::Inspector(Document& document)
    : m_document(document),
      m_tabs(new QTabWidget),
      m_design(new DesignTab(document)),
      m_forms(makeScenarioTabs(document)),
      m_text(new TextTab(document)),
      m_help(plainLabel({}, "muted")),
      m_problems(new QTextBrowser)
{
    setObjectName("inspector");
    m_tabs->setAccessibleName(Ui::tr("Editors"));
    m_tabs->addTab(m_design, Ui::tr("Design"));
    for (ScenarioTab* form : m_forms)
        m_tabs->addTab(form, form->accessibleName());
    m_tabs->addTab(m_text, Ui::tr("Text"));
    m_help->setObjectName("help");
    m_help->setAlignment(Qt::AlignTop);
    m_help->hide();
    m_problems->setObjectName("problems");
    m_problems->setAccessibleName(Ui::tr("Problems"));
    m_problems->setOpenLinks(false);
    m_problems->document()->setDocumentMargin(10);
    m_problems->hide();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_help);
    column->addWidget(m_problems);

    connect(&document.runner(), &Runner::changed, this, &Inspector::listProblems);
    connect(&document, &Document::pointedAt, this, &Inspector::reveal);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, const QWidget* now) { explain(now); });
    connect(m_tabs, &QTabWidget::currentChanged, m_help, &QWidget::hide);
    connect(m_problems, &QTextBrowser::anchorClicked, this, &Inspector::follow);
    connect(m_problems->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF size) { m_problems->setFixedHeight(std::min(qRound(size.height()) + 6, height() / 4)); });
}

Inspector::~Inspector()
{
    qApp->disconnect(this); // The focus moves as the fields go.
}

void Inspector::showEvent(QShowEvent* event)
{
    window()->installEventFilter(this);
    QFrame::showEvent(event);
}

bool Inspector::eventFilter(QObject* watched, QEvent* event)
{
    // What is still being typed is entered, so that closing asks about it.
    if (event->type() == QEvent::Close && focusWidget() != nullptr)
        focusWidget()->clearFocus();
    return QFrame::eventFilter(watched, event);
}

bool Inspector::showsText() const
{
    return m_tabs->currentWidget() == m_text;
}

QSize Inspector::minimumSizeHint() const
{
    // Room for all the tabs, as the style sheet spaces them.
    int width = 24;
    for (int index = 0; index < m_tabs->count(); ++index)
        width += fontMetrics().horizontalAdvance(m_tabs->tabText(index)) + 12;
    return {width, QFrame::minimumSizeHint().height()};
}

void Inspector::reveal(const std::vector<std::string>& path)
{
    if (path.empty())
        return;
    const auto form = std::ranges::find_if(m_forms, [&](const ScenarioTab* tab) { return tab->holds(path.front()); });
    Pane* pane = form != m_forms.end() ? static_cast<Pane*>(*form) : m_design;
    if (path.front() == "design" && path.size() > 1)
        m_document.select(path[1]);
    m_tabs->setCurrentWidget(pane);
    pane->reveal(path);
}

void Inspector::explain(const QWidget* focused)
{
    for (; focused != nullptr && isAncestorOf(focused); focused = focused->parentWidget()) {
        if (const auto* field = dynamic_cast<const Field*>(focused); field != nullptr && !field->help().isEmpty()) {
            m_help->setText(field->help());
            m_help->show();
            return;
        }
    }
}

void Inspector::follow(const QUrl& link)
{
    const Diagnostic diagnostic = m_document.runner().diagnostics().at(link.path().toULong());
    const KeyPath path = settingAtFault(diagnostic, m_document);
    // A key that is no setting has no field.
    if (link.scheme() == "field" && !showsText() && Slot::at(m_document.outline(), path))
        reveal(path);
    else
        showLine(diagnostic.origin.line);
}

void Inspector::listProblems()
{
    const std::vector<Diagnostic>& diagnostics = m_document.runner().diagnostics();
    QStringList texts;
    for (const Diagnostic& diagnostic : diagnostics)
        texts.append(qt(diagnostic.text()));
    if (std::exchange(m_listed, texts) == texts)
        return;
    m_problems->clear();
    QTextCursor cursor(m_problems->document());
    QTextBlockFormat spaced;
    spaced.setTopMargin(6);
    cursor.beginEditBlock();
    for (int number = 0; const Diagnostic& diagnostic : diagnostics) {
        if (!cursor.atStart())
            cursor.insertBlock(spaced);
        writeProblem(cursor, diagnostic, number++, m_document.file());
    }
    cursor.endEditBlock();
    m_problems->moveCursor(QTextCursor::Start);
    m_problems->setVisible(!diagnostics.empty());
    // A file that has never been valid was written as text, and is best mended so.
    if (!diagnostics.empty() && !m_document.runner().scenario() && !showsText() && !m_document.isModified())
        showLine(diagnostics.front().origin.line);
}

void Inspector::showLine(int line)
{
    m_tabs->setCurrentWidget(m_text);
    m_text->goToLine(line);
}

} // namespace shardlab::ui
