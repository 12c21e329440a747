#pragma once

#include "ui/text/page.h"

#include <QTableView>

namespace shardlab::ui {

class GridModel;

/// Shows one of the grids that the command line prints. Ctrl+C copies all of it.
class GridView : public QTableView {
public:
    explicit GridView(const QString& name);

    void setGrid(text::Grid grid);

    /// As tall as its rows, up to a screenful.
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    GridModel* m_model;
};

} // namespace shardlab::ui
