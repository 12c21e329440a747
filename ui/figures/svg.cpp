#include "ui/figures/svg.h"

#include "ui/controls/theme.h"
#include "ui/figures/draw.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace shardlab::ui {

QByteArray toSvg(const Figure& figure, QSize size, const Theme& theme, const Zoom& zoom, QMargins padding)
{
    QBuffer bytes;
    QSvgGenerator generator;
    generator.setOutputDevice(&bytes);
    generator.setResolution(96);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setTitle(figure.title.toHtmlEscaped());
    generator.setDescription(figure.note.toHtmlEscaped());
    QPainter painter(&generator);
    painter.fillRect(QRect({}, size), theme.card);
    drawFigure(painter, QRect({}, size).marginsRemoved(padding), figure, theme, zoom);
    painter.end();

    // Qt writes a group for every change of state, used or not, and names only the font that it had.
    static const QRegularExpression emptyGroup("<g [^>]*>\\s*</g>\\s*");
    static const QRegularExpression family("( font-family=\"[^\"]*)\"");
    static const QRegularExpression notXml(R"([\x{0}-\x{8}\x{b}\x{c}\x{e}-\x{1f}\x{fffe}\x{ffff}])");
    return QString::fromUtf8(bytes.data())
        .remove(emptyGroup)
        .replace(family, "\\1, sans-serif\"")
        .replace(notXml, QChar(QChar::ReplacementCharacter))
        .toUtf8();
}

} // namespace shardlab::ui
