#include "ui/window/features.h"

#include "ui/document/document.h"
#include "ui/keys/keys_page.h"
#include "ui/pages/findings.h"

namespace shardlab::ui {
namespace {

void addFindings(Features& features)
{
    auto* findings = new Findings;
    features.sidePanel = findings;
    features.presenters.emplace_back([findings](const Shown& shown) { findings->present(shown); });
}

} // namespace

Features makeFeatures([[maybe_unused]] Document& document, [[maybe_unused]] QWidget* window)
{
    Features features;

    // Pages, in the order of their tabs.
    features.pages.push_back(new KeysPage(document));

    // Panels.
    addFindings(features);

    // Importing.

    // Searching.

    // Reporting.

    return features;
}

} // namespace shardlab::ui
