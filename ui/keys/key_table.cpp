#include "ui/keys/key_table.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/text/key_figures.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace shardlab::ui {
namespace {

constexpr int scoreColumn = 1;
constexpr int barWidth = 44;
constexpr int leastNameWidth = 160;
constexpr int mostRowsShown = 7;
constexpr int widthRole = Qt::UserRole + 1; ///< Of a heading: what its column needs, even while it is hidden.

/// Draws the score as a bar beside its figure.
class ScoreBar : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        QRectF bar(option.rect.left() + 4, option.rect.center().y() - 2, barWidth, 6);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(currentTheme().border);
        painter->drawRoundedRect(bar, 3, 3);
        bar.setWidth(std::max(3.0, barWidth * index.data(Qt::UserRole).toDouble()));
        painter->setBrush(currentTheme().accent);
        painter->drawRoundedRect(bar, 3, 3);
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(barWidth + 2, 0);
    }
};

} // namespace

KeyTable::KeyTable()
{
    setObjectName("keys");
    setAccessibleName(Ui::tr("Keys, best first"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setFrameShape(QFrame::NoFrame);
    setTextElideMode(Qt::ElideMiddle);
    setItemDelegateForColumn(scoreColumn, new ScoreBar(this));
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setResizeContentsPrecision(50);
}

void KeyTable::present(const KeyAnalysis& ranking)
{
    const QString current = currentItem() != nullptr ? currentItem()->text(0) : QString();
    const std::vector<text::KeyFigure> figures = text::keyFigures(ranking);
    clear();
    setColumnCount(static_cast<int>(figures.size()) + 1);
    headerItem()->setText(0, Ui::tr("Key"));
    headerItem()->setTextAlignment(0, Qt::AlignLeft | Qt::AlignBottom);
    for (int column = 1; column < columnCount(); ++column) {
        headerItem()->setText(column, Ui::tr(figures[column - 1].heading).replace(' ', '\n'));
        headerItem()->setData(column, Qt::UserRole, figures[column - 1].secondary);
        headerItem()->setToolTip(column, Ui::tr(figures[column - 1].help));
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignBottom);
    }
    QList<QTreeWidgetItem*> items;
    for (const KeyReport& key : ranking.keys) {
        auto* item = items.emplace_back(new QTreeWidgetItem({qt(text::keyName(key)).simplified()}));
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setData(scoreColumn, Qt::UserRole, key.score);
        for (int column = 1; column < columnCount(); ++column) {
            item->setText(column, qt(figures[column - 1].text(key)));
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    addTopLevelItems(items);
    for (int column = 1; column < columnCount(); ++column)
        showColumn(column);
    header()->resizeSections(QHeaderView::ResizeToContents);
    for (int column = 1; column < columnCount(); ++column)
        headerItem()->setData(column, widthRole, columnWidth(column));
    fitNames();
    updateGeometry();
    setCurrentItem(findItems(current, Qt::MatchExactly).value(0, topLevelItem(0)));
}

QSize KeyTable::sizeHint() const
{
    // Half a row shows that there are more. The last term leaves room for a scroll bar.
    const int row = std::max(sizeHintForRow(0), 0);
    const int rows =
        topLevelItemCount() > mostRowsShown ? (2 * mostRowsShown - 1) * row / 2 : topLevelItemCount() * row;
    return {header()->length(), header()->sizeHint().height() + rows + horizontalScrollBar()->sizeHint().height()};
}

QSize KeyTable::minimumSizeHint() const
{
    return {leastNameWidth, sizeHint().height()};
}

void KeyTable::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    fitNames();
}

/// Names take the room that the figures leave. Where that is too little, figures that the reasons repeat give way.
void KeyTable::fitNames()
{
    const auto widthOf = [this](int column) { return headerItem()->data(column, widthRole).toInt(); };
    // Not from the viewport, and with no trial layout: either lets a scroll bar come and go for ever.
    int room =
        contentsRect().width() - (topLevelItemCount() > mostRowsShown ? verticalScrollBar()->sizeHint().width() : 0);
    for (int column = 1; column < columnCount(); ++column)
        room -= widthOf(column);
    for (int column = columnCount() - 1; column > 0; --column) {
        const bool givesWay = room < leastNameWidth && headerItem()->data(column, Qt::UserRole).toBool();
        room += givesWay ? widthOf(column) : 0;
        setColumnHidden(column, givesWay);
    }
    setColumnWidth(0, std::max(leastNameWidth, room));
}

} // namespace shardlab::ui
