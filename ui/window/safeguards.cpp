#include "ui/window/safeguards.h"

#include "ui/controls/wording.h"
#include "ui/window/file_actions.h"
#include "ui/window/notices.h"

#include <QLocale>

namespace shardlab::ui {

using Topic = Notices::Topic;

Safeguards::Safeguards(Document& document, Notices& notices)
    : QObject(&notices), m_document(document), m_notices(notices)
{
    connect(&document, &Document::diskChanged, this, &Safeguards::offerReload);
}

void Safeguards::keepRecoveryCopies(const QString& folder)
{
    m_recovery = std::make_unique<Recovery>(m_document, folder);
    connect(m_recovery.get(), &Recovery::failed, this, [this](const QString& reason) {
        m_notices.post(Topic::RecoveryFailure,
                       Ui::tr("No recovery copy of your changes can be kept, so save often: %1").arg(reason),
                       {{Ui::tr("Dismiss")}});
    });
    offerRemains();
}

void Safeguards::closeInOrder()
{
    if (m_recovery)
        m_recovery->discard();
    m_recovery.reset();
}

void Safeguards::offerReload(Document::Disk disk)
{
    const QString name = qt(m_document.file().filename().string());
    switch (disk) {
    case Document::Disk::Same: return m_notices.withdraw(Topic::Disk);
    case Document::Disk::Gone:
        return m_notices.post(Topic::Disk, Ui::tr("%1 is no longer on disk. Save to write it again.").arg(name),
                              {{Ui::tr("Dismiss")}});
    case Document::Disk::Changed:
        return m_notices.post(Topic::Disk, Ui::tr("%1 has changed on disk. Reloading it can be undone.").arg(name),
                              {{Ui::tr("Reload"), [this] { reload(); }}, {Ui::tr("Keep mine")}});
    }
}

void Safeguards::reload()
{
    try {
        m_document.reload();
    } catch (const InputError& error) {
        showProblem(m_notices.window(), Ui::tr("The file could not be reloaded."), error.what());
    }
}

void Safeguards::offerRemains()
{
    const std::optional<Remains> remains = m_recovery->claim();
    if (!remains)
        return;
    m_notices.post(
        Topic::Recovery,
        Ui::tr("Shardlab ended with unsaved changes to %1, last made on %2.")
            .arg(qt(remains->file.filename().string()), QLocale().toString(remains->written, QLocale::ShortFormat)),
        {{Ui::tr("Recover"), [this, remains] { recover(*remains); }},
         {Ui::tr("Discard"), [this] { finishWithRemains(); }},
         {Ui::tr("Not now")}});
}

void Safeguards::recover(const Remains& remains)
{
    if (m_document.recover(remains.text, remains.file, remains.isNew))
        finishWithRemains();
    else
        offerRemains();
}

void Safeguards::finishWithRemains()
{
    if (m_recovery->releaseClaimed())
        offerRemains();
}

} // namespace shardlab::ui
