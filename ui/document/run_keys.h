#pragma once

#include "models/scenario/edit.h"
#include "ui/document/outline.h"

#include <filesystem>

namespace shardlab {
struct Scenario;
}

namespace shardlab::ui {

/// A setting that names a data file.
struct NamedFile {
    KeyPath setting;
    std::filesystem::path path; ///< As it is written.
};

[[nodiscard]] std::vector<NamedFile> namedFiles(const Outline& scenario);

/// The text of the scenario at `from`, as it must read at `to` to name the same data files.
[[nodiscard]] std::string relocated(std::string text, const std::filesystem::path& from,
                                    const std::filesystem::path& to);

/// A scenario's own file, and those that it names.
[[nodiscard]] std::vector<std::filesystem::path> filesOf(std::string_view text, const std::filesystem::path& file);

/// Changes whenever one of the scenario's data files does.
[[nodiscard]] std::string stampOfFiles(const Outline& scenario, const std::filesystem::path& folder);

/// Digests of all that results depend on, so that equal keys mean equal results. Comments, layout, the title and the
/// other designs are no part of them.
struct RunKeys {
    std::string facts;                ///< What all designs share. Results under the same facts can be drawn together.
    std::vector<std::string> designs; ///< In the scenario's order.
};

[[nodiscard]] RunKeys runKeysOf(const Scenario& scenario, const Outline& text, const std::string& stampOfFiles);

} // namespace shardlab::ui
