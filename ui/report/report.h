#pragma once

#include "ui/figures/figure.h"

#include <functional>

/// A report as plain blocks, with nothing about its format. All text is plain, and may hold users' words.
namespace shardlab::ui::report {

using text::Tone;

struct Paragraph {
    enum class Style : std::uint8_t { Body, Subheading, Note, Callout };
    std::string text;
    Style style = Style::Body;
    Tone tone = Tone::Plain; ///< Of a callout's edge.
};

struct Bullet {
    std::string lead; ///< In bold, before the text.
    std::string text;
    Tone tone = Tone::Plain; ///< Of its dot.
};

struct Bullets {
    std::vector<Bullet> items;
};

struct Cell {
    std::string text;
    Tone tone = Tone::Plain;
    std::string below;                 ///< A second, fainter line.
    std::optional<std::size_t> design; ///< It is led by that design's colour.
};

struct Table {
    std::vector<Cell> headings;
    std::vector<std::vector<Cell>> rows;
    std::size_t textColumns = 1; ///< The others hold figures, and align on the right.
};

struct Picture {
    Figure figure;
    std::string caption; ///< What it shows in this run.
    int leastHeight = 0;
};

struct Listing {
    std::string text;
};

using Block = std::variant<Paragraph, Bullets, Table, Picture, Listing>;

struct Chapter {
    std::string key; ///< For --sections, anchors and the names of image files.
    std::string title;
    std::vector<Block> blocks;
};

struct Report {
    std::string title;
    std::string byline;
    std::vector<Chapter> chapters; ///< The first page holds the summary alone, if that is among them.
};

inline constexpr std::string_view summaryKey = "summary";

/// In pixels of 1/96 inch: A4 less its margins.
inline constexpr int contentWidth = 674;

[[nodiscard]] int heightOf(const Picture& picture);

/// Calls `change` on every text of the report that is not inside a figure.
void forEachText(Report& report, const std::function<void(std::string&)>& change);

} // namespace shardlab::ui::report
