#include "ui/document/recovery.h"

#include "ui/document/document.h"
#include "ui/document/files.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QUuid>

namespace shardlab::ui {
namespace {

constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

QString lockOf(const QString& copy)
{
    return copy + ".lock";
}

/// A copy is the scenario under one line of comment, so it can also be opened by hand.
std::string contentsOf(const Document& document)
{
    const QJsonObject origin{{"file", QString::fromStdString(document.file().string())}, {"new", document.isNew()}};
    return '#' + QJsonDocument(origin).toJson(QJsonDocument::Compact).toStdString() + '\n' + document.text();
}

std::optional<Remains> readCopy(const QFileInfo& copy)
{
    QFile file(copy.filePath());
    if (!file.open(QFile::ReadOnly))
        return std::nullopt;
    const QJsonObject origin = QJsonDocument::fromJson(file.readLine().mid(1)).object();
    if (origin["file"].toString().isEmpty())
        return std::nullopt;
    return Remains{origin["file"].toString().toStdString(), origin["new"].toBool(), file.readAll().toStdString(),
                   copy.lastModified()};
}

/// Returns why it failed, or nothing.
QString writeCopy(const QString& path, std::string_view contents)
{
    QSaveFile file(path);
    const bool written = writeAside(file, contents) && file.setPermissions(ownerOnly) && file.commit();
    return written ? QString() : file.errorString();
}

} // namespace

Recovery::Recovery(Document& document, const QString& folder)
    : m_document(document),
      m_folder(folder),
      m_copy(m_folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".toml")),
      m_lock(lockOf(m_copy))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds{500});
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
    connect(&document, &Document::textChanged, this, &Recovery::schedule);
    connect(&document, &Document::fileChanged, this, &Recovery::schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &Recovery::schedule);
}

std::optional<Remains> Recovery::claim()
{
    m_claimedLock.reset();
    m_folder.refresh();
    for (const QFileInfo& copy : m_folder.entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockOf(copy.filePath()));
        lock->setStaleLockTime(0); // A lock is stale when its process has gone, however long it has been held.
        if (!lock->tryLock())
            continue;
        if (std::optional<Remains> remains = readCopy(copy)) {
            m_claimed = copy.filePath();
            m_claimedLock = std::move(lock);
            return remains;
        }
    }
    return std::nullopt;
}

bool Recovery::releaseClaimed()
{
    m_disk.waitForDone();
    m_copied = false;
    update();
    m_disk.waitForDone();
    const bool gone = (!m_document.isModified() || m_copied) && QFile::remove(m_claimed);
    m_claimedLock.reset();
    return gone;
}

void Recovery::discard()
{
    m_delay.stop();
    m_disk.start([copy = m_copy] { QFile::remove(copy); });
}

/// Further edits do not put it off, so that steady typing is copied too.
void Recovery::schedule()
{
    if (!m_delay.isActive())
        m_delay.start();
}

void Recovery::update()
{
    if (!m_document.isModified())
        return discard();
    if (!lockOwnCopy())
        return report(tr("%1 cannot be written to").arg(m_folder.path()));
    m_disk.start([this, contents = contentsOf(m_document)] {
        const QString failure = writeCopy(m_copy, contents);
        m_copied = failure.isEmpty();
        m_disk.post([this, failure] { report(failure); });
    });
}

void Recovery::report(const QString& failure)
{
    if (!std::exchange(m_failing, !failure.isEmpty()) && m_failing)
        emit failed(failure);
}

bool Recovery::lockOwnCopy()
{
    return m_folder.mkpath(".") && QFile::setPermissions(m_folder.path(), ownerOnly | QFile::ExeOwner) &&
           (m_lock.isLocked() || m_lock.tryLock());
}

} // namespace shardlab::ui
