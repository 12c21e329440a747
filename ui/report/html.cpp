#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/figures/svg.h"
#include "ui/report/markup.h"

#include <QFile>
#include <QRegularExpression>

#include <fmt/core.h>

namespace shardlab::ui::report {
namespace {

std::string escaped(std::string_view text)
{
    return qt(text).toHtmlEscaped().toStdString();
}

std::string_view classOf(Tone tone)
{
    switch (tone) {
    case Tone::Strong: return "strong";
    case Tone::Faint: return "faint";
    case Tone::Good: return "good";
    case Tone::Bad: return "bad";
    case Tone::Yellow: return "caution";
    default: return "plain";
    }
}

class HtmlWriter {
public:
    explicit HtmlWriter(std::function<void()> breathe) : m_breathe(std::move(breathe)) {}

    std::string operator()(const Paragraph& paragraph) const
    {
        const std::string text = escaped(paragraph.text);
        switch (paragraph.style) {
        case Paragraph::Style::Subheading: return fmt::format("<h3>{}</h3>\n", text);
        case Paragraph::Style::Note: return fmt::format("<p class=\"note\">{}</p>\n", text);
        case Paragraph::Style::Callout:
            return fmt::format("<p class=\"callout {}\"><span>{}</span></p>\n", classOf(paragraph.tone), text);
        case Paragraph::Style::Body: break;
        }
        return fmt::format("<p>{}</p>\n", text);
    }

    std::string operator()(const Bullets& bullets) const
    {
        std::string html = "<ul>\n";
        for (const Bullet& bullet : bullets.items) {
            html += fmt::format("<li class=\"{}\"><span><b>{}</b> {}</span></li>\n", classOf(bullet.tone),
                                escaped(bullet.lead), escaped(bullet.text));
        }
        return html + "</ul>\n";
    }

    std::string operator()(const Table& table) const
    {
        std::string html = fmt::format("<div class=\"table{}\"><table>\n<thead>{}</thead>\n<tbody>\n",
                                       table.rows.size() <= 12 ? " short" : "", rowOf(table, table.headings, "th"));
        for (const std::vector<Cell>& row : table.rows)
            html += rowOf(table, row, "td") + "\n";
        return html + "</tbody></table></div>\n";
    }

    std::string operator()(const Picture& picture)
    {
        QString svg = QString::fromUtf8(toSvg(picture.figure, {contentWidth, heightOf(picture)}, lightTheme()));
        svg.remove(0, svg.indexOf("<svg"));
        // Each drawing numbers its gradients from 1, and a page has one set of ids.
        static const QRegularExpression idStart(R"((\bid="|="url\(#))");
        svg.replace(idStart, QStringLiteral("\\1f%1-").arg(++m_figures));
        if (m_breathe)
            m_breathe();
        return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", svg.toStdString(),
                           escaped(picture.caption));
    }

    std::string operator()(const Listing& listing) const
    {
        return fmt::format("<pre>{}</pre>\n", escaped(listing.text));
    }

private:
    static std::string rowOf(const Table& table, const std::vector<Cell>& cells, std::string_view tag)
    {
        std::string html = "<tr>";
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const Cell& cell = cells[column];
            html += fmt::format("<{} class=\"{}{}\">", tag, classOf(cell.tone),
                                column < table.textColumns ? "" : " figure");
            if (cell.design)
                html += fmt::format(R"(<span class="dot" style="background:{}"></span>)",
                                    lightTheme().design(*cell.design).name().toStdString());
            html += escaped(cell.text);
            if (!cell.below.empty())
                html += fmt::format("<small>{}</small>", escaped(cell.below));
            html += fmt::format("</{}>", tag);
        }
        return html + "</tr>";
    }

    std::function<void()> m_breathe;
    int m_figures = 0;
};

} // namespace

std::string toHtml(const Report& report, const std::function<void()>& breathe)
{
    QFile style(":/report.css");
    style.open(QIODevice::ReadOnly);
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<h1>{0}</h1>
<p class="faint">{2}</p>
<nav>)",
                                   escaped(report.title), style.readAll().toStdString(), escaped(report.byline));
    for (const Chapter& chapter : report.chapters)
        html += fmt::format("<a href=\"#{}\">{}</a>\n", chapter.key, escaped(chapter.title));
    html += "</nav>\n";
    HtmlWriter writer(breathe);
    for (const Chapter& chapter : report.chapters) {
        html += fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n", chapter.key, escaped(chapter.title));
        for (const Block& block : chapter.blocks)
            html += std::visit(writer, block);
        html += "</section>\n";
    }
    return html + "</body>\n</html>\n";
}

} // namespace shardlab::ui::report
