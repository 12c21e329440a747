#pragma once

#include "ui/document/task.h"
#include "ui/report/compose.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;

namespace shardlab::ui {
class Document;
}

namespace shardlab::ui::report {

class ExportForm;
class Preview;

/// Shows the report as its choices change, and writes it. When it closes, the scenario keeps the author's words.
class ExportDialog : public QDialog {
public:
    /// `scenario` is what the document's text reads as.
    ExportDialog(Document& document, const Scenario& scenario, QWidget* parent);

    void done(int result) override;

private:
    struct Draft {
        std::shared_ptr<const Study> study;
        Composition composition;
    };

    [[nodiscard]] QLayout* makeFooter();
    [[nodiscard]] std::string withWords(std::string text) const;
    void simulate();
    void recompose();
    void present(Draft draft);
    void showStatus(const QString& text, bool bad = false);
    void chooseFile();
    void save(const std::filesystem::path& file);

    Document& m_document;
    ReportSettings m_original;
    ExportForm* m_form;
    Preview* m_preview;
    QLabel* m_status;
    QProgressBar* m_progress;
    QComboBox* m_format;
    QPushButton* m_export = nullptr;
    std::shared_ptr<const Study> m_study;
    Draft m_ready; ///< What Export writes, whenever it is enabled.
    bool m_writing = false;
    Task m_simulating;
    Task m_composing;
};

/// "Export Report…", which is enabled while the scenario is valid.
[[nodiscard]] QAction* makeExportAction(Document& document, QWidget* window);

} // namespace shardlab::ui::report
