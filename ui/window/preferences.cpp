#include "ui/window/preferences.h"

#include "ui/controls/wording.h"

#include <QDir>
#include <QSettings>
#include <QTemporaryFile>

namespace shardlab::ui {

std::optional<QString> writePreferences(const QVariantMap& values)
{
    constexpr qint64 roomToGrow = 32'768;
    QSettings settings;
    const QFileInfo file(settings.fileName());
    // Qt 6.4 does not notice a full disk when it writes settings, and leaves them cut short. So the room is tried
    // first.
    QDir().mkpath(file.path());
    if (QTemporaryFile trial(file.filePath());
        !trial.open() || trial.write(QByteArray(file.size() + roomToGrow, ' ')) < 0 || !trial.flush())
        return Ui::tr("cannot write %1: %2").arg(file.filePath(), trial.errorString());
    for (const auto& [key, value] : values.asKeyValueRange())
        settings.setValue(key, value);
    settings.sync();
    if (settings.status() == QSettings::AccessError)
        return Ui::tr("cannot write %1").arg(file.filePath());
    return std::nullopt;
}

} // namespace shardlab::ui
