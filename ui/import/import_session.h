#pragma once

#include "models/import/import_arguments.h"
#include "ui/document/task.h"

namespace shardlab::ui {

/// The files and choices of an import, and the scenario that they give. It is worked out again, off the GUI thread,
/// whenever they change.
class ImportSession : public QObject {
    Q_OBJECT

public:
    struct File {
        SourceRequest request;
        std::string table;                        ///< If the user has named it.
        std::shared_ptr<const SourceFile> source; ///< Null until it has been read.
        QString problem;
    };

    explicit ImportSession(QObject* parent = nullptr);

    /// A file that is there already is read again.
    void add(const std::vector<std::filesystem::path>& paths);
    void remove(std::size_t file);
    void clear();
    void nameTable(std::size_t file, std::string name);
    void readAs(std::size_t file, const ReadOptions& reading);
    /// For all but the files.
    void choose(const std::function<void(ImportArguments&)>& change);
    /// Empty for the count that the files give.
    void setRows(const std::string& table, const std::string& rows);
    /// Statements go by their indexes. Those that are set aside stay out.
    void group(std::vector<std::size_t> statements);
    void ungroup(std::span<const std::size_t> statements);
    /// Drops the files that have not been read yet.
    void stopReading();

    [[nodiscard]] const std::vector<File>& files() const { return m_files; }
    [[nodiscard]] const ImportArguments& arguments() const { return m_arguments; }
    [[nodiscard]] bool isGrouped(std::size_t statement) const;
    /// The latest that could be made; null if none. It stays while a later choice is refused.
    [[nodiscard]] const std::shared_ptr<const Imported>& imported() const { return m_imported; }
    [[nodiscard]] const std::filesystem::path& scenarioFile() const { return m_scenarioFile; }
    [[nodiscard]] QString problem() const;
    [[nodiscard]] const File* beingRead() const;
    [[nodiscard]] bool isBusy() const { return m_reading.isRunning() || m_importing.isRunning(); }
    /// Whether `imported()` is of the present files and choices.
    [[nodiscard]] bool isReady() const { return m_imported && !isBusy() && problem().isEmpty(); }

signals:
    void changed();
    void progressed(double share);

private:
    void filesChanged();
    void readNext();
    void import();

    std::vector<File> m_files;
    ImportArguments m_arguments;
    std::vector<std::vector<std::size_t>> m_groups;
    std::shared_ptr<const Imported> m_imported;
    std::filesystem::path m_scenarioFile;
    QString m_problem;
    Task m_reading;
    Task m_importing;
};

} // namespace shardlab::ui
