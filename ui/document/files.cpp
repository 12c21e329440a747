#include "ui/document/files.h"

#include "models/core/diagnostic.h"

#include <QSaveFile>

#include <array>
#include <list>
#include <system_error>

namespace shardlab::ui {
namespace {

/// Qt gives the cause in words, and no error number.
class WriteError : public std::system_error {
public:
    WriteError(const std::string& file, const std::string& cause)
        : std::system_error(std::make_error_code(std::errc::io_error)), m_message("cannot write " + file + ": " + cause)
    {
    }
    explicit WriteError(const QSaveFile& file)
        : WriteError(file.fileName().toStdString(), file.errorString().toStdString())
    {
    }
    [[nodiscard]] const char* what() const noexcept override { return m_message.what(); }

private:
    std::runtime_error m_message;
};

void writeAsideOrThrow(QSaveFile& file, std::string_view bytes)
{
    // Qt would put a plain file in the place of a pipe or a device.
    if (std::error_code missing; std::filesystem::is_other(file.fileName().toStdString(), missing))
        throw WriteError(file.fileName().toStdString(), "It is no plain file");
    if (!writeAside(file, bytes))
        throw WriteError(file);
}

} // namespace

bool writeAside(QSaveFile& file, std::string_view bytes)
{
    // Qt 6.4 commits a file even if its buffer could not be written, so it gets none.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return false;
    // A write that fills the disk is only short. The next one gives the cause.
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0)
            return false;
        bytes.remove_prefix(written);
    }
    return true;
}

void writeAtomically(const std::filesystem::path& file, std::string_view bytes)
{
    writeAtomically(std::array{FileContents{file, bytes}});
}

void writeAtomically(std::span<const FileContents> files)
{
    std::list<QSaveFile> outputs;
    for (const auto& [file, bytes] : files)
        writeAsideOrThrow(outputs.emplace_back(QString::fromStdString(file.string())), bytes);
    for (QSaveFile& output : outputs) {
        if (!output.commit())
            throw WriteError(output);
    }
}

void checkWritable(const std::filesystem::path& file)
{
    QSaveFile trial(QString::fromStdString(file.string()));
    writeAsideOrThrow(trial, "\n");
}

void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs)
{
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code error; std::filesystem::equivalent(output, input, error))
            throw InputError({.file = output.string()}, "this is one of the inputs", "Name another file to write");
    }
}

} // namespace shardlab::ui
