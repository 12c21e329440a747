#include "ui/document/files.h"

#include "models/core/diagnostic.h"

#include <QSaveFile>

#include <system_error>

namespace shardlab::ui {
namespace {

/// Qt gives the cause in words, and no error number.
class WriteError : public std::system_error {
public:
    explicit WriteError(const std::string& message)
        : std::system_error(std::make_error_code(std::errc::io_error)), m_message(message)
    {
    }
    [[nodiscard]] const char* what() const noexcept override { return m_message.what(); }

private:
    std::runtime_error m_message;
};

} // namespace

void writeAtomically(const std::filesystem::path& file, std::string_view bytes)
{
    QSaveFile output(QString::fromStdString(file.string()));
    // Qt 6.4's commit() overlooks a failure of its own last flush, and would put a stump in place of the old file.
    if (!output.open(QIODevice::WriteOnly) || output.write(bytes.data(), static_cast<qint64>(bytes.size())) < 0 ||
        !output.flush() || !output.commit())
        throw WriteError("cannot write " + file.string() + ": " + output.errorString().toStdString());
}

void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs)
{
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code error; std::filesystem::equivalent(output, input, error))
            throw InputError({.file = output.string()}, "this is one of the inputs", "Name another file to write");
    }
}

} // namespace shardlab::ui
