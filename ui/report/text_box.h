#pragma once

#include "ui/text/page.h"

#include <QColor>
#include <QFont>
#include <QTextLayout>

#include <memory>

namespace shardlab::ui::report {

[[nodiscard]] QFont pageFont(double pixels, QFont::Weight weight = QFont::Normal);
[[nodiscard]] QColor inkOf(text::Tone tone);

/// Plain text, wrapped to a width. Copies share the layout.
class TextBox {
public:
    struct Format {
        QFont font;
        QColor color;
        Qt::Alignment alignment = Qt::AlignLeft;
        qsizetype boldLength = 0; ///< Of its start.
    };

    TextBox(QString text, const Format& format, double width);

    [[nodiscard]] int lineCount() const { return m_layout->lineCount(); }
    [[nodiscard]] double lineHeight() const { return m_lineHeight; }
    [[nodiscard]] double height() const { return m_lineHeight * lineCount(); }

    void draw(QPainter& painter, QPointF at) const;
    void drawLine(QPainter& painter, QPointF at, int line) const;

private:
    std::shared_ptr<QTextLayout> m_layout;
    QColor m_color;
    double m_lineHeight;
};

} // namespace shardlab::ui::report
