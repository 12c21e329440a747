#pragma once

#include "ui/document/disk_watch.h"
#include "ui/document/outline.h"
#include "ui/document/runner.h"

#include <QUndoStack>

namespace shardlab::ui {

/// The open scenario. Its text is the only thing that is edited; everything else is read from it.
class Document : public QObject {
    Q_OBJECT

public:
    /// How the file compares with what was last read from it or saved to it.
    enum class Disk : std::uint8_t { Same, Changed, Gone };

    Document();

    /// Throws InputError if the file cannot be read, and then leaves the document as it was.
    void open(const std::filesystem::path& file);
    /// Starts a scenario that has no file yet; `suggestedFile` is offered when it is saved, and anchors its relative
    /// paths. It first asks about unsaved work, and returns false if the user would rather keep that.
    bool openText(std::string text, const std::filesystem::path& suggestedFile);
    /// The same for text that was being edited in that file. If the file is still there, undo leads back to it.
    bool recover(std::string text, const std::filesystem::path& file, bool isNew);
    /// `ask` offers to save unsaved work, and says whether the document may then be replaced.
    void setDiscardGuard(std::function<bool()> ask) { m_mayDiscard = std::move(ask); }
    /// Writes all or nothing, and returns why if it is nothing. Relative paths keep pointing at the same files.
    [[nodiscard]] std::optional<QString> saveAs(const std::filesystem::path& file);

    /// Looks at the file now, which otherwise happens whenever it or its folder stirs.
    Disk checkDisk();
    /// Takes the file's text, as an edit that can be undone. Throws InputError if it cannot be read.
    void reload();

    /// If `rewrite` throws InputError, the text stays as it is and the edit is reported as refused.
    void edit(const QString& description, const std::function<std::string(const std::string&)>& rewrite);
    /// Typing is undone in bursts.
    void type(std::string text);
    void run();
    /// A name that the text does not have selects nothing new.
    void select(const std::string& design);

    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] const Outline& outline() const { return m_outline; }
    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }
    [[nodiscard]] bool isOpen() const { return !m_file.empty(); }
    /// Whether `file()` is only a suggestion.
    [[nodiscard]] bool isNew() const { return m_new; }
    [[nodiscard]] bool isModified() const { return !m_history.isClean(); }
    /// In the file's order. While the text is not TOML, they are the last that it had.
    [[nodiscard]] const std::vector<std::string>& designs() const { return m_designs; }
    /// One of `designs()`; empty only if there are none.
    [[nodiscard]] const std::string& selectedDesign() const { return m_selected; }
    [[nodiscard]] QUndoStack& history() { return m_history; }
    [[nodiscard]] Runner& runner() { return m_runner; }

signals:
    void textChanged();
    void fileChanged();
    /// Anyone may emit it, to have the form for a setting shown: {"event", "0"}.
    void pointedAt(const std::vector<std::string>& path);
    void selectionChanged();
    /// Another scenario has taken this one's place.
    void replaced();
    /// Once for each new state of the file.
    void diskChanged(shardlab::ui::Document::Disk disk);
    void editRefused(const QString& reason);

private:
    class Edit;
    enum class Source : std::uint8_t { Control, Typing };

    void replace(std::string text, const std::filesystem::path& file, bool isNew);
    void agreeWithDisk();
    void watchFiles();
    void startRun(Source source);
    void listDesigns();
    void setText(std::string text, Source source);

    std::string m_text;
    Outline m_outline;
    std::filesystem::path m_file;
    bool m_new = false;
    std::string m_saved;               ///< What was last read from the file or saved to it.
    std::optional<std::string> m_seen; ///< What the file last held; nothing if it was gone.
    std::string m_dataStamp;           ///< Of the data files, when the last run began.
    DiskWatch m_watch;
    std::vector<std::string> m_designs;
    std::string m_selected;
    std::function<bool()> m_mayDiscard;
    QUndoStack m_history;
    Runner m_runner;
};

} // namespace shardlab::ui
