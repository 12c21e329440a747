#pragma once

#include "ui/window/features.h"

#include <QSplitter>

class QLabel;
class QMenu;
class QStackedWidget;
class QTabBar;

namespace shardlab::ui {

class Inspector;
class Page;
class Scorecards;

/// The open scenario: editors on the left, a card for each design on top, pages in the middle, and panels around them.
class Workbench : public QSplitter {
public:
    Workbench(Document& document, const Features& features, QAction* duplicate);

    /// Returns the actions that it has added.
    QList<QAction*> fillViewMenu(QMenu& menu);
    /// Widths, open tabs and hidden panels, as the settings that the next window starts from.
    [[nodiscard]] QVariantMap arrangement() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeResults(QAction* duplicate);
    void addPage(QWidget* page);
    void restoreLayout();
    void fitInspector();
    void turnPage(int step);
    void focusNextPane();
    void showCurrentPage();
    void refresh();

    Document& m_document;
    const Features& m_features;
    Inspector* m_inspector;
    Scorecards* m_scorecards = nullptr;
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
    QSplitter* m_middle;
    QLabel* m_waiting;
    std::vector<Page*> m_pages; ///< Those of results, which come first.
    QAction* m_showSide;
    QAction* m_showBottom;
    bool m_editingText = false;
    int m_otherWidth = 480; ///< The editors' width with the text if a form is open, and the other way round.
};

} // namespace shardlab::ui
