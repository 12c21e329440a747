#include "ui/report/phrases.h"

#include <fmt/format.h>

namespace shardlab::ui::report {

Paragraph subheading(std::string text)
{
    return {std::move(text), Paragraph::Style::Subheading};
}

Paragraph note(std::string text)
{
    return {std::move(text), Paragraph::Style::Note};
}

Cell nameCell(const Results& results, std::size_t design)
{
    return {.text = results.designs.at(design).name, .design = design};
}

Cell cellOf(const text::Cell& spans)
{
    Cell cell{.tone = spans.empty() ? Tone::Plain : spans.front().tone};
    for (const text::Span& span : spans)
        cell.text += span.text;
    return cell;
}

std::string capitalized(std::string text)
{
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z')
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

std::string listed(const std::vector<std::string>& items)
{
    if (items.size() < 2)
        return items.empty() ? "" : items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

void addSheet(Blocks& blocks, const Results& results, const text::Sheet& sheet, bool titled)
{
    if (sheet.empty())
        return;
    if (titled)
        blocks.emplace_back(subheading(sheet.title));
    constexpr std::size_t mostAcross = 5;
    const std::size_t count = sheet.rows.empty() ? 0 : results.designs.size();
    const std::size_t tables = (count + mostAcross - 1) / mostAcross;
    for (std::size_t part = 0; part < tables; ++part) {
        Table table{{Cell{}}};
        for (const text::Sheet::Row& row : sheet.rows)
            table.rows.push_back({{row.label}});
        for (std::size_t design = part * count / tables; design < (part + 1) * count / tables; ++design) {
            table.headings.push_back(nameCell(results, design));
            for (std::size_t row = 0; row < sheet.rows.size(); ++row)
                table.rows[row].push_back(cellOf({sheet.rows[row].cells.at(design)}));
        }
        blocks.emplace_back(std::move(table));
    }
    if (!sheet.note.empty())
        blocks.emplace_back(note(capitalized(sheet.note) + "."));

    // Designs often share a remark, which then stands once.
    std::vector<std::pair<std::string, std::vector<std::string>>> remarks;
    for (const auto& [design, text] : sheet.remarks) {
        auto same = std::ranges::find(remarks, text, &decltype(remarks)::value_type::first);
        (same == remarks.end() ? remarks.emplace_back(text, 0) : *same)
            .second.push_back(results.designs.at(design).name);
    }
    Bullets bullets;
    for (const auto& [text, names] : remarks) {
        const std::string lead =
            names.size() > 2 && names.size() == results.designs.size() ? "All:" : listed(names) + ":";
        // A design's remarks run on, while they are short.
        const auto same = std::ranges::find(bullets.items.rbegin(), bullets.items.rend(), lead, &Bullet::lead);
        if (same != bullets.items.rend() && same->text.size() + text.size() < 320)
            same->text += " " + text;
        else
            bullets.items.push_back({lead, text});
    }
    if (!bullets.items.empty())
        blocks.emplace_back(std::move(bullets));
}

std::string rangeOf(const Results& results, const FigureOf& figure, const std::function<std::string(double)>& format)
{
    std::vector<std::pair<double, std::string>> figures;
    for (const DesignResult& design : results.designs) {
        if (const std::optional<double> value = figure(design))
            figures.emplace_back(*value, design.name);
    }
    if (figures.empty())
        return {};
    const auto [low, high] = std::ranges::minmax(figures, {}, &decltype(figures)::value_type::first);
    if (format(low.first) != format(high.first))
        return fmt::format("from {} ({}) to {} ({})", format(low.first), low.second, format(high.first), high.second);
    if (figures.size() == results.designs.size())
        return format(low.first) + (figures.size() > 1 ? " under every design" : "");
    return fmt::format("{} ({})", format(low.first), listed(namesWhere(results, [&](const DesignResult& design) {
                           return figure(design).has_value();
                       })));
}

std::vector<std::string> namesWhere(const Results& results, const std::function<bool(const DesignResult&)>& qualifies)
{
    std::vector<std::string> names;
    for (const DesignResult& design : results.designs) {
        if (qualifies(design))
            names.push_back(design.name);
    }
    return names;
}

void addPicture(Blocks& blocks, std::optional<Figure> figure, std::string caption, int leastHeight)
{
    if (figure && !std::holds_alternative<Notice>(figure->chart))
        blocks.emplace_back(Picture{*std::move(figure), std::move(caption), leastHeight});
}

} // namespace shardlab::ui::report
