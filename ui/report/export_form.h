#pragma once

#include "ui/report/compose.h"

#include <QScrollArea>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace shardlab::ui::report {

/// The choices on the left of the Export dialog.
class ExportForm : public QScrollArea {
public:
    struct Listener {
        std::function<void()> designsChanged;
        std::function<void()> wordsChanged; ///< Anything that needs no new simulation.
    };

    ExportForm(const Scenario& scenario, const Listener& listener);

    [[nodiscard]] ReportSettings settings() const;
    [[nodiscard]] std::vector<std::size_t> designs() const;
    /// Nothing if none is ticked.
    [[nodiscard]] std::optional<ChapterChoice> chapters() const;

    void showKeyValues(const Composition& composition);

private:
    QLineEdit* m_title;
    QLineEdit* m_author;
    QPlainTextEdit* m_notes;
    QCheckBox* m_mask;
    QLabel* m_keyValues;
    std::vector<QCheckBox*> m_designs;
    std::vector<QCheckBox*> m_chapters;
};

} // namespace shardlab::ui::report
