#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace shardlab::ui {

/// Writes all of it or leaves the old file as it was. Throws std::system_error, which names the file and the cause.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Throws InputError if `output` is one of the inputs, by whatever name or link.
void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

} // namespace shardlab::ui
