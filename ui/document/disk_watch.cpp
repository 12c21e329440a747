#include "ui/document/disk_watch.h"

#include <QFileInfo>

namespace shardlab::ui {

DiskWatch::DiskWatch()
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(std::chrono::milliseconds{300});
    const auto notice = [this] {
        if (!m_settling.isActive())
            m_settling.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, notice);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, notice);
    connect(&m_settling, &QTimer::timeout, this, [this] {
        renew();
        emit stirred();
    });
}

void DiskWatch::watch(const std::vector<std::filesystem::path>& files)
{
    QStringList paths;
    // Editors save by renaming a new file over the old one, which only the folder sees.
    for (const std::filesystem::path& file : files)
        paths << QString::fromStdString(file.string()) << QString::fromStdString(file.parent_path().string());
    paths.removeDuplicates();
    if (std::exchange(m_paths, paths) != paths)
        renew();
}

void DiskWatch::renew()
{
    for (const QString& path : m_watcher.files() + m_watcher.directories())
        m_watcher.removePath(path);
    for (const QString& path : m_paths) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

} // namespace shardlab::ui
