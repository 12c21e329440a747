#pragma once

#include "ui/document/document.h"
#include "ui/window/features.h"

#include <QMainWindow>

class QLabel;
class QSplitter;
class QTabWidget;

namespace shardlab::ui {

class FileActions;
class Inspector;
class Page;
class Scorecards;

/// Wires the document to its views.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    [[nodiscard]] Document& document() { return m_document; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QList<QAction*> addEditMenu();
    void fillViewMenu(QMenu* menu);
    void addRunMenu();
    QWidget* makeResults();
    QSplitter* makeBody();

    void duplicateDesign();
    void removeDesign();
    void selectNeighbour(int step);
    void refresh();

    Document m_document;
    Features m_features;
    FileActions* m_files;
    QAction* m_duplicate = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_run = nullptr;
    QAction* m_cancel = nullptr;
    Inspector* m_inspector = nullptr;
    Scorecards* m_scorecards = nullptr;
    QTabWidget* m_tabs = nullptr;
    QLabel* m_waiting = nullptr;
    std::vector<Page*> m_pages;
};

} // namespace shardlab::ui
