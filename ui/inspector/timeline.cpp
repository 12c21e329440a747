#include "ui/inspector/timeline.h"

#include "models/core/format.h"
#include "sim/study/traffic_curve.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/form_edits.h"
#include "ui/document/starters.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/pane.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>
#include <QToolTip>

#include <numeric>

namespace shardlab::ui {
namespace {

constexpr int curveSteps = 600;
constexpr double reach = 6;

} // namespace

TimelinePanel::TimelinePanel(Document& document) : m_document(document), m_add(new QToolButton)
{
    setAccessibleName(Ui::tr("Timeline"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* menu = new QMenu(m_add);
    m_add->setObjectName("addEvent");
    m_add->setText(Ui::tr("+ event"));
    m_add->setAccessibleName(Ui::tr("Add an event"));
    m_add->setMenu(menu);
    m_add->setPopupMode(QToolButton::InstantPopup);
    auto* corner = new QVBoxLayout(this);
    corner->setContentsMargins(8, 5, 8, 0);
    corner->addWidget(m_add, 0, Qt::AlignTop | Qt::AlignRight);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>());
        offerEvents(*menu, timeAt(plot().center().x()));
    });
    connect(&document, &Document::textChanged, this, &TimelinePanel::readEvents);
    connect(&document, &Document::selectionChanged, this, &TimelinePanel::readEvents);
    connect(&document, &Document::replaced, this, [this] { select({}); });
    connect(&document.runner(), &Runner::changed, this, &TimelinePanel::readTraffic);
    readEvents();
}

void TimelinePanel::readEvents()
{
    const Outline& text = m_document.outline();
    setEnabled(static_cast<bool>(text));
    m_drag.reset();
    if (!text && m_run.count() > 0)
        return;
    m_run = lengthOfRun(text);
    m_handles.clear();
    for (const Outline& event : text["event"].entries) {
        m_handles.push_back({.title = titleOfEvent(event),
                             .times = timesOf(event, m_run),
                             .open = !event["for"],
                             .spared = event["designs"] &&
                                       std::ranges::count(event["designs"].texts(), m_document.selectedDesign()) == 0});
    }
    select(m_selected < m_handles.size() ? m_selected : std::nullopt);
    readTraffic();
}

void TimelinePanel::readTraffic()
{
    for (Handle& handle : m_handles)
        handle.faulty = false;
    for (const Diagnostic& diagnostic : m_document.runner().diagnostics()) {
        const KeyPath path = settingAtFault(diagnostic, m_document);
        if (const std::size_t index = path.size() > 1 && path[0] == "event" ? qt(path[1]).toULong() : m_handles.size();
            index < m_handles.size())
            m_handles[index].faulty = true;
    }
    update();
    if (std::exchange(m_scenario, m_document.runner().scenario()) == m_document.runner().scenario())
        return;
    m_task.start(
        [scenario = m_scenario](const TaskControl&) {
            return scenario ? trafficCurve(*scenario, curveSteps) : std::vector<double>{};
        },
        [this](std::vector<double> traffic) {
            m_traffic = std::move(traffic);
            update();
        });
}

void TimelinePanel::select(std::optional<std::size_t> handle)
{
    m_selected = handle;
    const QString keys = Ui::tr("Up and Down choose an event, Left and Right move it, and with Shift its end. Enter "
                                "edits it, Delete removes it, and Insert adds one.");
    setAccessibleDescription(handle ? describe(m_handles[*handle]) + ". " + keys : keys);
    update();
}

void TimelinePanel::selectNeighbour(int step)
{
    std::vector<std::size_t> order(m_handles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [this](std::size_t handle) { return m_handles[handle].times.at; });
    const auto count = std::ssize(order);
    if (count > 0)
        select(order[m_selected ? (std::ranges::find(order, *m_selected) - order.begin() + step + count) % count : 0]);
}

QString TimelinePanel::describe(const Handle& handle) const
{
    const auto& [at, until] = handle.times;
    const QString start = qt(formatDuration(at));
    if (!until)
        return Ui::tr("%1, at %2").arg(handle.title, start);
    return handle.open && *until >= m_run
               ? Ui::tr("%1, from %2 on").arg(handle.title, start)
               : Ui::tr("%1, at %2 for %3").arg(handle.title, start, qt(formatDuration(*until - at)));
}

Duration TimelinePanel::grain() const
{
    return roundStep(m_run, 150);
}

Duration TimelinePanel::timeAt(double x) const
{
    const double share = std::clamp((x - plot().left()) / plot().width(), 0.0, 1.0);
    return std::min<Duration>(std::llround(share * toSeconds(m_run) / toSeconds(grain())) * grain(),
                              (m_run - Duration{1}) / grain() * grain());
}

std::optional<TimelinePanel::Grip> TimelinePanel::gripAt(QPointF point) const
{
    // The nearest line wins; then a label, and then the shortest span.
    std::optional<Grip> best;
    double least = std::numeric_limits<double>::infinity();
    const auto consider = [&](Grip grip, bool hit, double cost) {
        if (cost -= grip.handle == m_selected ? 0.5 : 0; hit && cost < least) {
            least = cost;
            best = grip;
        }
    };
    const bool inPlot = point.y() >= plot().top() - reach && point.y() <= plot().bottom() + reach;
    for (std::size_t index = 0; index < m_handles.size(); ++index) {
        const Handle& handle = m_handles[index];
        const double start = xOf(handle.times.at);
        const double end = xOf(handle.times.until.value_or(handle.times.at));
        consider({index}, inPlot && std::abs(point.x() - start) <= reach, std::abs(point.x() - start));
        consider({index, true}, inPlot && handle.times.until && std::abs(point.x() - end) <= reach,
                 std::abs(point.x() - end));
        consider({index}, handle.label.contains(point), reach + 1);
        consider({index}, inPlot && start < point.x() && point.x() < end, reach + 2 + end - start);
    }
    return best;
}

/// It lands on a round time, within the run.
EventTimes TimelinePanel::shifted(Grip grip, EventTimes times, Duration by) const
{
    const auto rounded = [this](Duration time) { return (time + grain() / 2) / grain() * grain(); };
    if (by == Duration{})
        return times;
    if (grip.end && times.until) {
        const Duration end = rounded(std::min(*times.until, m_run) + by);
        times.until = std::max(std::min(end, m_run), times.at + grain());
    } else if (!grip.end) {
        const Duration at = std::clamp<Duration>(rounded(times.at + by), {}, timeAt(plot().right()));
        if (times.until && !m_handles[grip.handle].open)
            *times.until += at - times.at;
        times.at = at;
    }
    return times;
}

void TimelinePanel::retime(std::size_t handle, const EventTimes& times)
{
    m_document.edit(Ui::tr("move of an event"),
                    [&](const std::string& text) { return withEventTimes(text, handle, times); });
}

void TimelinePanel::remove(std::size_t handle)
{
    select({});
    m_document.edit(Ui::tr("removal of an event"),
                    [&](const std::string& text) { return withoutKey(text, {"event", std::to_string(handle)}); });
}

void TimelinePanel::edit(std::size_t handle)
{
    emit m_document.pointedAt({"event", std::to_string(handle), "action"});
}

void TimelinePanel::offerEvents(QMenu& menu, Duration at)
{
    static constexpr std::array<std::string_view, 6> common{"scale_traffic", "heat_key",  "add_nodes",
                                                            "remove_nodes",  "fail_node", "slow_node"};
    if (!m_scenario)
        return;
    const auto offer = [&](QMenu& within, std::string_view action) {
        QAction* item = within.addAction(labelOfChoice(action), this, [this, action, at] {
            const std::size_t count = m_handles.size();
            m_document.edit(Ui::tr("new event"),
                            [&](const std::string& text) { return withNewEvent(text, *m_scenario, action, at); });
            if (m_handles.size() == count)
                return;
            select(count);
            edit(count);
            setFocus();
        });
        item->setEnabled(!designsOpenTo(action, *m_scenario).empty());
    };
    for (const std::string_view action : common)
        offer(menu, action);
    QMenu* others = menu.addMenu(Ui::tr("Others"));
    for (const std::string_view action : findSetting(Section::Event, "action")->choices) {
        if (std::ranges::count(common, action) == 0)
            offer(*others, action);
    }
}

void TimelinePanel::showMenu(QPoint point, std::optional<Grip> grip)
{
    QMenu menu(this);
    const Duration at = timeAt(point.x());
    if (grip) {
        select(grip->handle);
        menu.addAction(Ui::tr("Edit"), this, [this, grip] { edit(grip->handle); });
        menu.addAction(Ui::tr("Delete"), this, [this, grip] { remove(grip->handle); });
        menu.addSeparator();
    }
    const QString adding = Ui::tr("Add at %1").arg(qt(formatDuration(at)));
    if (!grip)
        menu.addAction(adding)->setEnabled(false);
    offerEvents(grip ? *menu.addMenu(adding) : menu, at);
    menu.exec(mapToGlobal(point));
}

bool TimelinePanel::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && m_drag)
        event->accept(); // Escape gives up the drag, and does not cancel the run.
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    QString text;
    if (const std::optional<Grip> grip = gripAt(help->pos())) {
        const Handle& handle = m_handles[grip->handle];
        text = describe(handle) + '\n' +
               (handle.spared ? Ui::tr("It does not befall the selected design.") + '\n' : QString()) +
               Ui::tr("Drag to move it, double-click to edit it.");
    } else if (!m_traffic.empty() && plot().contains(help->pos())) {
        const auto step =
            static_cast<std::size_t>((help->pos().x() - plot().left()) / (plot().width() + 1) * curveSteps);
        text = Ui::tr("%1 requests a second at %2\nDouble-click to add an event.")
                   .arg(qt(formatCount(m_traffic.at(step))), qt(formatDuration(timeAt(help->pos().x()))));
    }
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void TimelinePanel::mousePressEvent(QMouseEvent* event)
{
    const std::optional<Grip> grip = gripAt(event->position());
    select(grip ? std::optional(grip->handle) : std::nullopt);
    if (grip && event->button() == Qt::LeftButton)
        m_drag = {*grip, m_handles[grip->handle].times, event->pos().x()};
}

void TimelinePanel::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        const std::optional<Grip> grip = gripAt(event->position());
        setCursor(!grip ? Qt::ArrowCursor : grip->end ? Qt::SizeHorCursor : Qt::OpenHandCursor);
        return;
    }
    // A click that trembles moves nothing.
    const int distance = event->pos().x() - m_drag->x;
    const double share = std::abs(distance) < 3 ? 0 : std::clamp(distance / plot().width(), -1.0, 1.0);
    const Duration by{std::llround(share * static_cast<double>(m_run.count()))};
    m_handles[m_drag->grip.handle].times = shifted(m_drag->grip, m_drag->from, by);
    update();
}

void TimelinePanel::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (const std::optional<Drag> drag = std::exchange(m_drag, {}))
        retime(drag->grip.handle, EventTimes(m_handles[drag->grip.handle].times));
    update();
}

void TimelinePanel::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const std::optional<Grip> grip = gripAt(event->position()))
        edit(grip->handle);
    else
        showMenu(event->pos(), {});
}

void TimelinePanel::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Keyboard && m_selected)
        showMenu(pointAt(m_handles[*m_selected].times.at), Grip{*m_selected});
    else
        showMenu(event->pos(), gripAt(event->pos()));
}

void TimelinePanel::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool sideways = key == Qt::Key_Left || key == Qt::Key_Right;
    if (m_drag) {
        if (key == Qt::Key_Escape)
            readEvents();
    } else if (key == Qt::Key_Insert || key == Qt::Key_Plus) {
        m_add->showMenu();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down || (sideways && !m_selected)) {
        selectNeighbour(key == Qt::Key_Up ? -1 : 1);
    } else if (sideways) {
        const Duration step = event->modifiers().testFlag(Qt::ControlModifier) ? 10 * grain() : grain();
        const Grip grip{*m_selected, event->modifiers().testFlag(Qt::ShiftModifier)};
        retime(grip.handle, shifted(grip, m_handles[grip.handle].times, key == Qt::Key_Left ? -step : step));
    } else if (m_selected && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2)) {
        edit(*m_selected);
    } else if (m_selected && (key == Qt::Key_Delete || key == Qt::Key_Backspace)) {
        remove(*m_selected);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace shardlab::ui
