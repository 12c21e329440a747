#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>

namespace shardlab::ui {

/// Tells when some files may have been written, replaced, removed or created.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch();

    void watch(const std::vector<std::filesystem::path>& files);

signals:
    /// Comes a moment after the first sign, so that an editor has finished saving. It may be a false alarm.
    void stirred();

private:
    void renew();

    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace shardlab::ui
