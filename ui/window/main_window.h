#pragma once

#include "ui/document/document.h"
#include "ui/window/features.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace shardlab::ui {

class FileActions;
class Notices;
class Safeguards;
class Workbench;

/// The menus, and under them either the start page or the open scenario.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    [[nodiscard]] Document& document() { return m_document; }
    /// From now on, unsaved work is copied to that folder. Offers what a crash has left there.
    void keepRecoveryCopies(const QString& folder);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addFileMenu();
    QList<QAction*> addEditMenu();
    void addViewMenu();
    void addRunMenu();
    void arrange(const QList<QAction*>& history);
    /// Disables the action while the start page is shown.
    QAction* forScenario(QAction* action);

    void remember(const QVariantMap& preferences);
    void showStartPage(bool start);
    void welcome();
    void openDropped(const std::vector<std::filesystem::path>& files);
    void duplicateDesign();
    void removeDesign();
    void selectNeighbour(int step);
    void enableActions();

    Document m_document;
    Notices* m_notices;
    FileActions* m_files;
    Features m_features;
    QActionGroup* m_scenarioActions;
    QAction* m_back = nullptr;
    QAction* m_duplicate = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_run = nullptr;
    QAction* m_cancel = nullptr;
    Safeguards* m_safeguards = nullptr;
    QStackedWidget* m_screens = nullptr;
    Workbench* m_workbench = nullptr;
};

} // namespace shardlab::ui
