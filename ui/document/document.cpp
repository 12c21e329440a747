#include "ui/document/document.h"

#include "models/scenario/edit.h"
#include "models/scenario/read.h"
#include "ui/document/files.h"
#include "ui/document/run_keys.h"

#include <QSaveFile>

#include <algorithm>

namespace shardlab::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::optional<std::string> textOnDisk(const fs::path& file)
{
    try {
        std::error_code unreadable;
        // Reading a pipe again would wait for ever.
        return fs::is_regular_file(file, unreadable) ? std::optional{loadScenarioText(file)} : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& description, std::string after, Source source)
        : QUndoCommand(description),
          m_document(document),
          m_file(document.m_file),
          m_before(document.m_text),
          m_after(std::move(after)),
          m_source(source)
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    [[nodiscard]] int id() const override { return m_source == Source::Typing ? 0 : -1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = dynamic_cast<const Edit&>(*other);
        if (next.m_time - m_time > 1s)
            return false;
        m_after = next.m_after;
        m_time = next.m_time;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    /// The document may have been saved elsewhere since this edit.
    void restore(const std::string& text) { m_document.setText(relocated(text, m_file, m_document.m_file), m_source); }

    Document& m_document;
    fs::path m_file;
    std::string m_before;
    std::string m_after;
    Source m_source;
    std::chrono::steady_clock::time_point m_time = std::chrono::steady_clock::now();
};

Document::Document()
{
    connect(&m_watch, &DiskWatch::stirred, this, [this] {
        checkDisk();
        if (stampOfFiles(m_outline, m_file.parent_path()) != m_dataStamp)
            run();
    });
}

void Document::open(const fs::path& file)
{
    replace(loadScenarioText(file), file, false);
}

bool Document::openText(std::string text, const fs::path& suggestedFile)
{
    if (m_mayDiscard && !m_mayDiscard())
        return false;
    replace(std::move(text), suggestedFile.empty() ? "untitled.toml" : suggestedFile, true);
    return true;
}

bool Document::recover(std::string text, const fs::path& file, bool isNew)
{
    if (m_mayDiscard && !m_mayDiscard())
        return false;
    const std::optional<std::string> saved = isNew ? std::nullopt : textOnDisk(file);
    replace(saved.value_or(text), file, !saved);
    edit(tr("recovery"), [&](const std::string&) { return std::move(text); });
    return true;
}

void Document::replace(std::string text, const fs::path& file, bool isNew)
{
    m_file = fs::absolute(file);
    m_new = isNew;
    m_outline = {};
    m_designs.clear();
    m_history.clear();
    m_runner.forget();
    setText(std::move(text), Source::Control);
    agreeWithDisk();
    if (isNew)
        m_history.resetClean();
    emit fileChanged();
    emit replaced();
}

std::optional<QString> Document::saveAs(const fs::path& file)
{
    const fs::path target = fs::absolute(file);
    for (const NamedFile& named : namedFiles(m_outline)) {
        if (std::error_code missing; fs::equivalent(m_file.parent_path() / named.path, target, missing))
            return tr("The scenario reads its data from that file.");
    }
    std::string text = relocated(m_text, m_file, target);
    QSaveFile output(QString::fromStdString(target.string()));
    if (!writeAside(output, text) || !output.commit())
        return output.errorString();
    m_file = target;
    m_new = false;
    if (text != m_text)
        setText(std::move(text), Source::Control);
    agreeWithDisk();
    emit fileChanged();
    return std::nullopt;
}

Document::Disk Document::checkDisk()
{
    if (m_new || !isOpen())
        return Disk::Same;
    const std::optional<std::string> text = textOnDisk(m_file);
    const Disk disk = !text ? Disk::Gone : *text == m_saved || *text == m_text ? Disk::Same : Disk::Changed;
    if (std::exchange(m_seen, text) == text)
        return disk;
    if (text == m_text) {
        agreeWithDisk();
    } else {
        // The text here is now the only copy of it, so closing must ask.
        m_history.resetClean();
        emit diskChanged(disk);
    }
    return disk;
}

void Document::reload()
{
    edit(tr("reloading"), [text = loadScenarioText(m_file)](const std::string&) { return text; });
    agreeWithDisk();
}

void Document::agreeWithDisk()
{
    m_seen = m_saved = m_text;
    m_history.setClean();
    watchFiles();
    emit diskChanged(Disk::Same);
}

void Document::watchFiles()
{
    std::vector<fs::path> files;
    if (!m_new)
        files.push_back(m_file);
    for (const NamedFile& named : namedFiles(m_outline))
        files.push_back(m_file.parent_path() / named.path);
    m_watch.watch(files);
}

void Document::edit(const QString& description, const std::function<std::string(const std::string&)>& rewrite)
{
    try {
        if (std::string text = rewrite(m_text); text != m_text)
            m_history.push(new Edit(*this, description, std::move(text), Source::Control));
    } catch (const InputError& error) {
        emit editRefused(error.what());
    }
}

void Document::type(std::string text)
{
    m_history.push(new Edit(*this, tr("typing"), std::move(text), Source::Typing));
}

void Document::run()
{
    startRun(Source::Control);
}

void Document::startRun(Source source)
{
    m_dataStamp = stampOfFiles(m_outline, m_file.parent_path());
    m_runner.start(m_text, m_file, source == Source::Typing ? Runner::Pace::Typing : Runner::Pace::AtOnce);
}

void Document::select(const std::string& design)
{
    if (std::ranges::count(m_designs, design) > 0 && std::exchange(m_selected, design) != design)
        emit selectionChanged();
}

/// If the selected design is gone, the one that has taken its place is selected, so that a rename keeps the selection.
void Document::listDesigns()
{
    if (!m_outline && !m_designs.empty())
        return;
    const auto place = std::ranges::find(m_designs, m_selected) - m_designs.begin();
    const bool fresh = m_designs.empty();
    m_designs.clear();
    for (const Outline& design : m_outline["design"].entries)
        m_designs.push_back(design.key);
    if (m_designs.empty())
        m_selected.clear();
    else if (fresh || std::ranges::count(m_designs, m_selected) == 0)
        m_selected = m_designs[std::min(place, std::ssize(m_designs) - 1)];
}

void Document::setText(std::string text, Source source)
{
    m_text = std::move(text);
    m_outline = Outline::parse(m_text);
    const std::string selected = m_selected;
    listDesigns();
    watchFiles();
    startRun(source);
    emit textChanged();
    if (m_selected != selected)
        emit selectionChanged();
}

} // namespace shardlab::ui
