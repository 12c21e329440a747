#pragma once

#include "ui/inspector/pane.h"

namespace shardlab::ui {

/// Some of the scenario's sections, on one page or on several with a switch between them.
class ScenarioTab : public Pane {
public:
    struct Page {
        QString title;
        std::vector<std::string_view> keys; ///< Of the top of the file.
    };

    ScenarioTab(Document& document, const QString& title, std::vector<Page> pages);

    [[nodiscard]] bool holds(std::string_view key) const;

protected:
    void state() override;

private:
    void addSection(const Slot& section, bool alone);
    void addRegions(const Slot& network);

    std::vector<Page> m_pages;
};

/// Between them they have every section but the designs.
[[nodiscard]] std::vector<ScenarioTab*> makeScenarioTabs(Document& document);

} // namespace shardlab::ui
