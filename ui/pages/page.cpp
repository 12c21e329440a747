#include "ui/pages/page.h"

#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/pages/figure_view.h"
#include "ui/pages/viewing.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace shardlab::ui {
namespace {

constexpr int gap = 10;
constexpr int fixedInBar = 2; ///< The stretch and the button at its end.

/// Shows all of its text or none.
class Hint : public QLabel {
public:
    using QLabel::QLabel;

protected:
    void paintEvent(QPaintEvent* event) override
    {
        if (width() >= sizeHint().width())
            QLabel::paintEvent(event);
    }
};

bool fadeAlike(const Shown& one, const Shown& other)
{
    return !one.results || std::ranges::all_of(one.results->designs, [&](const DesignResult& design) {
        return (!one.stale && one.isStale(design.name)) == (!other.stale && other.isStale(design.name));
    });
}

} // namespace

Page::Page(const QString& title, std::shared_ptr<Viewing> viewing, Applies applies)
    : m_viewing(std::move(viewing)),
      m_applies(std::move(applies)),
      m_bar(new QHBoxLayout),
      m_designs(new QPushButton),
      m_scroller(new QScrollArea),
      m_rows(new QVBoxLayout(scrollingContent(*m_scroller)))
{
    setAccessibleName(title);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addLayout(m_bar);
    column->addWidget(m_scroller, 1);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_rows->setContentsMargins({});
    m_rows->setSpacing(gap);

    m_designs->setObjectName("designsInView");
    m_designs->setAccessibleName(Ui::tr("Designs in view"));
    m_designs->setMenu(new QMenu(m_designs));
    auto* reset = new QPushButton(Ui::tr("Reset zoom"));
    reset->setProperty("role", "link");
    m_bar->setSpacing(gap + 2);
    m_bar->addWidget(m_designs);
    m_bar->addStretch();
    m_bar->addWidget(reset);
    reset->hide();

    connect(m_designs->menu(), &QMenu::aboutToShow, this, &Page::listDesigns);
    connect(reset, &QPushButton::clicked, this, [this] { m_viewing->setZoom({}); });
    connect(m_viewing.get(), &Viewing::zoomChanged, reset,
            [this, reset] { reset->setVisible(m_viewing->zoom() != Zoom{}); });
    connect(m_viewing.get(), &Viewing::designsChanged, this, &Page::describeAnew);
    connect(m_viewing.get(), &Viewing::cursorChanged, this, [this] {
        if (m_described && isVisible() && m_shown.results)
            describe(&Card::followsCursor);
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (m_scroller->isAncestorOf(now) && QApplication::mouseButtons() == Qt::NoButton)
            m_scroller->ensureWidgetVisible(now, 0, 0);
    });
}

// The focus and the cursor move as the widgets go.
Page::~Page()
{
    qApp->disconnect(this);
    m_viewing->disconnect(this);
}

void Page::addRow(int weight, const std::vector<Card>& cards, int leastHeight)
{
    auto* row = new QHBoxLayout;
    m_rows->addLayout(row, weight);
    if (leastHeight > 0)
        row->addStrut(leastHeight);
    for (const Card& card : cards) {
        auto* view = new FigureView(m_viewing);
        row->addWidget(view, 1);
        m_figures.emplace_back(view, card);
        if (!card.picked)
            continue;
        view->onPick([this, picked = card.picked](const Pick& pick) {
            picked(scene(), pick);
            describeAnew();
        });
    }
}

void Page::addSpace()
{
    m_rows->addStretch(1);
}

QComboBox* Page::addChoice(const QString& label, Options options)
{
    auto* choice = new QComboBox;
    choice->setObjectName("pageChoice");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->setMinimumWidth(90);
    choice->setMaximumWidth(260);
    choice->setAccessibleName(label);
    auto* caption = new QLabel(label);
    caption->setProperty("role", "muted");
    caption->setBuddy(choice);
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins({});
    row->addWidget(caption);
    row->addWidget(choice);
    m_bar->insertWidget(m_bar->count() - fixedInBar, pair);
    setTabOrder(m_choices.empty() ? static_cast<QWidget*>(m_designs) : m_choices.back().first, choice);
    connect(choice, &QComboBox::activated, this, &Page::describeAnew);
    return m_choices.emplace_back(choice, std::move(options)).first;
}

void Page::addControl(QWidget* control)
{
    m_bar->insertWidget(m_bar->count() - fixedInBar, control, 1);
}

void Page::addHint(const QString& hint)
{
    auto* label = new Hint(hint);
    label->setProperty("role", "muted");
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addControl(label);
}

void Page::present(const Shown& shown)
{
    const bool reselected = shown.selected != m_shown.selected;
    const bool sameLineup =
        shown.results == m_shown.results && fadeAlike(shown, m_shown) && !(reselected && m_viewing->onlySelected());
    m_described = m_described && sameLineup && (!reselected || isVisible());
    m_shown = shown;
    if (m_described && reselected && shown.results)
        describe(&Card::followsSelection);
    if (!shown.results)
        m_viewing->reset();
    if (isVisible())
        refresh();
}

void Page::showEvent(QShowEvent* /*event*/)
{
    if (m_described && m_shown.results)
        describe(&Card::followsCursor);
    refresh();
}

Scene Page::scene() const
{
    return {m_viewing->lineupOf(m_shown), m_shown.selectedIndex(), m_viewing->cursor()};
}

void Page::describeAnew()
{
    m_described = false;
    if (isVisible())
        refresh();
}

void Page::refresh()
{
    for (const auto& [view, card] : m_figures)
        view->setStale(m_shown.stale);
    if (m_described || !m_shown.results || !appliesTo(*m_shown.results))
        return;
    offerOptions();
    describe();
    m_described = true;
}

void Page::describe(bool Card::* only)
{
    const Scene now = scene();
    for (const auto& [view, card] : m_figures) {
        if (only != nullptr && !(card.*only))
            continue;
        std::optional<Figure> figure = card.describe(now);
        view->setVisible(figure.has_value());
        view->setFigure(std::move(figure).value_or(Figure{}));
    }
}

void Page::offerOptions()
{
    const std::size_t all = m_shown.results->designs.size();
    const std::size_t inView = scene().lineup.size();
    m_designs->setVisible(all > 1);
    m_designs->setText(m_viewing->onlySelected() ? Ui::tr("Selected design")
                       : inView == all           ? Ui::tr("All designs")
                                                 : Ui::tr("%1 of %2 designs").arg(inView).arg(all));
    for (const auto& [choice, options] : m_choices) {
        const QStringList offered = options(*m_shown.results);
        choice->parentWidget()->setVisible(offered.size() > 1);
        // Left alone if it can be, since results arrive while its list may be open.
        bool same = choice->count() == offered.size();
        for (int index = 0; same && index < choice->count(); ++index)
            same = choice->itemText(index) == offered[index];
        if (same)
            continue;
        const QString chosen = choice->currentText();
        choice->clear();
        choice->addItems(offered);
        choice->setCurrentText(chosen);
    }
}

void Page::listDesigns()
{
    QMenu* menu = m_designs->menu();
    menu->clear();
    menu->addAction(Ui::tr("&All Designs"), m_viewing.get(), &Viewing::showAll);
    menu->addAction(Ui::tr("Only the &Selected One"), m_viewing.get(), &Viewing::showOnlySelected);
    menu->addSeparator();
    for (const DesignResult& design : m_shown.results ? text::Designs(m_shown.results->designs) : text::Designs{}) {
        QAction* action = menu->addAction(withoutMnemonics(qt(design.name)), this, [this, name = design.name] {
            if (m_shown.results)
                m_viewing->toggle(name, m_shown);
        });
        action->setCheckable(true);
        action->setChecked(m_viewing->shows(design.name, m_shown));
    }
}

} // namespace shardlab::ui
