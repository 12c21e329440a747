#pragma once

#include "ui/text/sheets.h"

#include <QPointF>
#include <QString>

#include <map>
#include <variant>

namespace shardlab {
struct KeyRanges;
} // namespace shardlab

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
    Number, ///< Unlike a count, it need not be whole.
};

struct Axis {
    Unit unit = Unit::Count;
    double low = 0;
    double high = 1;
    bool logarithmic = false;
    QString title; ///< For a line or scatter chart whose units do not say what they count.
};

struct Stretch {
    double from = 0;
    double to = 1;

    [[nodiscard]] double length() const { return to - from; }
    friend bool operator==(const Stretch&, const Stretch&) = default;
};

/// The theme has a colour for each design, and others for the parts of a whole.
struct Ink {
    enum class Kind : std::uint8_t { Design, Part, Muted, Good, Bad };
    std::size_t index = 0;
    Kind kind = Kind::Design;
    bool faded = false; ///< Its results are out of date.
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

/// A shard's part of a node's column.
struct Piece {
    std::size_t shard = 0;
    double value = 0;
};

struct Bars {
    Label label;
    std::vector<double> values; ///< NaN for none.
    Tags tags;
    std::vector<std::vector<Piece>> stacks; ///< None, or for each column its pieces, largest first.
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
enum class Item : std::uint8_t { Node, Shard, Move };

/// A panel for each design and a column for each node or shard, on one scale.
struct ColumnPanels {
    Item item = Item::Node;
    Axis y;
    std::vector<Bars> panels;
    std::optional<Limit> limit;
};

/// The cells of a heat map that other figures explain.
struct Choice {
    std::size_t row = 0;
    Stretch time;
};

struct HeatPanel {
    Label label;
    Series series; ///< NaN where the node or shard is not in the cluster.
    Tags tags;
    std::vector<Marker> markers;
    std::shared_ptr<const KeyRanges> ranges; ///< If its rows are these.
    std::optional<Choice> choice;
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

struct MovePanel {
    Label label;
    std::vector<MoveResult> moves; ///< In the order of their start.
};

/// A panel for each design, and in it a bar for each move along time.
struct MoveChart {
    Axis time;
    double runEnds = 0;
    std::vector<MovePanel> panels;
};

struct MapShard {
    std::uint32_t shard = 0;
    float heat = 0;
    bool replica = false;
};

struct MapNode {
    std::size_t node = 0;
    float heat = 0; ///< NaN if it is not in the cluster.
    bool down = false;
    Tag tag;
    std::vector<MapShard> shards;
};

struct MapRegion {
    QString name; ///< Empty if there is no other.
    std::vector<MapNode> nodes;
};

struct MapMove {
    std::size_t from = 0;
    std::size_t to = 0;
    double progress = 0;
    QString text;
};

struct MapPanel {
    Label label;
    std::vector<MapRegion> regions;
    std::vector<MapMove> moves;
};

/// Each design's regions, nodes and shards at one time.
struct ClusterMap {
    Axis nodeHeat;
    Axis shardHeat;
    std::vector<MapPanel> panels;
};

/// What stands beside a figure in a sheet, such as its difference from another.
struct Aside {
    QString text;
    text::Tone tone = text::Tone::Faint;
    QString details; ///< Further lines for the pointer.
};

struct SheetChart {
    std::vector<Label> designs;
    text::Sheet sheet;
    std::vector<std::vector<Aside>> asides; ///< None, or one for each cell.
};

/// Says why there is no chart.
struct Notice {
    QString text;
};

struct Figure {
    QString title;
    QString note;
    std::variant<Notice, LineChart, BarChart, ColumnPanels, HeatMap, ScatterChart, GridChart, MoveChart, ClusterMap,
                 SheetChart>
        chart;
};

} // namespace shardlab::ui
