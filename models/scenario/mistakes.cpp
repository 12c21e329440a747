#include "models/scenario/mistakes.h"

#include <fmt/core.h>

#include <algorithm>
#include <locale>

namespace shardlab {
namespace {

constexpr std::size_t maxMistakes = 100;
constexpr std::size_t longestWord = 80;

/// Insertions, deletions, changes and swaps of neighbours, whatever the case of the letters.
std::size_t editDistance(std::string_view from, std::string_view to)
{
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(from[i - 1], std::locale::classic()) == std::tolower(to[j - 1], std::locale::classic());
    };
    std::vector<std::size_t> costs((from.size() + 1) * (to.size() + 1));
    const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return costs[i * (to.size() + 1) + j]; };
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            if (i == 0 || j == 0) {
                cost(i, j) = i + j;
                continue;
            }
            cost(i, j) = std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
        }
    }
    return cost(from.size(), to.size());
}

} // namespace

Mistakes Mistakes::ignored()
{
    Mistakes mistakes{std::string{}};
    mistakes.m_ignored = true;
    return mistakes;
}

Origin Mistakes::originOf(const Item& item) const
{
    if (item.isOverride())
        return {"--set " + item.argument, 0, item.path};
    return {m_file, item.at.line, item.path};
}

void Mistakes::add(const Item& item, std::string problem, std::string remedy)
{
    add({originOf(item), std::move(problem), std::move(remedy)});
}

void Mistakes::add(Diagnostic diagnostic)
{
    ++m_count;
    if (m_ignored || std::ranges::find(m_diagnostics, diagnostic.text(), &Diagnostic::text) != m_diagnostics.end())
        return;
    if (m_diagnostics.size() == maxMistakes) {
        sort();
        m_diagnostics.push_back({{m_file, 0, {}}, "has more mistakes than these", "Mend them to see the rest"});
        throw InputError(m_diagnostics);
    }
    m_diagnostics.push_back(std::move(diagnostic));
}

void Mistakes::throwIfAny()
{
    sort();
    if (!m_diagnostics.empty())
        throw InputError(m_diagnostics);
}

void Mistakes::sort()
{
    std::ranges::stable_sort(m_diagnostics, {}, [this](const Diagnostic& diagnostic) {
        return std::pair{diagnostic.origin.file != m_file, diagnostic.origin.line};
    });
}

std::string quote(std::string_view text)
{
    if (text.size() <= longestWord)
        return tomlString(text);
    std::size_t length = longestWord;
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        --length;
    return tomlString(std::string{text.substr(0, length)} + "...");
}

std::string show(const Item& item)
{
    if (!item.isScalar())
        return item.isTable() ? "a table" : "a list";
    return item.kind == ItemKind::String ? quote(item.text) : item.text;
}

std::string showSome(std::span<const std::string> names)
{
    constexpr std::size_t most = 20;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), most)))
        list += (list.empty() ? "" : ", ") + quote(name);
    return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates)
{
    if (word.size() > longestWord)
        return std::nullopt;
    std::optional<std::string> best;
    std::size_t limit = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
    for (const std::string& candidate : candidates) {
        if (candidate.size() >= word.size() + limit)
            continue;
        if (const std::size_t distance = editDistance(word, candidate); distance < limit) {
            limit = distance;
            best = candidate;
        }
    }
    if (best || word.size() < 3)
        return best;
    const auto longer = std::ranges::find_if(candidates, [word](const auto& name) { return name.starts_with(word); });
    return longer == candidates.end() ? std::nullopt : std::optional{*longer};
}

std::string suggest(std::string_view word, std::span<const std::string> candidates)
{
    if (const auto near = nearest(word, candidates))
        return fmt::format("Did you mean {}?", quote(*near));
    if (candidates.empty())
        return "The scenario has none; add one, or remove this";
    return (candidates.size() == 1 ? "Use " : "Use one of ") + showSome(candidates);
}

} // namespace shardlab
