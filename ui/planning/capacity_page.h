#pragma once

#include "sim/plan/capacity.h"
#include "ui/figures/figure.h"
#include "ui/planning/proposals.h"

#include <QScrollArea>

class QLabel;
class QProgressBar;
class QVBoxLayout;

namespace shardlab::ui {

class FigureView;

/// Headroom, nodes and runway of every design. It plans only while it is shown, once the scenario's own runs are done.
class CapacityPage : public QScrollArea {
public:
    explicit CapacityPage(Document& document);

    /// Null until one has been made. It may be of an earlier text.
    [[nodiscard]] const std::shared_ptr<const CapacityPlan>& plan() const { return m_plan; }
    [[nodiscard]] bool isUpToDate() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Describe = std::function<std::optional<Figure>(const CapacityPlan&, std::size_t selected)>;

    QWidget* makeStatusBar();
    void addRow(QVBoxLayout& rows, const std::vector<Describe>& figures);
    void follow();
    void start();
    void showStatus();
    void showPlan();
    void showAnswers(const DesignCapacity& design);

    Document& m_document;
    Proposals m_proposals;
    std::shared_ptr<const CapacityPlan> m_plan;
    std::string m_plannedText;
    std::optional<std::string> m_askedText; ///< Of the plan that was last begun, unless the page gave that up itself.
    QString m_problem;

    QWidget* m_statusBar = nullptr;
    QLabel* m_status = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_control = nullptr;
    QFrame* m_answers = nullptr;
    std::vector<std::pair<FigureView*, Describe>> m_figures;
    Task m_task; ///< Last, so that its work has ended before the rest goes.
};

} // namespace shardlab::ui
