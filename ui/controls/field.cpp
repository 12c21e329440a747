#include "ui/controls/field.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QStyle>
#include <QToolButton>

namespace shardlab::ui {
namespace {

constexpr int indent = 11;
constexpr int padding = 5;

/// Makes the label only when there is something to say.
void say(QLabel*& label, const QString& text, const char* role, QBoxLayout& column)
{
    if (label == nullptr && text.isEmpty())
        return;
    if (label == nullptr)
        column.addWidget(label = plainLabel({}, role));
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

} // namespace

Field::Field()
    : m_column(new QVBoxLayout(this)),
      m_captionRow(new QHBoxLayout),
      m_words(new QVBoxLayout),
      m_caption(plainLabel({}, "muted"))
{
    m_column->setContentsMargins(0, padding, 0, padding);
    m_column->setSpacing(4);
    m_column->addLayout(m_captionRow);
    m_captionRow->setSpacing(4);
    m_captionRow->addLayout(m_words, 1);
    m_words->setSpacing(0);
    m_words->addWidget(m_caption);
}

void Field::describe(const QString& caption, const QString& help)
{
    m_caption->setText(caption);
    m_caption->setHidden(caption.isEmpty());
    if (std::exchange(m_help, help) != help)
        setToolTip(plainToolTip(help));
    for (QWidget* control : m_controls) {
        control->setAccessibleName(caption);
        control->setAccessibleDescription(problem().isEmpty() ? help : problem());
    }
}

void Field::setNote(const QString& note)
{
    say(m_note, note, "aside", *m_words);
}

void Field::setProblem(const QString& problem)
{
    if (problem == this->problem())
        return;
    say(m_problem, problem, "bad", *m_column);
    for (QWidget* control : m_controls) {
        control->setAccessibleDescription(problem.isEmpty() ? m_help : problem);
        control->setProperty("faulty", !problem.isEmpty());
        control->style()->unpolish(control);
        control->style()->polish(control);
    }
}

QString Field::problem() const
{
    return m_problem != nullptr ? m_problem->text() : QString();
}

void Field::setCommands(std::vector<Command> commands, const QString& name)
{
    m_commands = std::move(commands);
    if (m_menu == nullptr && m_commands.empty())
        return;
    if (m_menu == nullptr) {
        m_menu = new QToolButton;
        m_menu->setObjectName("more");
        m_menu->setText("⋯");
        m_menu->setPopupMode(QToolButton::InstantPopup);
        auto* menu = new QMenu(m_menu);
        m_menu->setMenu(menu);
        m_captionRow->insertWidget(m_captionRow->indexOf(m_words) + 1, m_menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] {
            menu->clear();
            for (const Command& command : m_commands)
                menu->addAction(withoutMnemonics(command.label), this, [run = command.run] { run(); })
                    ->setEnabled(command.run != nullptr);
        });
    }
    m_menu->setAccessibleName(name.isEmpty() ? Ui::tr("More for %1").arg(m_caption->text()) : name);
    m_menu->setHidden(m_commands.empty());
}

void Field::setDepth(int depth)
{
    if (std::exchange(m_depth, depth) == depth)
        return;
    QMargins margins = m_column->contentsMargins();
    margins.setLeft(depth * indent);
    m_column->setContentsMargins(margins);
}

void Field::adopt(QWidget* control)
{
    if (control->focusPolicy() == Qt::WheelFocus)
        control->setFocusPolicy(Qt::StrongFocus);
    if (m_controls.empty() && control->focusPolicy() != Qt::NoFocus)
        setFocusProxy(control);
    control->installEventFilter(this);
    m_controls.push_back(control);
}

void Field::place(QWidget* control, bool beside)
{
    if (std::exchange(m_beside, beside) == beside)
        return;
    m_column->removeWidget(control);
    m_captionRow->removeWidget(control);
    const int width = fontMetrics().averageCharWidth() * 12 + 44;
    control->setMinimumWidth(beside ? width : 0);
    control->setMaximumWidth(beside ? width : QWIDGETSIZE_MAX);
    if (beside)
        m_captionRow->addWidget(control);
    else
        m_column->insertWidget(1, control);
}

bool Field::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            // Unless something is being typed, these keys are for the document's history.
            const auto* line = findChild<QLineEdit*>();
            return line == nullptr || !line->isModified();
        }
        const bool saves = key->key() == Qt::Key_S && key->modifiers().testFlag(Qt::ControlModifier);
        if (saves || key->matches(QKeySequence::Quit) || key->key() == Qt::Key_F5)
            commit();
    }
    if (event->type() != QEvent::Wheel || qobject_cast<QWidget*>(watched)->hasFocus())
        return false;
    event->ignore();
    return true;
}

void Field::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (int level = 0; level < m_depth; ++level)
        painter.fillRect(level * indent + 1, 0, 2, height(), currentTheme().grid);
}

} // namespace shardlab::ui
