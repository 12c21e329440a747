#include "ui/window/features.h"

#include "ui/document/document.h"
#include "ui/document/run_keys.h"
#include "ui/import/import_dialog.h"
#include "ui/inspector/timeline.h"
#include "ui/keys/keys_page.h"
#include "ui/pages/cursor_line.h"
#include "ui/pages/figure_export.h"
#include "ui/pages/viewing.h"
#include "ui/planning/capacity_page.h"
#include "ui/planning/findings_panel.h"
#include "ui/report/export_dialog.h"
#include "ui/search/search_dialog.h"
#include "ui/search/what_if_page.h"
#include "ui/window/fit_action.h"

namespace shardlab::ui {
namespace {

void addFindings(Features& features, Document& document)
{
    auto* findings = new FindingsPanel(document);
    features.sidePanel = findings;
    features.presenters.emplace_back([findings](const Shown& shown) { findings->present(shown); });
}

void addTimeline(Features& features, Document& document)
{
    auto* timeline = new TimelinePanel(document);
    features.bottomPanel = timeline;
    features.viewing = std::make_shared<Viewing>();
    new CursorLine(timeline, features.viewing,
                   [timeline](double seconds) { return timeline->pointAt(Duration{std::llround(seconds * 1e9)}); });
}

} // namespace

Features makeFeatures(Document& document, QWidget* window)
{
    Features features;

    // Pages, in the order of their tabs.
    features.pages.push_back(new CapacityPage(document));
    features.pages.push_back(new KeysPage(document));
    features.pages.push_back(makeWhatIfPage(document));

    // Panels.
    addFindings(features, document);
    addTimeline(features, document);

    // Importing.
    QAction* import = makeImportAction(document, window, features.importFiles);
    features.fileActions.append(import);
    features.headerActions.append(import);
    features.studyActions.append(makeFitAction(document, window));

    // Searching.
    features.studyActions.append(makeSearchAction(document, window));
    features.prominentActions.append(features.studyActions.back());

    // Reporting.
    protectFromFigures(window, [&document] { return filesOf(document.text(), document.file()); });
    QAction* exporting = report::makeExportAction(document, window);
    features.fileActions.append(exporting);
    features.prominentActions.append(exporting);

    return features;
}

} // namespace shardlab::ui
