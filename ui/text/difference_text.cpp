#include "ui/text/cells.h"
#include "ui/text/difference.h"
#include "ui/text/markdown.h"

#include <fmt/format.h>

namespace shardlab::text {
namespace {

Span judgement(const Change& change)
{
    if (change.kind == Change::Kind::Other)
        return {};
    const bool better = change.kind == Change::Kind::Better;
    const std::string size = !change.ratio        ? ""
                             : *change.ratio >= 2 ? fmt::format("×{:.3g}, ", *change.ratio)
                                                  : fmt::format("{:+.0f}%, ", 100 * (*change.ratio - 1));
    return {size + (better ? "better" : "worse"), better ? Tone::Good : Tone::Bad};
}

std::vector<std::string> sentencesOf(const Difference& difference)
{
    std::vector<std::string> sentences;
    for (const auto& [lead, names] : {std::pair{"Added", &difference.added},
                                      {"Removed", &difference.removed},
                                      {"No change beyond noise", &difference.unchanged}}) {
        if (!names->empty())
            sentences.push_back(fmt::format("{}: {}.", lead, fmt::join(*names, ", ")));
    }
    if (difference.bestBefore != difference.bestAfter)
        sentences.push_back(fmt::format("The recommendation changes from {} to {}. {}",
                                        difference.bestBefore.value_or("no design"),
                                        difference.bestAfter.value_or("no design"), difference.verdict));
    else if (difference.bestAfter)
        sentences.push_back(fmt::format("The recommendation stays {}.", *difference.bestAfter));
    return sentences;
}

} // namespace

std::string toDifferenceText(const Difference& difference, PageStyle style)
{
    Page page{style};
    for (auto first = difference.changes.begin(); first != difference.changes.end();) {
        page.heading(first->design);
        Grid grid{{nameColumn(), {{"before"}}, {{"after"}}, nameColumn()}};
        const std::string design = first->design;
        for (; first != difference.changes.end() && first->design == design; ++first) {
            if (first->kind == Change::Kind::Other)
                page.paragraph({fmt::format("From {} to {}.", first->before, first->after)}, 2);
            else
                grid.rows.push_back({{{first->figure}}, {{first->before}}, {{first->after}}, {judgement(*first)}});
        }
        if (!grid.rows.empty())
            page.grid(grid);
    }
    if (!difference.changes.empty())
        page.blankLine();
    for (const std::string& sentence : sentencesOf(difference))
        page.paragraph({sentence});
    return page.text();
}

std::string toMarkdown(const Difference& difference)
{
    std::vector<std::vector<std::string>> rows{{"design", "figure", "before", "after", "change"}};
    for (const Change& change : difference.changes)
        rows.push_back({change.design, change.figure, change.before, change.after, judgement(change).text});
    std::vector<std::string> parts;
    if (rows.size() > 1)
        parts.push_back(markdownTable(rows, 2));
    for (const std::string& sentence : sentencesOf(difference))
        parts.push_back(escapeMarkdown(sentence));
    return fmt::format("{}\n", fmt::join(parts, "\n\n"));
}

} // namespace shardlab::text
