#include "ui/import/listing.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"

#include <QHeaderView>

namespace shardlab::ui {
namespace {

constexpr int widestColumn = 300;
constexpr int longestCell = 400;
constexpr int longestHelp = 1500;

QColor colorOf(Listing::Tone tone)
{
    const Theme& theme = currentTheme();
    switch (tone) {
    case Listing::Tone::Muted: return theme.muted;
    case Listing::Tone::Accent: return theme.accent;
    case Listing::Tone::Bad: return theme.bad;
    default: return theme.text;
    }
}

} // namespace

class ListingView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void present(Listing listing)
    {
        const bool sameSize = listing.rows == m_listing.rows && listing.columns.size() == m_listing.columns.size();
        if (!sameSize || listing.rows == 0)
            beginResetModel();
        m_listing = std::move(listing);
        m_cachedRow = -1;
        if (!sameSize || m_listing.rows == 0)
            return endResetModel();
        emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_listing.rows);
    }

    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_listing.columns.size());
    }

    QVariant data(const QModelIndex& at, int role) const override
    {
        if (!at.isValid())
            return {};
        if (std::exchange(m_cachedRow, at.row()) != at.row())
            m_cached = m_listing.cells(at.row());
        const Listing::Cell& cell = m_cached.at(at.column());
        switch (role) {
        case Qt::DisplayRole: return cell.text.left(longestCell).replace('\n', ' ');
        case Qt::EditRole: return cell.text;
        case Qt::ToolTipRole: return plainToolTip((cell.help.isEmpty() ? cell.text : cell.help).left(longestHelp));
        case Qt::ForegroundRole: return colorOf(cell.tone);
        case Qt::TextAlignmentRole: return alignmentOf(at.column());
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || section < 0 || section >= columnCount({}))
            return {};
        switch (role) {
        case Qt::DisplayRole: return m_listing.columns[section].title;
        case Qt::ToolTipRole: return plainToolTip(m_listing.columns[section].help);
        case Qt::TextAlignmentRole: return alignmentOf(section);
        default: return {};
        }
    }

    Qt::ItemFlags flags(const QModelIndex& at) const override
    {
        const bool editable = at.isValid() && m_listing.columns[at.column()].edit;
        return QAbstractTableModel::flags(at) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    bool setData(const QModelIndex& at, const QVariant& value, int role) override
    {
        if (role != Qt::EditRole || !flags(at).testFlag(Qt::ItemIsEditable) || value == data(at, role))
            return false;
        const auto edit = m_listing.columns[at.column()].edit; // Editing may replace the listing.
        edit(at.row(), value.toString().trimmed());
        return true;
    }

private:
    [[nodiscard]] int alignmentOf(int column) const
    {
        return (Qt::AlignVCenter | (m_listing.columns[column].numeric ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }

    Listing m_listing;
    mutable int m_cachedRow = -1;
    mutable std::vector<Listing::Cell> m_cached;
};

ListingView::ListingView(const QString& accessibleName) : m_model(new Model(this))
{
    setObjectName("listing");
    setAccessibleName(accessibleName);
    QTableView::setModel(m_model);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 11);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setMaximumSectionSize(4 * widestColumn);
}

void ListingView::present(Listing listing)
{
    const bool endsInNumber = listing.columns.empty() || listing.columns.back().numeric;
    m_model->present(std::move(listing));
    horizontalHeader()->setStretchLastSection(false);
    constexpr int mostMeasured = 40;
    for (int column = 0; column < std::min(m_model->columnCount({}), mostMeasured); ++column) {
        const int needed = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column));
        setColumnWidth(column, std::min(needed + 4, widestColumn));
    }
    // It then takes what room is left, and needs no scrolling.
    if (!endsInNumber)
        setColumnWidth(m_model->columnCount({}) - 1, widestColumn / 2);
    horizontalHeader()->setStretchLastSection(!endsInNumber);
}

std::vector<std::size_t> ListingView::selectedRows() const
{
    std::vector<std::size_t> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    return rows;
}

} // namespace shardlab::ui
