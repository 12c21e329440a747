#include "ui/report/text_box.h"

#include "ui/controls/theme.h"

#include <QPainter>
#include <QRegularExpression>

namespace shardlab::ui::report {

namespace {

/// Inter would redraw "2x4" and "->", with glyphs that a PDF's reader cannot copy. Only shaping tells it to, which
/// accents and joined scripts need.
QFont literal(QFont font, const QString& text)
{
    static const QRegularExpression needsShaping(R"([^\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Common}])");
    if (!text.contains(needsShaping))
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

} // namespace

QFont pageFont(double pixels, QFont::Weight weight)
{
    QFont font = scaledFont(1, weight);
    font.setPixelSize(qRound(pixels));
    // Hinted advances are whole pixels of a screen, which leaves uneven gaps on paper.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QColor inkOf(text::Tone tone)
{
    switch (tone) {
    case text::Tone::Faint: return lightTheme().muted;
    case text::Tone::Good: return lightTheme().good;
    case text::Tone::Bad: return lightTheme().bad;
    case text::Tone::Yellow: return 0xa15c00;
    default: return lightTheme().text;
    }
}

TextBox::TextBox(QString text, const Format& format, double width)
    : m_layout(std::make_shared<QTextLayout>(text.replace('\n', QChar::LineSeparator), literal(format.font, text))),
      m_color(format.color),
      m_lineHeight(qRound(format.font.pixelSize() * 1.42))
{
    QTextOption option(format.alignment | Qt::AlignAbsolute);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    option.setTextDirection(Qt::LeftToRight);
    m_layout->setTextOption(option);
    m_layout->setCacheEnabled(true);
    if (format.boldLength > 0) {
        QTextCharFormat bold;
        bold.setFontWeight(QFont::DemiBold);
        m_layout->setFormats({{0, static_cast<int>(format.boldLength), bold}});
    }
    m_layout->beginLayout();
    for (QTextLine line = m_layout->createLine(); line.isValid(); line = m_layout->createLine()) {
        line.setLineWidth(width);
        // By the baseline, so that a taller script does not push its line down.
        line.setPosition({0, 0.74 * m_lineHeight - line.ascent()});
    }
    m_layout->endLayout();
}

void TextBox::draw(QPainter& painter, QPointF at) const
{
    for (int line = 0; line < lineCount(); ++line)
        drawLine(painter, at + QPointF(0, line * m_lineHeight), line);
}

void TextBox::drawLine(QPainter& painter, QPointF at, int line) const
{
    painter.setPen(m_color);
    m_layout->lineAt(line).draw(&painter, at);
}

} // namespace shardlab::ui::report
