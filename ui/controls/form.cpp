#include "ui/controls/form.h"

#include <QBoxLayout>

#include <algorithm>

namespace shardlab::ui {

Form::Form() : m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins({});
    m_column->setSpacing(0);
}

void Form::finish()
{
    const std::vector<Field*> before = std::exchange(m_shown, std::exchange(m_stated, {}));
    if (before == m_shown)
        return;
    // Otherwise each field that is shown would have all the others laid out again.
    m_column->setEnabled(false);
    QWidget* previous = nullptr;
    for (Field* field : m_shown) {
        m_column->removeWidget(field);
        m_column->addWidget(field);
        field->show();
        for (QWidget* control : field->findChildren<QWidget*>()) {
            if (control->focusPolicy() == Qt::NoFocus || control->focusProxy() != nullptr ||
                control->window() != window())
                continue;
            if (previous != nullptr)
                setTabOrder(previous, control);
            previous = control;
        }
    }
    m_column->setEnabled(true);
    m_column->invalidate();
    // Last, since a field that loses the focus may commit its text, and so have the form stated again.
    for (Field* field : before) {
        if (std::ranges::count(m_shown, field) == 0)
            field->hide();
    }
}

} // namespace shardlab::ui
