#pragma once

#include "sim/search/sweep.h"
#include "ui/search/study_panel.h"

class QComboBox;
class QLineEdit;

namespace shardlab::ui {

/// Varies one setting or two, and draws any headline figure over them.
class SweepPanel : public StudyPanel {
public:
    explicit SweepPanel(Document& document);

    void start() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct AxisFields {
        QComboBox* path;
        QLineEdit* values;
    };

    void addAxes();
    void listPaths();
    void suggestValues(const AxisFields& axis);
    void draw();
    void exportCsv();

    std::array<AxisFields, 2> m_axes{};
    QComboBox* m_metric;
    FigureView* m_figure;
    GridView* m_grid;
    Sweep m_sweep;
};

} // namespace shardlab::ui
