#pragma once

#include <QFile>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace shardlab {

struct ProgramOutcome {
    int status = -1; ///< Stays so after a crash.
    QString out;
    QString err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

inline ProgramOutcome finish(QProcess& process)
{
    const bool exited = process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Runs the built program in a folder of its own, with no display.
class ProgramDriver : public QObject {
protected:
    void save(const QString& name, const QByteArray& text)
    {
        QFile file(m_folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) == text.size());
    }

    [[nodiscard]] QByteArray load(const QString& name) const { return contentsOf(m_folder.filePath(name)); }

    void start(QProcess& process, const QString& arguments, const QStringList& environment = {})
    {
        process.setEnvironment(QStringList{"HOME=" + m_folder.path()} + environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(SHARDLAB_PROGRAM, QProcess::splitCommand(arguments));
    }

    ProgramOutcome call(const QString& arguments, const QStringList& environment = {})
    {
        QProcess process;
        start(process, arguments, environment);
        return finish(process);
    }

    QTemporaryDir m_folder;
};

} // namespace shardlab
