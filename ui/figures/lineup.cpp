#include "ui/figures/lineup.h"

#include "ui/controls/wording.h"

#include <algorithm>

namespace shardlab::ui {

Lineup::Lineup(const Results& results, std::span<const std::size_t> shown, std::span<const std::size_t> faded)
    : m_results(&results)
{
    for (std::size_t index = 0; index < results.designs.size(); ++index) {
        const DesignResult& design = results.designs[index];
        const Ink ink{index, Ink::Kind::Design, std::ranges::count(faded, index) > 0};
        if (shown.empty() || std::ranges::count(shown, index) > 0)
            m_entries.push_back({design, {qt(design.name), ink}, index});
    }
}

const Lineup::Entry& Lineup::orFirst(std::optional<std::size_t> index) const
{
    const auto found = std::ranges::find_if(m_entries, [index](const Entry& entry) { return entry.index == index; });
    return found != m_entries.end() ? *found : m_entries.front();
}

bool Lineup::hasDetail() const
{
    return std::ranges::all_of(m_entries, [](const Entry& entry) { return entry.design.detail != nullptr; });
}

Notice noDetail()
{
    return {Ui::tr("This run did not measure it.")};
}

} // namespace shardlab::ui
