#include "ui/window/notices.h"

#include "ui/controls/plain_text.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace shardlab::ui {

Notices::Notices()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
}

void Notices::post(Topic topic, const QString& text, const std::vector<Answer>& answers)
{
    withdraw(topic);
    auto* bar = new QFrame;
    bar->setObjectName("notice");
    bar->setAccessibleName(text);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(16, 5, 12, 5);
    row->setSpacing(8);
    row->addWidget(plainLabel(text), 1);
    for (const Answer& answer : answers) {
        auto* button = new QPushButton(answer.label);
        button->setAccessibleName(answer.label);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, topic, act = answer.act] {
            withdraw(topic);
            // Later, since an answer may open a dialog, during which the bar is deleted.
            if (act)
                QMetaObject::invokeMethod(this, act, Qt::QueuedConnection);
        });
        row->addWidget(button);
    }
    layout()->addWidget(bar);
    bar->show();
    m_bars[topic] = bar;
    QAccessibleEvent alert(bar, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Notices::withdraw(Topic topic)
{
    if (const auto bar = m_bars.extract(topic)) {
        bar.mapped()->hide();
        bar.mapped()->deleteLater();
    }
}

} // namespace shardlab::ui
