#pragma once

#include "sim/study/heir.h"
#include "ui/document/task.h"

class QPushButton;

namespace shardlab::ui {

class Document;

/// Adds designs that the program proposes to the open scenario, each as one step to undo, and selects them.
class Proposals {
public:
    explicit Proposals(Document& document);

    /// A button whose text wraps, and whose tooltip has the settings. With an empty `parent`, the design extends none.
    [[nodiscard]] QPushButton* buttonFor(const std::string& parent, const Remedy& remedy);

private:
    void add(const std::string& parent, const Remedy& remedy);

    Document& m_document;
    Task m_check; ///< A design that an event or an engine refuses is not added.
};

/// Looks as those of Proposals do.
[[nodiscard]] QPushButton* offerButton(const QString& text);

} // namespace shardlab::ui
