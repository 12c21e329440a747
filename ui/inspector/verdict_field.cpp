#include "ui/inspector/verdict_field.h"

#include "models/core/format.h"
#include "models/placement/routes.h"
#include "sim/study/key_verdicts.h"
#include "ui/controls/canvas.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"

#include <QBoxLayout>
#include <QLabel>

namespace shardlab::ui {
namespace {

using Tone = KeyRemark::Tone;

constexpr int markWidth = 18;

Tone toneOf(bool bad, bool doubtful)
{
    return bad ? Tone::Bad : doubtful ? Tone::Doubtful : Tone::Good;
}

/// Tables that follow the design's key come first, and then the larger.
std::size_t mainTable(const Scenario& scenario, const Design& design)
{
    const auto weight = [&](std::size_t index) {
        const Sharding& sharding = design.tables[index];
        const bool follows =
            sharding.zoneKey || std::ranges::equal(sharding.key, design.keyText, {}, &Expression::text);
        const Table& table = scenario.tables[index];
        return std::tuple{!sharding.copied, follows, static_cast<double>(table.rows) * table.rowSize.count};
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < design.tables.size(); ++index)
        best = weight(index) > weight(best) ? index : best;
    return best;
}

KeyRemark onDistinct(const KeyVerdicts& key, double shards, const QString& table)
{
    QString text =
        key.distinct == 1 ? Ui::tr("One value") : Ui::tr("%1 distinct values").arg(qt(formatCount(key.distinct)));
    if (!table.isEmpty())
        text = Ui::tr("%1 in %2").arg(text, table);
    // With ten values a shard, chance alone leaves the fullest at about twice the mean.
    const Tone tone = toneOf(key.distinct < shards, shards > 1 && key.distinct < 10 * shards);
    return {tone, tone == Tone::Good
                      ? text
                      : (tone == Tone::Bad ? Ui::tr("%1: too few for %2 shards") : Ui::tr("%1: few for %2 shards"))
                            .arg(text, qt(formatCount(shards)))};
}

KeyRemark onRise(const KeyVerdicts& key, const Sharding& sharding, double shards)
{
    if (!key.rises)
        return {Tone::Good, Ui::tr("Does not rise with time")};
    if (key.inserts == 0 || shards == 1)
        return {Tone::Good, shards == 1 ? Ui::tr("Rises with time") : Ui::tr("Rises with time, but nothing inserts")};
    if (sharding.spreading.kind == StrategyKind::Range)
        return {Tone::Bad, Ui::tr("Rises with time: every insert goes to the last shard")};
    if (sharding.key.size() == 1 && sharding.key.front().function != Function::None)
        return {Tone::Bad, Ui::tr("Rises in steps: inserts all go to the newest value")};
    return {Tone::Good, Ui::tr("Rises with time, but new values are spread")};
}

KeyRemark onLargest(const KeyVerdicts& key, double nodes)
{
    const double share = std::max(key.largest.share, key.busiest.share);
    if (share < 0.001)
        return {Tone::Good, Ui::tr("No value stands out")};
    const QString text = key.busiest.share > 1.05 * key.largest.share ? Ui::tr("Busiest value takes %1 of requests")
                                                                      : Ui::tr("Largest value holds %1 of rows");
    // No strategy splits a value, so one above a node's fair share overloads that node.
    return {toneOf(nodes > 1 && share > 1 / nodes, nodes > 1 && share > 0.25 / nodes),
            text.arg(qt(formatShare(share)))};
}

} // namespace

std::vector<KeyRemark> verdictsOn(const Scenario& scenario, const Design& design, const std::string& table)
{
    const std::size_t index = table.empty()
                                  ? mainTable(scenario, design)
                                  : std::ranges::find(scenario.tables, table, &Table::name) - scenario.tables.begin();
    if (index == scenario.tables.size())
        return {};
    const Workload workload(scenario);
    const std::optional<KeyVerdicts> key = judgeKey(workload, design, idAt<TableId>(index));
    if (!key)
        return {};
    const Sharding& sharding = design.tables[index];
    const auto shards = static_cast<double>((sharding.shards.empty() ? design.commonShards : sharding.shards).size());
    const auto nodes = static_cast<double>(std::ranges::count(design.nodes, NodeRole::Data, &Node::role));
    const bool named = table.empty() && scenario.tables.size() > 1;

    const double single = table.empty() ? oneShardShare(Routes(workload, design)) : key->fixed.value_or(1);
    const QString reach =
        table.empty() ? Ui::tr("%1 of requests reach one shard") : Ui::tr("%1 of its statements give the whole key");
    return {onDistinct(*key, shards, named ? qt(scenario.tables[index].name) : QString()),
            onRise(*key, sharding, shards),
            {toneOf(single < 0.5, single < 0.9), reach.arg(qt(formatShare(single)))},
            onLargest(*key, std::min(nodes, shards))};
}

VerdictField::VerdictField() : m_body(new QWidget)
{
    auto* column = new QVBoxLayout(m_body);
    column->setContentsMargins(markWidth, 0, 0, 0);
    column->setSpacing(4);
    for (QLabel*& line : m_lines) {
        line = plainLabel(" ");
        line->setObjectName("verdict");
        column->addWidget(line);
    }
    m_column->addWidget(m_body);
    connect(&m_task, &Task::failed, this, [this] { take({}); });
}

void VerdictField::present(std::shared_ptr<const Scenario> scenario, const std::string& design,
                           const std::string& table, bool valid)
{
    if (auto subject = std::tuple{scenario, design, table}; subject != m_subject) {
        m_subject = std::move(subject);
        m_task.start(
            [scenario = std::move(scenario), design, table](const TaskControl&) {
                const auto found = std::ranges::find(scenario->designs, design, &Design::name);
                return found == scenario->designs.end() ? std::vector<KeyRemark>{}
                                                        : verdictsOn(*scenario, *found, table);
            },
            [this](std::vector<KeyRemark> verdicts) { take(std::move(verdicts)); });
    }
    setEnabled(valid);
    m_body->setEnabled(!m_task.isRunning());
    update();
}

void VerdictField::take(std::vector<KeyRemark> verdicts)
{
    m_verdicts = std::move(verdicts);
    for (std::size_t index = 0; index < m_lines.size(); ++index) {
        const KeyRemark verdict = index < m_verdicts.size() ? m_verdicts[index] : KeyRemark{};
        const std::array tones{Ui::tr("Good"), Ui::tr("Doubtful"), Ui::tr("Bad")};
        m_lines.at(index)->setText(verdict.text);
        m_lines.at(index)->setAccessibleDescription(tones.at(indexOf(verdict.tone)));
    }
    m_body->setEnabled(true);
    m_body->setVisible(!m_verdicts.empty());
    update();
}

/// A dot, a triangle or a square, so that the three differ by more than colour.
void VerdictField::paintEvent(QPaintEvent* event)
{
    Field::paintEvent(event);
    QPainter painter(this);
    Canvas canvas(painter, currentTheme());
    painter.setOpacity(m_body->isEnabled() ? 1 : Canvas::staleOpacity);
    for (std::size_t index = 0; index < m_verdicts.size(); ++index) {
        const QPointF corner = m_lines.at(index)->mapTo(this, QPoint(-markWidth + 2, 0));
        const QRectF box(corner + QPointF(0, (fontMetrics().height() - 9) / 2.0), QSizeF(9, 9));
        if (const Tone tone = m_verdicts[index].tone; tone == Tone::Doubtful) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(0xe69500));
            painter.drawPolygon(QPolygonF({box.bottomLeft() - QPointF(1, 0),
                                           box.bottomRight() + QPointF(1, 0),
                                           {box.center().x(), box.top() - 1}}));
        } else {
            canvas.rounded(box, tone == Tone::Good ? 4.5 : 1.5,
                           tone == Tone::Good ? QColor(0x16a34a) : QColor(0xdc3a2f));
        }
    }
}

} // namespace shardlab::ui
