#include "ui/pages/scorecards.h"

#include "ui/controls/canvas.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/figures/score.h"
#include "ui/pages/provisional.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QToolButton>

namespace shardlab::ui {
namespace {

constexpr int fullHeight = 82;
constexpr int briefHeight = 54; ///< Without the labels of the figures.
constexpr int leastCardWidth = 204;
constexpr int mostCardWidth = 360;
constexpr int addWidth = 38;
constexpr int gap = 8;

} // namespace

class Scorecard : public QAbstractButton {
public:
    explicit Scorecard(std::size_t index) : m_index(index)
    {
        setCheckable(true);
        setMaximumWidth(mostCardWidth);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::StrongFocus);
        setCursor(Qt::PointingHandCursor);
    }

    void present(const std::string& design, const Shown& shown)
    {
        const std::optional<std::size_t> index = shown.find(design);
        m_score = index ? scoreOf(shown.results->designs[*index], shown.results->designs)
                        : Score{.entries = scoreOf({}).entries};
        const Standing standing = shown.standingOf(design);
        m_provisional = markProvisional(m_score, standing);
        m_stale = standing.basis == Standing::Basis::Stale && !m_provisional;
        QStringList spoken{m_score.status};
        for (const Score::Entry& entry : m_score.entries)
            spoken.append(entry.label + ' ' + entry.value);
        setAccessibleName(qt(design));
        setAccessibleDescription(spoken.join(", "));
        setToolTip(plainToolTip(m_score.details));
        setChecked(design == shown.selected);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        Canvas canvas(painter, currentTheme());
        const Theme& theme = canvas.theme();
        const bool keyboard = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        const QColor resting = underMouse() ? theme.muted : theme.border;
        canvas.rounded(rect(), Canvas::cardRadius, keyboard ? theme.accentWash : theme.card,
                       isChecked() ? QPen(theme.accent, 2) : QPen(resting));
        const QRectF inside = rect().adjusted(12, isBrief() ? 7 : 10, -12, -9);
        QRectF heading(inside.topLeft(), QSizeF(inside.width(), 20));
        canvas.setFont(1, QFont::DemiBold);
        const double spare = heading.width() - Canvas::dotWidth - canvas.widthOf(accessibleName()) - 6;

        painter.setOpacity(m_stale ? Canvas::staleOpacity : 1);
        drawEntries(canvas, inside.adjusted(0, isBrief() ? 21 : 27, 0, 0));
        if (!m_score.status.isEmpty())
            heading.setRight(drawStatus(canvas, heading, spare) - 4);
        painter.setOpacity(1);
        canvas.setFont(1, QFont::DemiBold);
        canvas.dottedText(heading, theme.design(m_index), accessibleName(), theme.text);
    }

private:
    [[nodiscard]] bool isBrief() const { return height() < fullHeight; }

    /// Shrinks before the design's name has to. Returns its left edge.
    double drawStatus(Canvas& canvas, QRectF pill, double spare) const
    {
        const Theme& theme = canvas.theme();
        canvas.setFont(0.82, QFont::DemiBold);
        QString text = m_score.status;
        for (const QString& shorter :
             {m_score.good ? Ui::tr("Meets") : Ui::tr("Misses"), QString(m_score.good ? "✓" : "✗")}) {
            if (canvas.widthOf(text) + 14 > spare && !m_provisional)
                text = shorter;
        }
        pill.setLeft(pill.right() - canvas.widthOf(text) - 14);
        const auto [wash, ink] = m_provisional  ? std::pair{theme.accentWash, theme.accent}
                                 : m_score.good ? std::pair{theme.goodWash, theme.good}
                                                : std::pair{theme.badWash, theme.bad};
        canvas.rounded(pill, pill.height() / 2, wash);
        canvas.text(pill, text, ink, Qt::AlignHCenter);
        return pill.left();
    }

    void drawEntries(Canvas& canvas, const QRectF& area) const
    {
        // The same on every card, and wide enough for "overloaded", so that figures line up from row to row.
        const bool four = m_score.entries.size() > 3;
        const std::array edges =
            four ? std::array{0.0, 0.29, 0.6, 0.79, 1.05} : std::array{0.0, 0.38, 0.74, 1.05, 1.05};
        const Theme& theme = canvas.theme();
        const double scale = std::clamp(area.width() / (four ? 260 : 215), 0.86, 1.12);
        for (std::size_t index = 0; index < m_score.entries.size(); ++index) {
            const Score::Entry& entry = m_score.entries[index];
            const QRectF box(area.left() + (area.width() * edges.at(index)), area.top(),
                             area.width() * (edges.at(index + 1) - edges.at(index)), 20);
            canvas.setFont(scale, QFont::DemiBold);
            // A figure cut short would be worse than a small one.
            canvas.setFont(scale * std::clamp((box.width() - 8) / canvas.widthOf(entry.value), 0.7, 1.0),
                           QFont::DemiBold);
            canvas.text(box, entry.value, entry.missed ? theme.bad : theme.text);
            canvas.setFont(std::clamp(scale * 0.78, 0.74, 0.85));
            // Its first word, if it would run into the next.
            const bool crowded = index + 1 < m_score.entries.size() && canvas.widthOf(entry.label) + 4 > box.width();
            if (!isBrief())
                canvas.text(box.translated(0, 18), crowded ? entry.label.section(' ', 0, 0) : entry.label, theme.muted);
        }
    }

    std::size_t m_index;
    Score m_score;
    bool m_stale = false;
    bool m_provisional = false;
};

Scorecards::Scorecards(QAction* duplicate, std::function<void(const std::string&)> select)
    : m_grid(new QGridLayout), m_group(new QButtonGroup(this))
{
    setAccessibleName(Ui::tr("Designs"));
    setFocusPolicy(Qt::NoFocus);
    auto* add = new QToolButton;
    add->setDefaultAction(duplicate);
    add->setObjectName("addCard");
    add->setAccessibleName(duplicate->toolTip());
    add->setFixedWidth(addWidth);
    add->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    auto* row = new QHBoxLayout(scrollingContent(*this));
    row->setContentsMargins({});
    row->setSpacing(gap);
    row->addLayout(m_grid, 1);
    row->addWidget(add);
    row->addStretch();
    connect(m_group, &QButtonGroup::buttonClicked, this,
            [select = std::move(select)](QAbstractButton* card) { select(card->accessibleName().toStdString()); });
    arrange();
}

void Scorecards::present(const std::vector<std::string>& designs, const Shown& shown)
{
    const bool resized = m_cards.size() != designs.size();
    for (; m_cards.size() > designs.size(); m_cards.pop_back())
        delete m_cards.back();
    while (m_cards.size() < designs.size())
        m_group->addButton(m_cards.emplace_back(new Scorecard(m_cards.size())));
    for (std::size_t index = 0; index < designs.size(); ++index)
        m_cards[index]->present(designs[index], shown);
    if (resized)
        arrange();
}

void Scorecards::setCramped(bool cramped)
{
    if (std::exchange(m_cramped, cramped) != cramped)
        arrange();
}

void Scorecards::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    arrange();
}

void Scorecards::arrange()
{
    const int count = std::max(1, static_cast<int>(m_cards.size()));
    const int fit = std::max(1, (width() - addWidth) / (leastCardWidth + gap));
    const int rows = (count + fit - 1) / fit;
    const int columns = (count + rows - 1) / rows;
    const int cardHeight = m_cramped && rows > 1 ? briefHeight : fullHeight;
    for (int index = 0; Scorecard * card : m_cards) {
        card->setFixedHeight(cardHeight);
        m_grid->removeWidget(card);
        m_grid->addWidget(card, index / columns, index % columns);
        card->show();
        ++index;
    }
    for (int column = 0; column < std::max(columns, m_grid->columnCount()); ++column)
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    const int needed = (rows * (cardHeight + gap)) - gap;
    widget()->setFixedHeight(needed);
    // Past two rows, part of a third shows that there is more to scroll to.
    setFixedHeight(std::min(needed, (cardHeight + gap) * 9 / 4));
}

} // namespace shardlab::ui
