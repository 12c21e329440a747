#include "ui/window/gallery.h"

#include "ui/controls/canvas.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>

namespace shardlab::ui {
namespace {

constexpr int columns = 3;
constexpr int mostWidth = 1320;
constexpr QMargins padding{16, 14, 16, 12};

class ExampleCard : public QAbstractButton {
public:
    explicit ExampleCard(Example example) : m_example(std::move(example))
    {
        setAccessibleName(qt(m_example.title));
        setAccessibleDescription(qt(m_example.story + ' ' + m_example.lesson));
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::StrongFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setCursor(Qt::PointingHandCursor);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(padding + QMargins(0, 0, 0, fontMetrics().height() + 10));
        column->setSpacing(5);
        if (m_example.isFirst)
            column->addWidget(plainLabel(Ui::tr("Start here"), "accent"));
        column->addWidget(plainLabel(accessibleName(), m_example.isFirst ? "heading" : "strong"));
        column->addWidget(plainLabel(qt(m_example.story), "muted"));
        column->addWidget(plainLabel(qt(m_example.lesson)));
        column->addStretch();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        Canvas canvas(painter, currentTheme());
        const Theme& theme = canvas.theme();
        const bool keyboard = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        canvas.rounded(rect(), Canvas::cardRadius, m_example.isFirst ? theme.accentWash : theme.card,
                       QPen(underMouse() || keyboard ? theme.accent : theme.border, keyboard ? 2 : 1));
        drawDesigns(canvas);
    }

private:
    /// In the colours that they will have. Those that do not fit are counted.
    void drawDesigns(Canvas& canvas) const
    {
        canvas.setFont(0.88);
        QRectF line = rect().marginsRemoved(padding);
        line.setTop(line.bottom() - canvas.lineHeight());
        const std::vector<std::string>& designs = m_example.designs;
        for (std::size_t index = 0; index < designs.size(); ++index) {
            const QString name = qt(designs[index]);
            const double width = Canvas::dotWidth + canvas.widthOf(name);
            if (width + (index + 1 < designs.size() ? 30 : 0) > line.width())
                return canvas.text(line, QString("+%1").arg(designs.size() - index), canvas.theme().muted);
            canvas.dottedText(line, canvas.theme().design(index), name, canvas.theme().text);
            line.setLeft(line.left() + width + 12);
        }
    }

    Example m_example;
};

} // namespace

Gallery::Gallery(const std::vector<Example>& examples, const std::function<void(const Example&)>& open)
{
    setAccessibleName(Ui::tr("Examples"));
    setFocusPolicy(Qt::NoFocus);
    QWidget* content = scrollingContent(*this);
    content->setMaximumWidth(mostWidth);
    setAlignment(Qt::AlignHCenter);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(28, 24, 28, 20);
    column->setSpacing(4);
    column->addWidget(plainLabel(Ui::tr("Examples"), "heading"));
    column->addWidget(plainLabel(examples.empty() ? Ui::tr("None were found beside the program.")
                                                  : Ui::tr("Each teaches one lesson. Change anything you like: an "
                                                           "example is only ever saved as a copy."),
                                 "muted"));
    column->addSpacing(10);
    auto* grid = new QGridLayout;
    column->addLayout(grid);
    column->addStretch();
    grid->setSpacing(12);
    for (int place = 0; const Example& example : examples) {
        auto* card = new ExampleCard(example);
        connect(card, &QAbstractButton::clicked, this, [open, example] { open(example); });
        const int span = example.isFirst ? columns : 1;
        grid->addWidget(card, place / columns, place % columns, 1, span);
        grid->setColumnStretch(place % columns, 1);
        if (place == 0)
            setFocusProxy(card);
        place += span;
    }
}

} // namespace shardlab::ui
