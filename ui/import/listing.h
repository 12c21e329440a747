#pragma once

#include <QTableView>

#include <functional>

namespace shardlab::ui {

/// A table of plain text, whose cells are made only when they are looked at.
struct Listing {
    enum class Tone : std::uint8_t { Plain, Muted, Accent, Bad };

    struct Column {
        QString title;
        bool numeric = false;
        QString help;
        /// Makes the column editable.
        std::function<void(std::size_t row, const QString& text)> edit;
    };

    struct Cell {
        QString text;
        Tone tone = Tone::Plain;
        QString help; ///< Without it, the text itself.
    };

    std::vector<Column> columns;
    std::size_t rows = 0;
    std::function<std::vector<Cell>(std::size_t row)> cells;
};

class ListingView : public QTableView {
public:
    explicit ListingView(const QString& accessibleName);

    /// The selection stays if the listing has the same size as the last.
    void present(Listing listing);

    /// In the order in which they were selected.
    [[nodiscard]] std::vector<std::size_t> selectedRows() const;

private:
    class Model;
    Model* m_model;
};

} // namespace shardlab::ui
