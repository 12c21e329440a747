#pragma once

#include "models/scenario/scenario.h"
#include "ui/controls/field.h"
#include "ui/document/task.h"

#include <array>

namespace shardlab::ui {

struct KeyRemark {
    enum class Tone : std::uint8_t { Good, Doubtful, Bad };
    Tone tone = Tone::Good;
    QString text;
};

/// On the key that a design gives a table or, if none is named, on the design's own key in its largest table.
[[nodiscard]] std::vector<KeyRemark> verdictsOn(const Scenario& scenario, const Design& design,
                                                const std::string& table);

/// Those verdicts, worked out off the GUI thread. The old ones stay, dimmed, until there are new ones.
class VerdictField : public Field {
public:
    VerdictField();
    /// `valid` is false while the text has problems, and so differs from the scenario.
    void present(std::shared_ptr<const Scenario> scenario, const std::string& design, const std::string& table,
                 bool valid);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void take(std::vector<KeyRemark> verdicts);

    std::tuple<std::shared_ptr<const Scenario>, std::string, std::string> m_subject;
    std::vector<KeyRemark> m_verdicts;
    std::array<QLabel*, 4> m_lines{};
    QWidget* m_body;
    Task m_task;
};

} // namespace shardlab::ui
