#include "models/scenario/excerpt.h"

#include "models/scenario/document.h"
#include "models/scenario/outline.h"

#include <algorithm>
#include <ranges>

namespace shardlab {

std::string withinSections(const std::string& text, const std::string& key,
                           const std::function<std::string(const std::string&)>& rewrite)
{
    std::ignore = parseDocument(text, {});
    const std::vector<Block> sections = outlineSections(text);
    const auto isUnder = [&key](const auto& part) { return !part.path.empty() && part.path.front() == key; };
    const auto first = std::ranges::find_if(sections, isUnder);
    const auto backwards = std::views::reverse(sections);
    const auto last = std::ranges::find_if(backwards, isUnder);
    if (first == sections.end() || std::ranges::any_of(sections.front().assignments, isUnder))
        return rewrite(text);
    const std::size_t end = std::min(text.find('\n', last->end), text.size() - 1) + 1;
    return text.substr(0, first->begin) + rewrite(text.substr(first->begin, end - first->begin)) + text.substr(end);
}

} // namespace shardlab
