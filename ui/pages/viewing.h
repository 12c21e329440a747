#pragma once

#include "ui/figures/lineup.h"
#include "ui/figures/zoom.h"
#include "ui/pages/shown.h"

#include <QObject>

#include <set>

namespace shardlab::ui {

/// How the results are being looked at. All the pages share one, and so their designs, their zoom and their cursor.
class Viewing : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const Zoom& zoom() const { return m_zoom; }
    void setZoom(const Zoom& zoom);

    /// The time in seconds under the pointer while that is on an axis of time, and else the one last set.
    [[nodiscard]] std::optional<double> cursor() const { return m_hovered ? m_hovered : m_pinned; }
    void hoverAt(std::optional<double> seconds);
    void pinAt(std::optional<double> seconds);

    [[nodiscard]] bool onlySelected() const { return m_onlySelected; }
    [[nodiscard]] bool shows(const std::string& design, const Shown& shown) const;
    void showAll();
    void showOnlySelected();
    /// Adds a design to those that are in view, or takes it out.
    void toggle(const std::string& design, const Shown& shown);
    /// Of results that are not null. If no design is in view, all are.
    [[nodiscard]] Lineup lineupOf(const Shown& shown) const;

    /// For another scenario.
    void reset();

signals:
    void zoomChanged();
    void cursorChanged();
    void designsChanged();

private:
    Zoom m_zoom;
    std::optional<double> m_hovered;
    std::optional<double> m_pinned;
    std::set<std::string> m_hidden;
    bool m_onlySelected = false;
};

} // namespace shardlab::ui
