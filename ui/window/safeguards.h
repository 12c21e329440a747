#pragma once

#include "ui/document/document.h"
#include "ui/document/recovery.h"

namespace shardlab::ui {

class Notices;

/// Offers a file that has changed on disk for reload, and the work that a crash left behind for recovery.
class Safeguards : public QObject {
public:
    Safeguards(Document& document, Notices& notices);

    /// From now on, unsaved work is copied to that folder. Offers what is already there.
    void keepRecoveryCopies(const QString& folder);
    /// The work has been saved or given up.
    void closeInOrder();

private:
    void offerReload(Document::Disk disk);
    void reload();
    void offerRemains();
    void recover(const Remains& remains);
    void finishWithRemains();

    Document& m_document;
    Notices& m_notices;
    std::unique_ptr<Recovery> m_recovery;
};

} // namespace shardlab::ui
