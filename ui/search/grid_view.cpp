#include "ui/search/grid_view.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/text/csv.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace shardlab::ui {
namespace {

constexpr int mostRowsShown = 14;
constexpr int widestColumn = 340;

QString textOf(const text::Cell& cell)
{
    QString joined;
    for (const text::Span& span : cell)
        joined += qt(span.text);
    return joined.simplified();
}

QVariant colorOf(const text::Cell& cell)
{
    switch (cell.empty() ? text::Tone::Plain : cell.front().tone) {
    case text::Tone::Faint: return currentTheme().muted;
    case text::Tone::Good: return currentTheme().good;
    case text::Tone::Bad: return currentTheme().bad;
    default: return {};
    }
}

} // namespace

class GridModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setGrid(text::Grid grid)
    {
        beginResetModel();
        m_grid = std::move(grid);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_grid.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_grid.columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const text::Cell& cell = m_grid.rows[index.row()][index.column()];
        switch (role) {
        case Qt::DisplayRole: return textOf(cell);
        case Qt::ToolTipRole: return plainToolTip(textOf(cell));
        case Qt::ForegroundRole: return colorOf(cell);
        case Qt::FontRole:
            return !cell.empty() && cell.front().tone == text::Tone::Strong ? scaledFont(1, QFont::DemiBold)
                                                                            : QVariant();
        case Qt::TextAlignmentRole: return (alignmentOf(index.column()) | Qt::AlignVCenter).toInt();
        default: return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || section >= columnCount({}))
            return {};
        if (role == Qt::TextAlignmentRole)
            return (alignmentOf(section) | Qt::AlignBottom).toInt();
        QStringList lines;
        for (const std::string& line : m_grid.columns[section].heading)
            lines.append(qt(line));
        return role == Qt::DisplayRole ? lines.join('\n') : QVariant();
    }

    [[nodiscard]] QString tabbed() const
    {
        std::vector<text::CsvRow> rows(1);
        for (int column = 0; column < columnCount({}); ++column)
            rows[0].emplace_back(
                headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().simplified().toStdString());
        for (const std::vector<text::Cell>& cells : m_grid.rows) {
            std::ranges::transform(cells, std::back_inserter(rows.emplace_back()),
                                   [](const text::Cell& cell) { return textOf(cell).toStdString(); });
        }
        return qt(text::toTabbed(rows));
    }

private:
    [[nodiscard]] Qt::Alignment alignmentOf(int column) const
    {
        return m_grid.columns[column].align == text::Align::Left ? Qt::AlignLeft : Qt::AlignRight;
    }

    text::Grid m_grid;
};

GridView::GridView(const QString& name) : m_model(new GridModel(this))
{
    setObjectName("grid");
    setAccessibleName(name);
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(60);
}

void GridView::setGrid(text::Grid grid)
{
    // Figures that stand on the right would drift away from their neighbours.
    horizontalHeader()->setStretchLastSection(!grid.columns.empty() && grid.columns.back().align == text::Align::Left);
    m_model->setGrid(std::move(grid));
    resizeColumnsToContents();
    for (int column = 0; column + 1 < m_model->columnCount({}); ++column)
        setColumnWidth(column, std::min(columnWidth(column), widestColumn));
    updateGeometry();
}

QSize GridView::sizeHint() const
{
    const int rows = std::min(m_model->rowCount({}), mostRowsShown) * verticalHeader()->defaultSectionSize();
    return {400, horizontalHeader()->sizeHint().height() + rows + horizontalScrollBar()->sizeHint().height() +
                     2 * frameWidth()};
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(m_model->tabbed());
    else
        QTableView::keyPressEvent(event);
}

} // namespace shardlab::ui
