#pragma once

#include <QAction>
#include <QToolButton>

namespace shardlab::ui {

/// Shows an action's icon text, and is hidden while the action is. `role` is "outlined", "filled" or empty.
[[nodiscard]] inline QToolButton* actionButton(QAction* action, const char* role = "")
{
    auto* button = new QToolButton;
    button->setObjectName("action");
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setProperty("role", role);
    if (!action->isVisible())
        button->hide();
    QObject::connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    return button;
}

} // namespace shardlab::ui
