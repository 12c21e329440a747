#pragma once

#include "ui/document/workers.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QTimer>

#include <atomic>
#include <filesystem>
#include <optional>

namespace shardlab::ui {

class Document;

/// Unsaved work that a window left behind.
struct Remains {
    std::filesystem::path file;
    bool isNew = false; ///< Whether `file` was only a suggestion.
    std::string text;
    QDateTime written;
};

/// Keeps a copy of a document's unsaved text, in a folder that only its user can read. Each window has a copy of its
/// own, and a lock on it; a copy whose lock can be taken was left by a window that did not close in order.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, const QString& folder);

    /// Takes charge of the newest copy left behind, so that no other window offers it meanwhile.
    [[nodiscard]] std::optional<Remains> claim();
    /// Deletes the claimed copy, unless the document, which may just have taken its text, cannot be copied in turn.
    /// Returns whether it has gone.
    [[nodiscard]] bool releaseClaimed();
    /// For an orderly close, once the work has been saved or given up.
    void discard();

signals:
    /// Once, until a copy is written again.
    void failed(const QString& reason);

private:
    void schedule();
    void update();
    void report(const QString& failure);
    [[nodiscard]] bool lockOwnCopy();

    Document& m_document;
    QDir m_folder;
    QString m_copy;
    QLockFile m_lock;
    QString m_claimed;
    std::unique_ptr<QLockFile> m_claimedLock;
    bool m_failing = false;
    std::atomic<bool> m_copied = false; ///< Whether the last attempt to write the copy succeeded.
    QTimer m_delay;
    Workers m_disk{1}; ///< One thread, so that writing and deleting keep their order.
};

} // namespace shardlab::ui
