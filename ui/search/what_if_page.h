#pragma once

class QWidget;

namespace shardlab::ui {

class Document;

/// Tabs that ask how sure the results are: a sweep, sensitivity, hash luck and calibration.
[[nodiscard]] QWidget* makeWhatIfPage(Document& document);

} // namespace shardlab::ui
