#include "ui/controls/containers.h"
#include "ui/controls/field.h"
#include "ui/controls/plain_text.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <bit>

namespace shardlab::ui {
namespace {

/// Every number up to 16, then four steps to each doubling, and the present value.
std::vector<int> stopsOf(CountField::Range range, int value)
{
    std::vector<int> stops{range.least, value};
    for (int stop = 1; stop <= range.usual;
         stop += stop < 16 ? 1 : static_cast<int>(std::bit_floor(static_cast<unsigned>(stop)) / 4)) {
        if (stop > range.least)
            stops.push_back(stop);
    }
    std::ranges::sort(stops);
    stops.erase(std::ranges::unique(stops).begin(), stops.end());
    return stops;
}

} // namespace

SegmentedField::SegmentedField() : m_row(new QHBoxLayout), m_group(new QButtonGroup(this))
{
    auto* track = new QFrame;
    track->setObjectName("segments");
    track->setLayout(m_row);
    m_row->setContentsMargins(1, 1, 1, 1);
    m_row->setSpacing(0);
    m_column->addWidget(track);
    adopt(track);
    connect(m_group, &QButtonGroup::buttonClicked, this,
            [this](const QAbstractButton* segment) { callCopy(m_choose, segment->objectName()); });
}

void SegmentedField::present(const std::vector<Option>& options, const QString& value, Choose choose)
{
    m_choose = std::move(choose);
    for (int index = 0; const Option& option : options) {
        if (m_group->button(index) == nullptr) {
            auto* added = new QToolButton;
            added->setObjectName(option.value);
            added->setText(withoutMnemonics(option.label));
            added->setAccessibleName(option.label);
            added->setCheckable(true);
            added->setAutoExclusive(true);
            added->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            m_row->addWidget(added, 1);
            m_group->addButton(added, index);
        }
        QAbstractButton* segment = m_group->button(index++);
        segment->setChecked(option.value == value);
        // Tab stops at the chosen one, and the arrow keys move on from there.
        segment->setFocusPolicy(option.value == value ? Qt::StrongFocus : Qt::ClickFocus);
        if (option.value == value)
            setFocusProxy(segment);
        segment->setEnabled(option.whyDisabled.isEmpty());
        segment->setToolTip(plainToolTip(option.whyDisabled));
        segment->setAccessibleDescription(option.whyDisabled);
    }
}

ListField::ListField() : m_list(new QComboBox)
{
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setMaxVisibleItems(20);
    place(m_list, false);
    adopt(m_list);
    connect(m_list, &QComboBox::activated, this, [this] { callCopy(m_choose, m_list->currentData().toString()); });
}

void ListField::present(const std::vector<Option>& options, const QString& value, Choose choose,
                        const QString& otherwise)
{
    m_choose = std::move(choose);
    if (m_list->view()->isVisible())
        return; // Results that arrive must not move the list under the pointer.
    m_list->setPlaceholderText(otherwise);
    if (std::exchange(m_options, options) != options) {
        m_list->clear();
        for (const Option& option : options)
            m_list->addItem(option.label, option.value);
    }
    m_list->setCurrentIndex(m_list->findData(value));
}

void ListField::setCompact(bool compact)
{
    place(m_list, compact);
}

CountField::CountField() : m_box(new QSpinBox), m_slider(new QSlider(Qt::Horizontal))
{
    m_box->setKeyboardTracking(false);
    m_box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_box->setAlignment(Qt::AlignRight);
    m_box->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    m_box->setFixedWidth(76);
    m_slider->setTracking(false);
    m_slider->setPageStep(4);
    m_captionRow->addWidget(m_box);
    m_column->setSpacing(2);
    m_column->addWidget(m_slider);
    adopt(m_box);
    adopt(m_slider);
    connect(m_box, &QSpinBox::valueChanged, this, [this](int value) { callCopy(m_choose, value); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int stop) { callCopy(m_choose, int{m_stops.at(stop)}); });
    connect(m_slider, &QSlider::sliderMoved, this, [this](int stop) {
        const QSignalBlocker quiet(m_box);
        m_box->setValue(m_stops.at(stop));
    });
}

CountField::~CountField()
{
    m_box->disconnect(this);
}

void CountField::commit()
{
    m_box->interpretText();
}

void CountField::present(Range range, int value, std::function<void(int)> choose)
{
    m_choose = std::move(choose);
    if (m_slider->isSliderDown())
        return;
    const QSignalBlocker quietBox(m_box);
    const QSignalBlocker quietSlider(m_slider);
    // Setting what it has already would wipe a number that is being typed.
    if (m_box->value() != value || m_box->minimum() != std::min(range.least, value) || m_box->maximum() != range.most) {
        m_box->setRange(std::min(range.least, value), range.most);
        m_box->setValue(value);
    }
    m_stops = stopsOf(range, value);
    m_slider->setRange(0, static_cast<int>(m_stops.size()) - 1);
    m_slider->setValue(static_cast<int>(std::ranges::find(m_stops, value) - m_stops.begin()));
}

TextField::TextField() : m_line(new QLineEdit), m_refusal(plainLabel({}, "bad"))
{
    m_line->setMaxLength(std::numeric_limits<int>::max());
    place(m_line, false);
    m_column->addWidget(m_refusal);
    m_refusal->hide();
    adopt(m_line);
    connect(m_line, &QLineEdit::editingFinished, this, &TextField::commit);
}

TextField::~TextField()
{
    m_line->disconnect(this); // It finishes its editing as it loses the focus.
}

void TextField::commit()
{
    if (!m_line->isModified())
        return;
    m_line->setModified(false);
    m_refusal->hide();
    m_refusal->setText(callCopy(m_accept, m_line->text().trimmed()));
    m_refusal->setVisible(!m_refusal->text().isEmpty());
}

void TextField::present(const QString& value, const QString& placeholder, Accept accept)
{
    m_accept = std::move(accept);
    m_line->setPlaceholderText(placeholder);
    const bool same = std::exchange(m_value, value) == value;
    if (m_line->text() == value || (same && (m_line->isModified() || !m_refusal->isHidden())))
        return;
    m_line->setText(value);
    if (!m_line->hasFocus())
        m_line->setCursorPosition(0);
    m_refusal->hide();
}

void TextField::setCompact(bool compact)
{
    place(m_line, compact);
}

void TextField::suggest(const QStringList& texts)
{
    if (m_line->completer() != nullptr)
        return;
    auto* completer = new QCompleter(texts, m_line);
    completer->setFilterMode(Qt::MatchContains);
    m_line->setCompleter(completer);
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, [this] {
        m_line->setModified(true);
        commit();
    });
}

FlagField::FlagField() : m_box(new QCheckBox)
{
    m_captionRow->addWidget(m_box);
    adopt(m_box);
    connect(m_box, &QCheckBox::clicked, this, [this](bool on) { callCopy(m_choose, on); });
}

void FlagField::present(bool value, std::function<void(bool)> choose)
{
    m_choose = std::move(choose);
    m_box->setChecked(value);
}

ButtonField::ButtonField() : m_button(new QToolButton)
{
    m_button->setProperty("role", "link");
    m_button->setCursor(Qt::PointingHandCursor);
    m_column->addWidget(m_button);
    setFocusProxy(m_button);
    connect(m_button, &QToolButton::clicked, this, [this] { callCopy(m_run); });
}

void ButtonField::present(Command command)
{
    m_run = std::move(command.run);
    m_button->setText(withoutMnemonics(command.label));
    m_button->setAccessibleName(command.label);
    m_button->setEnabled(m_run != nullptr);
}

FoldField::FoldField() : m_button(new QToolButton), m_summary(plainLabel({}, "muted"))
{
    m_button->setObjectName("fold");
    m_button->setCheckable(true);
    m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_summary->setWordWrap(false);
    auto* inside = new QHBoxLayout(m_button);
    inside->setContentsMargins(0, 0, 4, 0);
    inside->addWidget(m_summary, 0, Qt::AlignRight);
    m_column->addWidget(divider());
    m_column->setContentsMargins(0, 3, 0, 3);
    m_column->setSpacing(0);
    m_column->addSpacing(6);
    m_column->addWidget(m_button);
    setFocusProxy(m_button);
    connect(m_button, &QToolButton::clicked, this, [this](bool open) { callCopy(m_toggle, open); });
}

void FoldField::present(const QString& title, const QString& summary, bool open, std::function<void(bool)> toggle)
{
    m_toggle = std::move(toggle);
    if (m_button->icon().isNull() || m_button->property("open") != open) {
        const QPixmap chevron = QIcon(":/chevron.svg").pixmap(QSize(10, 10), devicePixelRatio());
        m_button->setIcon(open ? chevron : chevron.transformed(QTransform().rotate(-90)));
        m_button->setProperty("open", open);
    }
    m_button->setText(' ' + withoutMnemonics(title));
    m_button->setChecked(open);
    m_button->setAccessibleName(title);
    m_button->setAccessibleDescription(summary);
    m_summary->setText(fontMetrics().elidedText(summary, Qt::ElideRight, 110));
}

NoteField::NoteField() : m_text(plainLabel({}, "muted"))
{
    m_column->setSpacing(2);
    m_column->addWidget(m_text);
}

void NoteField::present(const QString& text)
{
    m_text->setText(text);
    m_text->setHidden(text.isEmpty());
}

} // namespace shardlab::ui
