#pragma once

#include <filesystem>
#include <span>
#include <string_view>

class QSaveFile;

namespace shardlab::ui {

/// Opens the file, writes all of it aside, and leaves only `commit` to be done. If not, `errorString` says why.
[[nodiscard]] bool writeAside(QSaveFile& file, std::string_view bytes);

struct FileContents {
    std::filesystem::path file;
    std::string_view bytes;
};

/// Writes all of it or leaves the old file as it was. Throws std::system_error, which names the file and the cause.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);
/// The same for files that belong together: none takes an old one's place until all have been written.
void writeAtomically(std::span<const FileContents> files);

/// Throws now what writeAtomically would throw after long work, as far as that can be told. It changes nothing.
void checkWritable(const std::filesystem::path& file);

/// Throws InputError if `output` is one of the inputs, by whatever name or link.
void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

} // namespace shardlab::ui
