#pragma once

#include "ui/import/import_session.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QStackedWidget;
class QTabWidget;

namespace shardlab::ui {

class Document;
class ListingView;
class PreviewPage;

/// Takes files to a new scenario in the document. It forgets them when it closes.
class ImportDialog : public QDialog {
public:
    ImportDialog(Document& document, QWidget* window);

    /// Shows the dialog, with these files added.
    void importFiles(const std::vector<std::filesystem::path>& files);

    [[nodiscard]] const ImportSession& session() const { return m_session; }

    void accept() override;
    void done(int result) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeSidebar();
    QWidget* makeInvitation();
    QWidget* makeResults();
    QLayout* makeFooter();
    void chooseFiles();
    void present();
    void presentStatus();

    Document& m_document;
    ImportSession m_session;
    ListingView* m_files;
    QPushButton* m_remove;
    QStackedWidget* m_stack;
    QTabWidget* m_tabs;
    PreviewPage* m_preview;
    QPlainTextEdit* m_notes;
    QLabel* m_problem;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_stop;
    QPushButton* m_accept;
};

/// "Import data". The dialog is made when it is first needed. `importFiles` is set to a function that opens it too.
[[nodiscard]] QAction* makeImportAction(Document& document, QWidget* window,
                                        std::function<void(const std::vector<std::filesystem::path>&)>& importFiles);

} // namespace shardlab::ui
