#include "ui/pages/player.h"

#include "ui/controls/canvas.h"
#include "ui/controls/wording.h"
#include "ui/figures/scale.h"
#include "ui/pages/viewing.h"

#include <QBoxLayout>
#include <QEvent>
#include <QSlider>
#include <QToolButton>

namespace shardlab::ui {
namespace {

constexpr int positions = 1000;
constexpr double millisecondsToPlay = 12'000; ///< However long the run is.

QIcon iconOf(bool playing)
{
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    Canvas canvas(painter, currentTheme());
    painter.setPen(Qt::NoPen);
    painter.setBrush(canvas.theme().accent);
    if (playing)
        painter.drawRects(QList{QRect(9, 6, 11, 36), QRect(28, 6, 11, 36)});
    else
        painter.drawPolygon(QPolygon({{10, 5}, {10, 43}, {42, 24}}));
    return picture;
}

} // namespace

Player::Player(std::shared_ptr<Viewing> viewing)
    : m_viewing(std::move(viewing)), m_button(new QToolButton), m_slider(new QSlider(Qt::Horizontal))
{
    m_button->setObjectName("action");
    m_button->setProperty("role", "outlined");
    m_button->setCheckable(true);
    m_button->setAccessibleName(Ui::tr("Play"));
    m_button->setToolTip(Ui::tr("Play the run on the cluster map"));
    m_slider->setAccessibleName(Ui::tr("Time"));
    m_slider->setRange(0, positions);
    m_slider->setSingleStep(positions / 100);
    m_slider->setPageStep(positions / 10);
    m_slider->setMinimumWidth(60);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_button);
    row->addWidget(m_slider, 1);
    m_frames.setInterval(50);
    showState();
    follow();

    connect(m_button, &QToolButton::toggled, this, &Player::play);
    connect(&m_frames, &QTimer::timeout, this, &Player::advance);
    connect(m_viewing.get(), &Viewing::cursorChanged, this, &Player::follow);
    connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
        m_viewing->pinAt(std::lerp(m_run.low, m_run.high, static_cast<double>(position) / positions));
    });
}

void Player::setRun(const Axis& time)
{
    m_run = time;
    follow();
}

void Player::hideEvent(QHideEvent* /*event*/)
{
    m_button->setChecked(false);
}

void Player::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showState();
}

void Player::play(bool playing)
{
    showState();
    if (!playing)
        return m_frames.stop();
    const Axis time = m_viewing->zoom().applyTo(m_run);
    if (const double now = m_viewing->cursor().value_or(time.high); now >= time.high || now < time.low)
        m_viewing->pinAt(time.low);
    m_sinceFrame.start();
    m_frames.start();
}

void Player::advance()
{
    const Axis time = m_viewing->zoom().applyTo(m_run);
    const double passed = (time.high - time.low) * static_cast<double>(m_sinceFrame.restart()) / millisecondsToPlay;
    const double now = std::min(m_viewing->cursor().value_or(time.low) + passed, time.high);
    m_viewing->pinAt(now);
    m_button->setChecked(now < time.high);
}

void Player::follow()
{
    const QSignalBlocker quiet(m_slider);
    const double now = m_viewing->cursor().value_or(m_run.high);
    m_slider->setValue(qRound(fractionOf(m_run, now) * positions));
    m_slider->setAccessibleDescription(formatIn(Unit::Seconds, now));
}

void Player::showState()
{
    m_button->setIcon(iconOf(m_button->isChecked()));
}

} // namespace shardlab::ui
