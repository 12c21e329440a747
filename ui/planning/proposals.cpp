#include "ui/planning/proposals.h"

#include "models/scenario/read.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace shardlab::ui {
namespace {

/// A QPushButton's own text cannot wrap, so this one holds a label.
class WrappingButton : public QPushButton {
public:
    explicit WrappingButton(const QString& text)
    {
        setObjectName("offer");
        setAccessibleName(text);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        m_label = plainLabel(text);
        m_label->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 5, 10, 5);
        row->addWidget(m_label);
    }

    [[nodiscard]] QSize sizeHint() const override
    {
        const QSize line = m_label->fontMetrics().size(Qt::TextSingleLine, m_label->text());
        return line.grownBy(layout()->contentsMargins()) + QSize(8, 0);
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return layout()->minimumSize(); }

private:
    QLabel* m_label = nullptr;
};

} // namespace

QPushButton* offerButton(const QString& text)
{
    return new WrappingButton(text);
}

Proposals::Proposals(Document& document) : m_document(document)
{
    QObject::connect(&m_check, &Task::failed, &m_check, [this](const std::vector<Diagnostic>& mistakes) {
        emit m_document.editRefused(Ui::tr("That design cannot be added: %1.").arg(qt(mistakes.front().problem)));
    });
}

QPushButton* Proposals::buttonFor(const std::string& parent, const Remedy& remedy)
{
    QPushButton* button = offerButton(qt(remedy.label));
    QString details = parent.empty() ? Ui::tr("Adds this design, and simulates it:")
                                     : Ui::tr("Adds a design that extends %1, and simulates it:").arg(qt(parent));
    for (const DesignSetting& setting : remedy.settings)
        details += '\n' + qt(formatSetting(setting));
    button->setToolTip(plainToolTip(details));
    button->setAccessibleDescription(details);
    QObject::connect(button, &QPushButton::clicked, &m_check, [this, parent, remedy] { add(parent, remedy); });
    return button;
}

void Proposals::add(const std::string& parent, const Remedy& remedy)
{
    const std::string before = m_document.text();
    const auto write = [before, parent, remedy, file = m_document.file()](const TaskControl&) {
        AddedDesign added = withRemedy(before, parent, remedy);
        std::ignore = readScenario(added.text, file);
        return added;
    };
    m_check.start(write, [this, before](const AddedDesign& added) {
        if (m_document.text() != before)
            return;
        m_document.edit(Ui::tr("Add design %1").arg(qt(added.name)), [&](const std::string&) { return added.text; });
        m_document.select(added.name);
    });
}

} // namespace shardlab::ui
