#include "ui/window/preferences.h"

#include "ui/controls/wording.h"
#include "ui/document/files.h"

#include <QDir>
#include <QSaveFile>
#include <QSettings>

namespace shardlab::ui {

std::optional<QString> writePreferences(const QVariantMap& values)
{
    constexpr qint64 roomToGrow = 32'768;
    QSettings settings;
    const QFileInfo file(settings.fileName());
    // Qt 6.4 does not notice a full disk when it writes settings, and leaves them cut short. So the room is tried
    // first.
    QDir().mkpath(file.path());
    if (QSaveFile trial(file.filePath()); !writeAside(trial, std::string(file.size() + roomToGrow, ' ')))
        return Ui::tr("cannot write %1: %2").arg(file.filePath(), trial.errorString());
    for (const auto& [key, value] : values.asKeyValueRange())
        settings.setValue(key, value);
    settings.sync();
    if (settings.status() == QSettings::AccessError)
        return Ui::tr("cannot write %1").arg(file.filePath());
    return std::nullopt;
}

} // namespace shardlab::ui
