#pragma once

#include "ui/pages/shown.h"

#include <QList>

#include <filesystem>
#include <functional>

class QAction;
class QWidget;

namespace shardlab::ui {

class Document;
class Viewing;

/// What the parts of the program add to the window, which owns the widgets.
struct Features {
    /// Tabs after the pages of results, titled by their accessible names. A hidden page should do no work.
    std::vector<QWidget*> pages;
    QWidget* sidePanel = nullptr;     ///< On the right of the pages.
    QWidget* bottomPanel = nullptr;   ///< Under them, as tall as its size hint.
    std::shared_ptr<Viewing> viewing; ///< The zoom and the time cursor of the pages.

    QList<QAction*> fileActions;  ///< In the File menu.
    QList<QAction*> studyActions; ///< In the Simulation menu.
    /// Those of the above that the header shows too, by their icon text: beside Open and Save,
    QList<QAction*> headerActions;
    /// or as buttons on the right, of which the last is filled.
    QList<QAction*> prominentActions;

    /// Each is called whenever the results, their standing or the selected design change.
    std::vector<std::function<void(const Shown&)>> presenters;
    /// Is given the files that are dropped on the window and are not scenarios.
    std::function<void(const std::vector<std::filesystem::path>&)> importFiles;
};

/// `window` is the parent for actions and dialogs.
[[nodiscard]] Features makeFeatures(Document& document, QWidget* window);

} // namespace shardlab::ui
