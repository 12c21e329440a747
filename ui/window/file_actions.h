#pragma once

#include "ui/document/examples.h"
#include "ui/window/preferences.h"

#include <QObject>

class QAction;
class QMenu;

namespace shardlab::ui {

class Document;

/// Starting, opening and saving scenarios, with the questions and the messages that go with them.
class FileActions : public QObject {
public:
    FileActions(Document& document, QWidget* window, Remember remember);

    void addTo(QMenu& menu);
    [[nodiscard]] QAction* newAction() const { return m_new; }
    [[nodiscard]] QAction* openAction() const { return m_open; }
    [[nodiscard]] QAction* saveAction() const { return m_save; }
    [[nodiscard]] const std::vector<Example>& examples() const { return m_examples; }

    /// Asks about unsaved work first, and says why if the file cannot be read.
    void open(const std::filesystem::path& file);
    /// Offers to save unsaved work. False if the user would rather keep the document open.
    [[nodiscard]] bool mayDiscard();

private:
    void startNew();
    void chooseAndOpen();
    void load(const std::filesystem::path& file);
    bool save();
    bool saveAs();
    bool write(const std::filesystem::path& file);
    void listRecent(QMenu& menu);
    void noteFile();
    [[nodiscard]] QString folder() const;

    Document& m_document;
    QWidget* m_window;
    Remember m_remember;
    std::vector<Example> m_examples;
    QAction* m_new;
    QAction* m_open;
    QAction* m_save;
    QAction* m_saveAs;
};

/// The scenarios last opened or saved that still exist, newest first.
[[nodiscard]] QStringList recentFiles();

/// A message box that shows its text as it is.
void showProblem(QWidget* window, const QString& what, const QString& why);

} // namespace shardlab::ui
