#pragma once

#include "sim/plan/capacity.h"
#include "sim/study/jobs.h"
#include "ui/document/task.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace shardlab::ui {

class Document;
class FigureView;
class GridView;

/// A study that runs when it is asked to: a row of controls with a button that starts and cancels it, a message, and
/// results, which are marked as out of date once the scenario changes.
class StudyPanel : public QScrollArea {
public:
    /// `purpose` is the message until there are results.
    StudyPanel(Document& document, const QString& title, QString action, QString purpose);

    /// What the button does.
    virtual void start() = 0;
    [[nodiscard]] bool isRunning() const { return m_task.isRunning(); }

protected:
    /// Calls `study(source, options)` on another thread, and then `present` with the value of the optional that it
    /// returns. `present` gives the message.
    template <class Study, class Present>
    void run(const Study& study, const Present& present)
    {
        m_task.start(
            [study, source = begin()](const TaskControl& control) {
                return study(source, JobOptions{0, control.stop, control.progress});
            },
            [this, present](auto result) {
                if (result)
                    finish(present(*std::move(result)));
            });
    }

    [[nodiscard]] Document& document() const { return m_document; }
    /// Left of the button.
    [[nodiscard]] QBoxLayout* controls() const { return m_controls; }
    /// Shown once there are results.
    [[nodiscard]] QBoxLayout* results() const { return m_resultRows; }
    /// These two add a row to the results.
    std::vector<FigureView*> addFigures(std::size_t count, int height);
    GridView* addGrid(const QString& name);
    /// A button that acts on the results, and is off while they are out of date.
    QPushButton* newAction(const QString& text);
    /// Drops the work and the results.
    void reset();

private:
    [[nodiscard]] ScenarioSource begin();
    void finish(const QString& message);
    void say(const QString& message, const char* role);
    void showStanding();

    Document& m_document;
    QString m_action;
    QString m_purpose;
    QBoxLayout* m_controls;
    QPushButton* m_button;
    QProgressBar* m_progress;
    QLabel* m_message;
    QLabel* m_staleNote;
    QWidget* m_results;
    QBoxLayout* m_resultRows;
    std::vector<FigureView*> m_figures;
    std::vector<QPushButton*> m_actions;
    std::string m_startedText;
    std::optional<std::string> m_shownText; ///< Of the scenario that the results are for.
    Task m_task;
};

} // namespace shardlab::ui
