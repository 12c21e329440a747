#pragma once

#include "ui/pages/shown.h"
#include "ui/planning/proposals.h"

#include <QScrollArea>

class QVBoxLayout;

namespace shardlab::ui {

/// The verdict on all designs, and what is wrong with the selected one. A click on a remedy adds it as a design.
class FindingsPanel : public QScrollArea {
public:
    explicit FindingsPanel(Document& document);

    void present(const Shown& shown);

private:
    void fill(const Results& results);
    void addHeading(const QString& text);
    void addVerdict(const Verdict& verdict);
    void addFindings(const DesignResult& design);
    void addGoals(const DesignResult& design);
    void addHotKeys(const DesignResult& design);

    Document& m_document;
    Proposals m_proposals;
    QVBoxLayout* m_column = nullptr;
    Shown m_shown;
};

} // namespace shardlab::ui
