#include "ui/controls/chips_field.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"

#include <QBoxLayout>
#include <QFrame>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QStyle>
#include <QToolButton>

#include <algorithm>

namespace shardlab::ui {

ChipsField::ChipsField() : m_box(new QFrame)
{
    m_box->setObjectName("chips");
    m_column->addWidget(m_box);
    adopt(m_box);
    addChip();
    setFocusProxy(m_chips.front());
}

void ChipsField::addChip()
{
    auto* chip = new QToolButton(m_box);
    auto* menu = new QMenu(chip);
    chip->setMenu(menu);
    chip->setPopupMode(QToolButton::InstantPopup);
    chip->setCursor(Qt::PointingHandCursor);
    chip->installEventFilter(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, place = std::ssize(m_chips)] { fillMenu(*menu, place); });
    if (!m_chips.empty())
        setTabOrder(m_chips.back(), chip);
    m_chips.push_back(chip);
}

void ChipsField::present(const QStringList& names, Rules rules, std::function<void(const QStringList&)> choose)
{
    m_names = names;
    m_rules = std::move(rules);
    m_choose = std::move(choose);
    const qsizetype count = names.size() + (m_rules.most == 0 || names.size() < m_rules.most ? 1 : 0);
    while (std::ssize(m_chips) < count)
        addChip();
    for (qsizetype place = 0; QToolButton * chip : m_chips) {
        const bool adds = place >= names.size();
        chip->setText(withoutMnemonics(adds ? m_rules.addLabel : names[place]));
        chip->setAccessibleName(adds ? m_rules.addName : m_rules.chipName.arg(names[place]));
        if (const QString role = adds ? "add" : "chip"; chip->property("role") != role) {
            chip->setProperty("role", role);
            chip->style()->unpolish(chip);
            chip->style()->polish(chip);
        }
        chip->setVisible(place++ < count);
    }
    arrange();
}

bool ChipsField::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_box && event->type() == QEvent::Resize)
        arrange();
    const qsizetype place = std::ranges::find(m_chips, watched) - m_chips.begin();
    if (event->type() == QEvent::KeyPress && dynamic_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete) &&
        place < m_names.size() && m_names.size() > m_rules.least) {
        callCopy(m_choose, with(place, {}));
        return true;
    }
    return watched == m_box && Field::eventFilter(watched, event);
}

/// An empty name removes the one that is there.
QStringList ChipsField::with(qsizetype place, const QString& name) const
{
    QStringList names = m_names;
    if (place < names.size())
        names.removeAt(place);
    if (!name.isEmpty())
        names.insert(std::min(place, names.size()), name);
    return names;
}

void ChipsField::fillMenu(QMenu& menu, qsizetype place)
{
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>());
    auto* expressions = new QMenu(Ui::tr("Expressions"), &menu);
    for (const Choice& choice : m_rules.choices()) {
        if (m_rules.repeats || !m_names.contains(choice.text))
            offer(choice.expression ? *expressions : menu, withoutMnemonics(choice.text), with(place, choice.text));
    }
    if (!expressions->isEmpty()) {
        menu.addMenu(expressions);
        menu.addAction(Ui::tr("Type an expression…"), this, [this, place] { askForExpression(place); });
    }
    if (menu.isEmpty())
        menu.addAction(Ui::tr("There are no others"))->setEnabled(false);
    if (place >= m_names.size())
        return;
    menu.addSeparator();
    if (place > 0) {
        QStringList moved = m_names;
        moved.swapItemsAt(place, place - 1);
        offer(menu, Ui::tr("Move earlier"), moved);
    }
    if (m_names.size() > m_rules.least)
        offer(menu, Ui::tr("Remove"), with(place, {}));
}

void ChipsField::offer(QMenu& menu, const QString& text, const QStringList& names)
{
    menu.addAction(text, this, [choose = m_choose, names] { choose(names); });
}

void ChipsField::askForExpression(qsizetype place)
{
    const QString prompt = Ui::tr("A column, or a function of one:\n"
                                  "year, month, week, day or hour(column)\n"
                                  "prefix, suffix, mod, div or hash(column, n)");
    const QString text =
        QInputDialog::getText(this, Ui::tr("Expression"), prompt, QLineEdit::Normal, m_names.value(place)).trimmed();
    if (!text.isEmpty())
        callCopy(m_choose, with(place, text));
}

void ChipsField::arrange()
{
    constexpr int gap = 5;
    const int room = m_box->width() - (2 * gap);
    QRect place(gap, gap, 0, 0);
    for (QToolButton* chip : m_chips) {
        if (chip->isHidden())
            continue;
        place.setSize({std::min(chip->sizeHint().width(), room), fontMetrics().height() + 8});
        if (place.right() > room + gap && place.left() > gap)
            place.moveTopLeft({gap, place.bottom() + gap});
        chip->setGeometry(place);
        place.moveLeft(place.right() + gap);
    }
    m_box->setFixedHeight(place.bottom() + gap + 1);
}

} // namespace shardlab::ui
