#pragma once

#include "ui/figures/zoom.h"

#include <QObject>

#include <filesystem>
#include <functional>

class QMenu;

namespace shardlab::ui {

enum class FigureFormat : std::uint8_t { Png, Svg, Csv };

/// A figure as a view shows it.
struct Sight {
    std::shared_ptr<const Figure> figure;
    QSize size;
    Zoom zoom;
};

/// Copies and saves what a view shows. A table may have millions of numbers, so it is made off the GUI thread.
class FigureExport : public QObject {
public:
    FigureExport(QWidget* view, std::function<Sight()> sight);

    void addTo(QMenu& menu);
    void copy(FigureFormat format);
    /// Says so in a message if it fails.
    void save(FigureFormat format, const std::filesystem::path& file);

private:
    void askWhereToSave(FigureFormat format);

    QWidget* m_view;
    std::function<Sight()> m_sight;
};

/// No figure in this window, or in its dialogs, is saved over one of these files.
void protectFromFigures(QWidget* window, std::function<std::vector<std::filesystem::path>()> files);

} // namespace shardlab::ui
