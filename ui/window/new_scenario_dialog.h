#pragma once

#include "ui/document/sketch.h"

#include <QDialog>

class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace shardlab::ui {

/// Four short steps to a scenario: data, queries, traffic and hardware. Every answer has a default.
class NewScenarioDialog : public QDialog {
public:
    explicit NewScenarioDialog(QWidget* window);

    [[nodiscard]] const Sketch& sketch() const { return m_sketch; }

private:
    struct Range {
        double least = 0;
        double most = 0;
        int decimals = 0;
    };

    void addDataStep();
    void addQueriesStep();
    void addTrafficStep();
    void addHardwareStep();
    void addStep(const QString& title, const QString& question);
    void addRow(const QString& label, QWidget* field, const QString& hint);
    [[nodiscard]] QDoubleSpinBox* numberField(double& value, Range range, const QString& unit = {});
    [[nodiscard]] QLineEdit* nameField(std::string& name);
    [[nodiscard]] QString problem() const;
    void refresh();

    Sketch m_sketch;
    QTabBar* m_steps;
    QStackedWidget* m_pages;
    QGridLayout* m_grid = nullptr; ///< Of the step being built.
    QLabel* m_summary;
    QPushButton* m_back;
    QPushButton* m_next;
};

} // namespace shardlab::ui
