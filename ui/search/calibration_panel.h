#pragma once

#include "sim/search/calibration.h"
#include "ui/search/study_panel.h"

class QComboBox;
class QLineEdit;

namespace shardlab::ui {

/// Fits the service times to measurements of the selected design, and offers to write them into the scenario.
class CalibrationPanel : public StudyPanel {
public:
    explicit CalibrationPanel(Document& document);

    /// Asks for the file if none is named.
    void start() override;

private:
    [[nodiscard]] bool browse();
    [[nodiscard]] QString present(Calibration calibration);
    void draw();

    QLineEdit* m_file;
    QComboBox* m_column;
    QPushButton* m_apply;
    std::vector<FigureView*> m_figures;
    GridView* m_times;
    Calibration m_calibration;
};

} // namespace shardlab::ui
