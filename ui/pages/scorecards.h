#pragma once

#include "ui/pages/shown.h"

#include <QScrollArea>

class QButtonGroup;
class QGridLayout;

namespace shardlab::ui {

class Scorecard;

/// A card for each design, in as many rows as they need. Click one, or use the arrow keys, to select it.
class Scorecards : public QScrollArea {
public:
    /// `duplicate` is what the "+" card does.
    Scorecards(QAction* duplicate, std::function<void(const std::string&)> select);

    /// The designs are the scenario's, so a new one has a card before it has results.
    void present(const std::vector<std::string>& designs, const Shown& shown);
    /// Where height is short, cards that need several rows leave out the labels of their figures.
    void setCramped(bool cramped);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    QGridLayout* m_grid;
    QButtonGroup* m_group;
    std::vector<Scorecard*> m_cards;
    bool m_cramped = false;
};

} // namespace shardlab::ui
