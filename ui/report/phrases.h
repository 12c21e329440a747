#pragma once

#include "ui/report/chapters.h"

/// What the chapters share.
namespace shardlab::ui::report {

[[nodiscard]] Paragraph subheading(std::string text);
[[nodiscard]] Paragraph note(std::string text);
[[nodiscard]] Cell nameCell(const Results& results, std::size_t design);
[[nodiscard]] Cell cellOf(const text::Cell& spans);

/// With a capital, which is wrong for a text that starts with a name.
[[nodiscard]] std::string capitalized(std::string text);
/// "a, b and c".
[[nodiscard]] std::string listed(const std::vector<std::string>& items);

/// Tables with a column for each of a few designs, and then the remarks.
void addSheet(Blocks& blocks, const Results& results, const text::Sheet& sheet, bool titled = true);

using FigureOf = std::function<std::optional<double>(const DesignResult&)>;

/// "from 59% (lookup) to 100% (range)", or one figure where all agree. Empty if no design has one.
[[nodiscard]] std::string rangeOf(const Results& results, const FigureOf& figure,
                                  const std::function<std::string(double)>& format);
/// The names of the designs that qualify.
[[nodiscard]] std::vector<std::string> namesWhere(const Results& results,
                                                  const std::function<bool(const DesignResult&)>& qualifies);

/// Leaves out a figure that has only a notice to show.
void addPicture(Blocks& blocks, std::optional<Figure> figure, std::string caption, int leastHeight = 0);

} // namespace shardlab::ui::report
