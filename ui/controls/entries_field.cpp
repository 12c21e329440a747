#include "ui/controls/entries_field.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/theme.h"
#include "ui/controls/wording.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QToolButton>
#include <QTreeWidget>

namespace shardlab::ui {

EntriesField::EntriesField() : m_list(new QTreeWidget), m_addButton(new QToolButton), m_removeButton(new QToolButton)
{
    m_list->setObjectName("entries");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_addButton->setText(Ui::tr("+ Add"));
    m_addButton->setProperty("role", "link");
    m_removeButton->setText(Ui::tr("Remove"));
    m_captionRow->addWidget(m_removeButton);
    m_captionRow->addWidget(m_addButton);
    m_column->addWidget(m_list);
    adopt(m_list);
    connect(m_addButton, &QToolButton::clicked, this, [this] { callCopy(m_add); });
    connect(m_removeButton, &QToolButton::clicked, this, [this] { callCopy(m_remove); });
    connect(m_list, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* item) { callCopy(m_choose, m_list->indexOfTopLevelItem(item)); });
}

void EntriesField::present(std::vector<Row> rows, int chosen, std::function<void(int)> choose, Command add,
                           Command remove)
{
    m_choose = std::move(choose);
    for (const auto& [button, command] : {std::pair{m_addButton, &add}, {m_removeButton, &remove}}) {
        button->setAccessibleName(command->label);
        button->setEnabled(command->run != nullptr);
    }
    m_add = std::move(add.run);
    m_remove = std::move(remove.run);
    const QSignalBlocker quiet(m_list);
    if (rows != m_rows) {
        m_rows = std::move(rows);
        fill();
    }
    setFocusProxy(m_rows.empty() ? static_cast<QWidget*>(m_addButton) : m_list);
    if (m_rows.empty() && (m_list->hasFocus() || m_removeButton->hasFocus()))
        m_addButton->setFocus();
    m_list->setHidden(m_rows.empty());
    m_removeButton->setHidden(m_rows.empty());
    if (m_list->currentItem() != m_list->topLevelItem(chosen))
        m_list->setCurrentItem(m_list->topLevelItem(chosen));
}

void EntriesField::fill()
{
    const Theme& theme = currentTheme();
    const int count = static_cast<int>(m_rows.size());
    const int rowHeight = fontMetrics().height() + 8;
    while (m_list->topLevelItemCount() > count)
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    QList<QTreeWidgetItem*> added;
    for (int index = 0; const Row& row : m_rows) {
        QTreeWidgetItem* item = m_list->topLevelItem(index++);
        if (item == nullptr)
            item = added.emplace_back(new QTreeWidgetItem);
        item->setText(0, row.name);
        item->setText(1, row.faulty ? Ui::tr("has a problem") : row.summary);
        item->setToolTip(0, plainToolTip(row.name + '\n' + row.summary));
        item->setSizeHint(0, {0, rowHeight});
        item->setForeground(1, row.faulty ? theme.bad : theme.muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->addTopLevelItems(added);
    // Half a row more says that it scrolls.
    constexpr int mostRows = 6;
    m_list->setFixedHeight(std::min(count, mostRows) * rowHeight + (count > mostRows ? rowHeight / 2 : 0) + 6);
}

bool EntriesField::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        const bool adds = key->key() == Qt::Key_Insert;
        if ((adds && m_add) || (key->matches(QKeySequence::Delete) && m_remove)) {
            callCopy(adds ? m_add : m_remove);
            return true;
        }
    }
    return Field::eventFilter(watched, event);
}

void EntriesField::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange && !m_rows.empty())
        fill();
    Field::changeEvent(event);
}

} // namespace shardlab::ui
