#include "ui/pages/viewing.h"

namespace shardlab::ui {

void Viewing::setZoom(const Zoom& zoom)
{
    if (std::exchange(m_zoom, zoom) != zoom)
        emit zoomChanged();
}

void Viewing::hoverAt(std::optional<double> seconds)
{
    if (std::exchange(m_hovered, seconds) != seconds)
        emit cursorChanged();
}

void Viewing::pinAt(std::optional<double> seconds)
{
    const std::optional<double> before = cursor();
    m_hovered.reset();
    m_pinned = seconds;
    if (before != seconds)
        emit cursorChanged();
}

bool Viewing::shows(const std::string& design, const Shown& shown) const
{
    return m_onlySelected ? design == shown.selected : !m_hidden.contains(design);
}

void Viewing::showAll()
{
    m_hidden.clear();
    m_onlySelected = false;
    emit designsChanged();
}

void Viewing::showOnlySelected()
{
    m_onlySelected = true;
    emit designsChanged();
}

void Viewing::toggle(const std::string& design, const Shown& shown)
{
    std::set<std::string> hidden;
    for (const DesignResult& result : shown.results->designs) {
        if (shows(result.name, shown) == (result.name == design))
            hidden.insert(result.name);
    }
    m_hidden = hidden.size() < shown.results->designs.size() ? hidden : std::set<std::string>{};
    m_onlySelected = false;
    emit designsChanged();
}

Lineup Viewing::lineupOf(const Shown& shown) const
{
    std::vector<std::size_t> inView;
    std::vector<std::size_t> faded;
    for (std::size_t index = 0; index < shown.results->designs.size(); ++index) {
        const std::string& name = shown.results->designs[index].name;
        if (shows(name, shown))
            inView.push_back(index);
        // If all are stale, the whole card fades.
        if (!shown.stale && shown.isStale(name))
            faded.push_back(index);
    }
    return {*shown.results, inView, faded};
}

void Viewing::reset()
{
    setZoom({});
    pinAt({});
    if (m_onlySelected || !m_hidden.empty())
        showAll();
}

} // namespace shardlab::ui
