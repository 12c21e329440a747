#pragma once

#include <string>

namespace shardlab::ui {

class Document;

/// Differs whenever the text does, or a data file that it names, so it tells whether a study is still up to date.
[[nodiscard]] std::string editionOf(const Document& document);

} // namespace shardlab::ui
