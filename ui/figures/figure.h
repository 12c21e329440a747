#pragma once

#include "ui/text/sheets.h"

#include <QPointF>
#include <QString>

#include <map>
#include <variant>

/// What a chart shows, with nothing about its size, its colours or where it is drawn. All text is plain.
namespace shardlab::ui {

enum class Unit : std::uint8_t {
    Count,
    Share,
    Milliseconds,
    Seconds, ///< Since the start of the run. Such axes share their zoom and the time cursor.
    Bytes,
    PerSecond,
    Percentile, ///< Counted in nines, -log10(1 - quantile), which spreads out the tail.
    Months,
    Money,
    Factor, ///< "×2.5".
};

struct Axis {
    Unit unit = Unit::Count;
    double low = 0;
    double high = 1;
    bool logarithmic = false;
    QString title; ///< For a line or scatter chart whose units do not say what they count.
};

/// The theme has a colour for each design, and others for the parts of a whole.
struct Ink {
    enum class Kind : std::uint8_t { Design, Part, Muted, Good, Bad };
    std::size_t index = 0;
    Kind kind = Kind::Design;
};

struct Label {
    QString text;
    Ink ink;
};

/// A goal, drawn across the chart.
struct Limit {
    double value = 0;
    QString label;
    std::optional<double> at; ///< The one place along the line where it applies, if not all along.
};

/// An event on an axis of time, in seconds. It may reach past either end of the axis.
struct Marker {
    double from = 0;
    double to = 0;
    QString label;
};

struct Line {
    Label label;
    std::vector<QPointF> points; ///< Ascending in x. A y that is NaN leaves a gap.
    bool emphasized = false;
    bool dashed = false;
    bool marked = false; ///< Each point has a dot.
};

struct LineChart {
    Axis x;
    Axis y;
    std::vector<Line> lines;
    std::optional<Limit> limit;
    std::vector<Marker> markers;
};

/// Sets a node apart from the data nodes that are there throughout.
struct Tag {
    QString text;   ///< "coordinator", "joins at 20 s".
    QString letter; ///< Stands for its number on an axis, if it holds no data.
};

/// By the number of the node.
using Tags = std::map<std::size_t, Tag>;

struct Bars {
    Label label;
    std::vector<double> values; ///< NaN for none.
    Tags tags;
};

/// Horizontal bars with their values beside them: each set has one value for each category.
struct BarChart {
    Unit unit = Unit::Count;
    std::vector<QString> categories;
    std::vector<Bars> sets;
    bool stacked = false;
    double leastRange = 0; ///< A bar of the full width stands for at least this.
};

/// What the columns or the rows of a panel are.
enum class Item : std::uint8_t { Node, Shard };

/// A panel for each design and a column for each node or shard, on one scale.
struct ColumnPanels {
    Item item = Item::Node;
    Axis y;
    std::vector<Bars> panels;
    std::optional<Limit> limit;
};

struct HeatPanel {
    Label label;
    Series series; ///< NaN where the node is not in the cluster.
    Tags tags;
    std::vector<Marker> markers;
};

/// A panel for each design, a row for each node or shard and a column for each step of time, on one scale.
struct HeatMap {
    Item item = Item::Node;
    Axis time;
    Axis heat;
    std::vector<HeatPanel> panels;
};

struct Point {
    Label label; ///< Its text is written beside it where there is room. Earlier points come first.
    QPointF at;
    QString details; ///< Further lines for the pointer.
    bool emphasized = false;
    bool hollow = false; ///< Such as one that is only estimated.
};

struct ScatterChart {
    Axis x;
    Axis y;
    std::vector<Point> points;
    std::vector<QPointF> front; ///< Ascending in x, and joined by steps: the best y that each x affords.
    std::optional<Limit> limit;
    std::vector<Label> legend;
};

struct GridCell {
    double value = qQNaN(); ///< NaN leaves it blank.
    QString text;           ///< In place of the value, such as "overloaded".
    QString details;        ///< Further lines for the pointer.
    bool flagged = false;   ///< Something is wrong with it, such as a missed goal.
};

struct GridPanel {
    Label label;                 ///< May be empty, if the panel is alone.
    std::vector<GridCell> cells; ///< Row by row, from the top.
};

/// Panels of cells, coloured by their values on one scale, between two axes of names.
struct GridChart {
    QString rowTitle;
    QString columnTitle;
    std::vector<QString> rows;
    std::vector<QString> columns;
    Axis heat;
    std::vector<GridPanel> panels;
};

struct SheetChart {
    std::vector<Label> designs;
    text::Sheet sheet;
};

/// Says why there is no chart.
struct Notice {
    QString text;
};

struct Figure {
    QString title;
    QString note;
    std::variant<Notice, LineChart, BarChart, ColumnPanels, HeatMap, ScatterChart, GridChart, SheetChart> chart;
};

} // namespace shardlab::ui
