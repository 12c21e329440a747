#include "ui/inspector/text_tab.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSyntaxHighlighter>
#include <QToolTip>

#include <algorithm>

namespace shardlab::ui {
namespace {

class TomlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression token(R"((#.*)|("(?:[^"\\]|\\.)*+"|'[^']*')|(^\[[^#]*\]))"
                                              R"(|((?<![\w.-])(?:[-+]?\d[\w.:+-]*+|true|false)(?!\w|\s*=)))");
        const Theme& theme = currentTheme();
        const std::array colors{theme.muted, theme.good, theme.accent, theme.design(5)};
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colors.at(match.lastCapturedIndex() - 1));
        }
    }
};

} // namespace

TextTab::TextTab(Document& document) : m_document(document), m_gutter(new QWidget(this))
{
    setAccessibleName(Ui::tr("Scenario text"));
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(scaledFont(0.93).pointSizeF());
    setFont(fixed);
    this->document()->setDocumentMargin(6);
    new TomlHighlighter(this->document());
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &TextTab::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::textChanged, this, &TextTab::storeText);
    connect(&document, &Document::textChanged, this, &TextTab::loadText);
    connect(&document.runner(), &Runner::changed, this, &TextTab::markProblems);
}

void TextTab::goToLine(int line)
{
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
    setFocus();
}

bool TextTab::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        // There is one history, the document's, so these keys go to the window's actions.
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    if (event->type() == QEvent::StyleChange) {
        if (auto* highlighter = document()->findChild<QSyntaxHighlighter*>())
            highlighter->rehighlight();
        markProblems();
    }
    const bool handled = QPlainTextEdit::event(event);
    if (event->type() == QEvent::Resize)
        placeGutter();
    return handled;
}

bool TextTab::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    const auto problem = m_problems.find(cursorForPosition(help->pos()).blockNumber());
    QToolTip::showText(help->globalPos(), problem == m_problems.end() ? QString() : plainToolTip(problem->second),
                       this);
    return true;
}

bool TextTab::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void TextTab::placeGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 16;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, height());
}

void TextTab::paintGutter()
{
    const Theme& theme = currentTheme();
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), theme.card);
    painter.setFont(font());
    painter.setClipRect(0, 0, m_gutter->width(), viewport()->height());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > viewport()->height())
            break;
        const QRectF box(0, line.top(), m_gutter->width(), fontMetrics().height());
        const bool faulty = m_problems.contains(block.blockNumber());
        if (faulty)
            painter.fillRect(box, theme.bad);
        painter.setPen(faulty ? theme.card : block == textCursor().block() ? theme.text : theme.muted);
        painter.drawText(box.adjusted(0, 0, -5, 0), Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

QString TextTab::typed() const
{
    // Not toPlainText(), which would turn no-break spaces into ordinary ones.
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void TextTab::storeText()
{
    QString text = typed();
    // Highlighting reports a change too.
    if (m_copying || text == qt(m_document.text()).replace("\r\n", "\n"))
        return;
    const QScopedValueRollback copying(m_copying, true);
    if (m_document.text().find("\r\n") != std::string::npos)
        text.replace('\n', "\r\n");
    m_document.type(text.toStdString());
}

void TextTab::loadText()
{
    if (m_copying)
        return;
    const QScopedValueRollback copying(m_copying, true);
    const QString before = typed();
    const QString after = qt(m_document.text()).replace("\r\n", "\n");
    // Replacing only what differs keeps the place, and leaves the cursor at the change.
    const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
                      before.rbegin();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(before.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(after.mid(head, after.size() - head - tail));
    if (m_document.history().count() == 0) // Just opened.
        cursor.setPosition(0);
    setTextCursor(cursor);
}

void TextTab::markProblems()
{
    QList<QTextEdit::ExtraSelection> marks;
    m_problems.clear();
    for (const Diagnostic& diagnostic : m_document.runner().diagnostics()) {
        const QTextBlock block = document()->findBlockByNumber(diagnostic.origin.line - 1);
        if (!block.isValid() || diagnostic.origin.file != m_document.file())
            continue;
        m_problems.try_emplace(block.blockNumber(), qt(Diagnostic{{}, diagnostic.problem, diagnostic.remedy}.text()));
        QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
        mark.format.setBackground(currentTheme().badWash);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append(mark);
    }
    setExtraSelections(marks);
    m_gutter->update();
}

} // namespace shardlab::ui
