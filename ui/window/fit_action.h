#pragma once

class QAction;
class QObject;

namespace shardlab::ui {

class Document;

/// Puts fitted settings in place of the document's traces, as one edit. It is enabled while there are any.
[[nodiscard]] QAction* makeFitAction(Document& document, QObject* parent);

} // namespace shardlab::ui
