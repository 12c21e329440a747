#include "ui/import/import_session.h"

#include "models/import/names.h"
#include "ui/controls/wording.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto typingPause = 150ms;

bool isUnread(const ImportSession::File& file)
{
    return !file.source && file.problem.isEmpty();
}

/// The list of files shows their folders, so a message needs only the name.
QString describe(const std::vector<Diagnostic>& diagnostics)
{
    Diagnostic first = diagnostics.front();
    first.origin.file = std::filesystem::path{first.origin.file}.filename().string();
    return qt(first.text());
}

/// Beside the data, so that the paths of samples are short, and under a name that is free.
std::filesystem::path suggestedFile(const SourceFiles& sources)
{
    const auto rows = std::ranges::find(sources, SourceKind::Rows, &SourceFile::kind);
    const std::filesystem::path& beside = (rows != sources.end() ? *rows : sources.front())->path;
    const std::string name = rows != sources.end() ? importing::bareName(beside) : "imported";
    std::filesystem::path file = beside.parent_path() / (name + ".toml");
    std::error_code unknown;
    for (int number = 2; exists(file, unknown); ++number)
        file.replace_filename(name + '-' + std::to_string(number) + ".toml");
    return file;
}

} // namespace

ImportSession::ImportSession(QObject* parent) : QObject(parent)
{
    connect(&m_reading, &Task::progressed, this, &ImportSession::progressed);
    connect(&m_reading, &Task::failed, this, [this](const std::vector<Diagnostic>& diagnostics) {
        std::ranges::find_if(m_files, isUnread)->problem = describe(diagnostics);
        readNext();
    });
    connect(&m_importing, &Task::failed, this, [this](const std::vector<Diagnostic>& diagnostics) {
        m_problem = describe(diagnostics);
        emit changed();
    });
}

void ImportSession::add(const std::vector<std::filesystem::path>& paths)
{
    for (const std::filesystem::path& path : paths) {
        const std::filesystem::path full = absolute(path).lexically_normal();
        const auto known = std::ranges::find(m_files, full, [](const File& file) { return file.request.path; });
        if (known == m_files.end()) {
            m_files.push_back({{full}});
            continue;
        }
        if (known->source && known->source->kind() == SourceKind::Queries)
            m_groups.clear(); // Its statements may now have other numbers.
        *known = {known->request, known->table};
    }
    filesChanged();
}

void ImportSession::remove(std::size_t file)
{
    if (const auto& source = m_files.at(file).source) {
        if (source->kind() == SourceKind::Queries)
            m_groups.clear();
        else
            m_arguments.rows.clear(); // They may be of tables that go with it.
    }
    m_files.erase(m_files.begin() + static_cast<std::ptrdiff_t>(file));
    filesChanged();
}

void ImportSession::clear()
{
    m_files.clear();
    m_arguments = {};
    m_groups.clear();
    filesChanged();
}

void ImportSession::nameTable(std::size_t file, std::string name)
{
    m_files.at(file).table = std::move(name);
    m_arguments.rows.clear();
    import();
}

void ImportSession::readAs(std::size_t file, const ReadOptions& reading)
{
    File& entry = m_files.at(file);
    entry = {{entry.request.path, std::nullopt, reading}, entry.table};
    filesChanged();
}

void ImportSession::choose(const std::function<void(ImportArguments&)>& change)
{
    change(m_arguments);
    import();
}

void ImportSession::setRows(const std::string& table, const std::string& rows)
{
    std::erase_if(m_arguments.rows,
                  [&table](const std::string& entry) { return entry.substr(0, entry.rfind('=')) == table; });
    if (!rows.empty() && rows.find('=') == std::string::npos)
        m_arguments.rows.push_back(table + '=' + rows);
    import();
}

void ImportSession::group(std::vector<std::size_t> statements)
{
    std::erase_if(statements, [this](std::size_t index) { return m_imported->statements.at(index).queries.empty(); });
    if (statements.size() > 1)
        m_groups.push_back(std::move(statements));
    import();
}

void ImportSession::ungroup(std::span<const std::size_t> statements)
{
    std::erase_if(m_groups, [statements](const auto& group) {
        return std::ranges::find_first_of(group, statements) != group.end();
    });
    import();
}

void ImportSession::stopReading()
{
    std::erase_if(m_files, isUnread);
    filesChanged();
}

bool ImportSession::isGrouped(std::size_t statement) const
{
    return std::ranges::any_of(m_groups,
                               [statement](const auto& group) { return std::ranges::count(group, statement) > 0; });
}

QString ImportSession::problem() const
{
    const auto faulty = std::ranges::find_if(m_files, [](const File& file) { return !file.problem.isEmpty(); });
    return faulty != m_files.end() ? faulty->problem : m_problem;
}

const ImportSession::File* ImportSession::beingRead() const
{
    const auto unread = std::ranges::find_if(m_files, isUnread);
    return unread != m_files.end() ? &*unread : nullptr;
}

void ImportSession::filesChanged()
{
    m_reading.cancel();
    m_importing.cancel();
    m_imported.reset();
    m_problem.clear();
    readNext();
}

void ImportSession::readNext()
{
    const File* next = beingRead();
    if (next == nullptr)
        return import();
    m_reading.start([request = next->request](
                        const TaskControl& control) { return readSource(request, control.stop, control.progress); },
                    [this](std::optional<SourceFile> source) {
                        std::ranges::find_if(m_files, isUnread)->source =
                            std::make_shared<const SourceFile>(*std::move(source));
                        readNext();
                    });
    emit progressed(0);
    emit changed();
}

void ImportSession::import()
{
    SourceFiles sources;
    std::map<std::filesystem::path, std::string> names;
    for (const File& file : m_files) {
        if (file.source)
            sources.push_back(file.source);
        if (!file.table.empty())
            names[file.request.path] = file.table;
    }
    if (!sources.empty() && beingRead() == nullptr) {
        m_importing.start(
            [sources, names, groups = m_groups, arguments = m_arguments](const TaskControl&) {
                ImportOptions options = arguments.options();
                options.scenarioFile = suggestedFile(sources);
                options.tableNames = names;
                for (const std::vector<std::size_t>& group : groups)
                    options.transactions.push_back({.statements = group});
                return std::pair{std::make_shared<const Imported>(importScenario(sources, options)),
                                 options.scenarioFile};
            },
            [this](auto result) {
                std::tie(m_imported, m_scenarioFile) = std::move(result);
                m_problem.clear();
                emit changed();
            },
            typingPause);
    }
    emit changed();
}

} // namespace shardlab::ui
