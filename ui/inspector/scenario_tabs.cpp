#include "ui/inspector/scenario_tabs.h"

#include "models/scenario/cloud_regions.h"
#include "ui/controls/entries_field.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/form_edits.h"
#include "ui/document/references.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/setting_fields.h"

#include <algorithm>

namespace shardlab::ui {

ScenarioTab::ScenarioTab(Document& document, const QString& title, std::vector<Page> pages)
    : Pane(document, title), m_pages(std::move(pages))
{
}

bool ScenarioTab::holds(std::string_view key) const
{
    return std::ranges::any_of(m_pages, [key](const Page& page) { return std::ranges::count(page.keys, key) > 0; });
}

void ScenarioTab::state()
{
    const Slot top = Slot::top(root());
    const int page = chosen("page", static_cast<int>(m_pages.size()), [this](int index, const KeyPath& target) {
        return std::ranges::count(m_pages[index].keys, target.front()) > 0;
    });
    if (m_pages.size() > 1) {
        std::vector<Option> options;
        options.reserve(m_pages.size());
        for (const Page& each : m_pages)
            options.push_back({QString::number(options.size()), each.title});
        field<SegmentedField>(top, {}, {}).present(options, QString::number(page), [this](const QString& index) {
            choose("page", index.toInt());
        });
    }
    const std::vector<std::string_view>& keys = m_pages[page].keys;
    for (const std::string_view key : keys)
        addSection(top.child(*findSetting(Section::Top, key)), key == keys.front() || key == "run");
}

void ScenarioTab::addSection(const Slot& section, bool alone)
{
    if (section.is(Section::Top, "network"))
        addRegions(section);
    if (section.isRecord() && alone)
        addRecord(*this, section);
    else
        addSetting(*this, section);
}

void ScenarioTab::addRegions(const Slot& network)
{
    const std::vector<std::string> regions = regionsIn(root());
    std::vector<EntriesField::Row> rows;
    rows.reserve(regions.size());
    for (const std::string& region : regions)
        rows.push_back({qt(region), rows.empty() ? Ui::tr("the default") : QString()});
    const int index = chosen("region", static_cast<int>(regions.size()), [](int, const KeyPath&) { return false; });
    const std::string name = regions.empty() ? std::string() : regions[index];
    const auto add = [this] {
        document().edit(Ui::tr("new region"), withNewRegion);
        choose("region", std::numeric_limits<int>::max());
    };
    Slot slot = network;
    slot.path.clear();
    field<EntriesField>(slot, Ui::tr("Regions"),
                        Ui::tr("Where clients and nodes are. Without any, all are in one place. Whatever names no "
                               "region is in the first."))
        .present(std::move(rows), index, [this](int row) { choose("region", row); }, {Ui::tr("Add region"), add},
                 {Ui::tr("Remove region"), [this, name] { removeSubject(*this, Noun::Region, name); }});
    if (regions.empty())
        return;
    auto& line = field<TextField>(slot, Ui::tr("Name"), Ui::tr("A new name is also given to whatever refers to it."));
    line.suggest(qtList(cloudRegions()));
    line.present(qt(name), {}, [this, name](const QString& typed) {
        return edit(Ui::tr("renaming of a region"), [&](const std::string& text, const Scenario&) {
            return withRenamed(text, {Noun::Region, name}, typed.toStdString());
        });
    });
}

std::vector<ScenarioTab*> makeScenarioTabs(Document& document)
{
    std::vector<ScenarioTab*> tabs{
        new ScenarioTab(document, Ui::tr("Data"), {{{}, {"table"}}}),
        new ScenarioTab(
            document, Ui::tr("Workload"),
            {{Ui::tr("Queries"), {"query"}}, {Ui::tr("Clients"), {"clients"}}, {Ui::tr("Events"), {"event"}}}),
    };
    auto* goals = new ScenarioTab(document, Ui::tr("Goals"), {{{}, {"goals"}}});
    std::vector<ScenarioTab::Page> setup{{Ui::tr("Nodes"), {"node_type"}},
                                         {Ui::tr("Regions"), {"network"}},
                                         {Ui::tr("Run"), {"title", "run"}},
                                         {Ui::tr("Growth"), {"growth"}}};
    // Any section that has no place of its own follows the run.
    for (const Setting* setting : settingsOf(Section::Top)) {
        const std::string_view key = setting->key;
        const bool placed =
            key == "design" || key == "format" || goals->holds(key) ||
            std::ranges::any_of(tabs, [key](const ScenarioTab* tab) { return tab->holds(key); }) ||
            std::ranges::any_of(setup, [key](const auto& page) { return std::ranges::count(page.keys, key) > 0; });
        if (!placed)
            setup[2].keys.push_back(key);
    }
    setup[2].keys.emplace_back("format");
    tabs.push_back(new ScenarioTab(document, Ui::tr("Setup"), std::move(setup)));
    tabs.push_back(goals);
    return tabs;
}

} // namespace shardlab::ui
