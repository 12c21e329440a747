#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// The scenarios that come with the program.
namespace shardlab::ui {

/// A folder that comes with the program: beside it or, once it is installed, under ../share/shardlab.
[[nodiscard]] std::filesystem::path bundledFolder(const char* name);

/// Its prose is that of the comment at the top of its file.
struct Example {
    std::string title;
    std::filesystem::path file;
    std::string story;      ///< The first two sentences.
    std::string lesson;     ///< The sentence after "The lesson:".
    std::string experiment; ///< The paragraph after "Try this:" or "Try this first:".
    std::vector<std::string> designs;
    bool isFirst = false; ///< The one to begin with.
};

/// The one to begin with, and then the others in the order of their titles.
[[nodiscard]] std::vector<Example> examples();
[[nodiscard]] bool isExample(const std::filesystem::path& file);

} // namespace shardlab::ui
