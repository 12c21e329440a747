#pragma once

#include "ui/report/compose.h"

namespace shardlab::ui::report {

enum class Format : std::uint8_t { Pdf, Html, Markdown, Csv, Json };

/// By the file's extension. Throws InputError.
[[nodiscard]] Format formatOf(const std::filesystem::path& file);

/// Throws InputError if the file has no format, or is the scenario or one of its data files.
void checkTarget(const ScenarioSource& source, const std::filesystem::path& file);

/// The file is written whole or not at all, and a Markdown file with all its images. Only for the GUI thread, and
/// `breathe` is called between pieces of work. Throws InputError or std::system_error.
void write(const Study& study, std::shared_ptr<const Report> report, const std::filesystem::path& file,
           const std::function<void()>& breathe = {});

} // namespace shardlab::ui::report
