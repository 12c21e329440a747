#include "ui/window/fit_action.h"

#include "models/workload/trace_fit.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"

#include <QAction>

#include <algorithm>

namespace shardlab::ui {

QAction* makeFitAction(Document& document, QObject* parent)
{
    auto* action = new QAction(Ui::tr("&Fit traces"), parent);
    action->setStatusTip(Ui::tr("Replace each trace by a rate, a mix, a skew and hot keys that you can edit"));
    auto* task = new Task(action);
    const auto follow = [action, task, &document] {
        task->cancel(); // What it is fitting is no longer the document.
        action->setEnabled(std::ranges::any_of(document.outline()["clients"].entries, [](const Outline& clients) {
            return static_cast<bool>(clients["trace"]);
        }));
    };
    follow();
    QObject::connect(&document, &Document::textChanged, action, follow);
    QObject::connect(action, &QAction::triggered, task, [task, &document] {
        task->start([text = document.text(),
                     file = document.file()](const TaskControl&) { return withFittedTraces(text, file); },
                    [&document](const std::string& fitted) {
                        document.edit(Ui::tr("Fit traces"), [&](const std::string&) { return fitted; });
                    });
    });
    QObject::connect(task, &Task::failed, &document, [&document](const std::vector<Diagnostic>& diagnostics) {
        emit document.editRefused(InputError{diagnostics}.what());
    });
    return action;
}

} // namespace shardlab::ui
