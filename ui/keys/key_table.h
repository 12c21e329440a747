#pragma once

#include "models/data/key_analysis.h"

#include <QTreeWidget>

namespace shardlab::ui {

/// A row of figures for each key, the best first.
class KeyTable : public QTreeWidget {
public:
    KeyTable();

    /// The key that was current stays so, if it is still there.
    void present(const KeyAnalysis& ranking);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitNames();
};

} // namespace shardlab::ui
