#include "ui/figures/panel_grid.h"

#include "ui/controls/wording.h"
#include "ui/figures/frame.h"

namespace shardlab::ui {
namespace {

constexpr double titleHeight = 21;
constexpr double rowGap = 6;

} // namespace

PanelGrid::PanelGrid(std::size_t panels, double width, double leastPanel)
{
    const int count = static_cast<int>(panels);
    const int fit = std::max(1, static_cast<int>((width - keyWidth) / leastPanel));
    rows = std::max(1, (count + fit - 1) / fit);
    columns = std::max(1, (count + rows - 1) / rows);
}

double PanelGrid::heightFor(double plotHeight) const
{
    return (rows * (titleHeight + plotHeight + axisHeight + rowGap)) - rowGap;
}

std::vector<QRectF> PanelGrid::layOut(Canvas& canvas, const QRectF& area, const std::vector<Label>& labels,
                                      double gap) const
{
    const double width = (area.width() - (gap * (columns - 1))) / columns;
    const double height = (area.height() + rowGap) / rows;
    std::vector<QRectF> plots;
    for (const Label& label : labels) {
        const auto [row, column] = std::div(static_cast<int>(plots.size()), columns);
        const QRectF cell(area.left() + (column * (width + gap)), area.top() + (row * height), width, height);
        const QRectF plot = cell.adjusted(0, label.text.isEmpty() ? 6 : titleHeight, 0, -axisHeight - rowGap).toRect();
        if (!label.text.isEmpty()) {
            canvas.dottedText({plot.left(), cell.top(), width + gap - 6, titleHeight - 5},
                              colorOf(label.ink, canvas.theme()), label.text, canvas.theme().text);
        }
        plots.push_back(plot);
    }
    return plots;
}

void nameItems(Canvas& canvas, QPointF corner, std::optional<Item> item)
{
    const QString name = item == Item::Node ? Ui::tr("node") : item ? Ui::tr("shard") : Ui::tr("key");
    canvas.text({corner.x() - sideWidth - 6, corner.y(), sideWidth, canvas.lineHeight()}, name, canvas.theme().muted,
                Qt::AlignRight);
}

Probe probeOf(std::vector<QRectF> plots, std::function<std::optional<Reading>(std::size_t, QPointF)> read)
{
    return [plots = std::move(plots), read = std::move(read)](QPointF pointer) -> std::optional<Reading> {
        for (std::size_t panel = 0; panel < plots.size(); ++panel) {
            if (plots[panel].contains(pointer))
                return read(panel, pointer);
        }
        return std::nullopt;
    };
}

} // namespace shardlab::ui
