#pragma once

#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace shardlab::ui {

/// Hands `take` the local files that are dropped anywhere in that window, even where a text field would insert their
/// names.
void acceptFileDrops(QWidget* window, std::function<void(const std::vector<std::filesystem::path>&)> take);

} // namespace shardlab::ui
