#pragma once

#include "ui/inspector/pane.h"

namespace shardlab::ui {

class DesignDraft;

/// The selected design, with its inherited settings. The main choices have controls that keep the rest of it valid.
class DesignTab : public Pane {
public:
    explicit DesignTab(Document& document);

protected:
    void state() override;
    [[nodiscard]] const Outline& root() const override { return m_root; }

private:
    void addHeading(const Slot& design);
    void addKey(const Slot& design, const DesignDraft& draft);
    void addVerdicts(const Slot& place, const std::string& table);
    void addStrategy(const Slot& design, const DesignDraft& draft);
    void addZoneColumn(const Slot& design, const DesignDraft& draft);
    void addNodeType(const Slot& design);
    void addCounts(const Slot& design, const DesignDraft& draft);
    void addNodes(const Slot& nodes, const DesignDraft& draft);
    void addFolds(const Slot& design);
    void change(const QString& what, const std::function<void(DesignDraft&)>& apply);

    Outline m_root;
};

} // namespace shardlab::ui
