#include "ui/text/markdown.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/figures/svg.h"
#include "ui/report/markup.h"

#include <QUrl>

#include <fmt/core.h>

namespace shardlab::ui::report {
namespace {

using text::escapeMarkdown;

class MarkdownWriter {
public:
    MarkdownWriter(Markdown& out, std::string folder, std::string chapter)
        : m_out(out), m_folder(std::move(folder)), m_chapter(std::move(chapter))
    {
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        std::string text = escapeMarkdown(paragraph.text);
        switch (paragraph.style) {
        case Paragraph::Style::Subheading: return "### " + text;
        case Paragraph::Style::Callout: return "> " + text;
        default: return text;
        }
    }

    std::string operator()(const Bullets& bullets) const
    {
        std::string text;
        for (const Bullet& bullet : bullets.items) {
            text += fmt::format("{}- {}{}", text.empty() ? "" : "\n",
                                bullet.lead.empty() ? "" : "**" + escapeMarkdown(bullet.lead) + "** ",
                                escapeMarkdown(bullet.text));
        }
        return text;
    }

    std::string operator()(const Table& table) const
    {
        std::vector<std::vector<std::string>> rows;
        const auto add = [&](const std::vector<Cell>& cells) {
            std::vector<std::string>& row = rows.emplace_back();
            for (const Cell& cell : cells)
                row.push_back(cell.below.empty() ? cell.text : cell.text + "\n" + cell.below);
        };
        add(table.headings);
        std::ranges::for_each(table.rows, add);
        return text::markdownTable(rows, table.textColumns);
    }

    std::string operator()(const Picture& picture)
    {
        const std::string name = fmt::format("{}-{}.svg", m_chapter, ++m_figures);
        m_out.images.emplace_back(name,
                                  toSvg(picture.figure, {contentWidth, heightOf(picture)}, lightTheme()).toStdString());
        return fmt::format("![{}]({}/{})\n\n{}", escapeMarkdown(picture.figure.title.toStdString()),
                           QUrl::toPercentEncoding(qt(m_folder)).toStdString(), name, escapeMarkdown(picture.caption));
    }

    std::string operator()(const Listing& listing) const
    {
        std::string fence = "```";
        while (listing.text.find(fence) != std::string::npos)
            fence += '`';
        return fmt::format("{0}\n{1}\n{0}", fence, listing.text);
    }

private:
    Markdown& m_out;
    std::string m_folder;
    std::string m_chapter;
    int m_figures = 0;
};

} // namespace

Markdown toMarkdown(const Report& report, const std::string& folder, const std::function<void()>& breathe)
{
    Markdown markdown{fmt::format("# {}\n\n{}\n", escapeMarkdown(report.title), escapeMarkdown(report.byline))};
    for (const Chapter& chapter : report.chapters) {
        markdown.text += fmt::format("\n## {}\n", escapeMarkdown(chapter.title));
        MarkdownWriter writer(markdown, folder, chapter.key);
        for (const Block& block : chapter.blocks) {
            markdown.text += "\n" + std::visit(writer, block) + "\n";
            if (breathe)
                breathe();
        }
    }
    return markdown;
}

} // namespace shardlab::ui::report
