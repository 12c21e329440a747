#pragma once

#include "ui/document/examples.h"

#include <QScrollArea>

#include <functional>

class QGridLayout;

namespace shardlab::ui {

/// A card for each bundled scenario, with what it teaches.
class Gallery : public QScrollArea {
public:
    Gallery(const std::vector<Example>& examples, const std::function<void(const Example&)>& open);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QGridLayout* m_grid;
    std::vector<QWidget*> m_cards;
    int m_columns = 0;
};

} // namespace shardlab::ui
