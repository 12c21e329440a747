#include "ui/document/document.h"

#include "models/scenario/edit.h"
#include "models/scenario/read.h"

#include <QSaveFile>

#include <algorithm>

namespace shardlab::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// The text of the scenario at `from`, as it must read at `to` to name the same sample files.
std::string relocated(std::string text, const fs::path& from, const fs::path& to)
{
    if (from.parent_path() == to.parent_path())
        return text;
    const Outline outline = Outline::parse(text);
    for (const Outline& table : outline["table"].entries) {
        const fs::path sample = table["sample"].text;
        if (sample.empty() || sample.is_absolute())
            continue;
        const fs::path target = from.parent_path() / sample;
        std::error_code error;
        const fs::path relative = fs::proximate(target, to.parent_path(), error);
        text =
            withValue(text, {"table", table.key, "sample"}, tomlString((error ? target : relative).generic_string()));
    }
    return text;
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

void Document::replace(std::string text, const fs::path& file, bool isNew)
{
    m_file = fs::absolute(file);
    m_new = isNew;
    m_outline = {};
    m_designs.clear();
    m_history.clear();
    m_runner.forget();
    setText(std::move(text), Source::Control);
    if (isNew)
        m_history.resetClean();
    emit fileChanged();
    emit replaced();
}

std::optional<QString> Document::saveAs(const fs::path& file)
{
    const fs::path target = fs::absolute(file);
    std::string text = relocated(m_text, m_file, target);
    QSaveFile output(QString::fromStdString(target.string()));
    if (!output.open(QIODevice::WriteOnly) || output.write(QByteArray::fromStdString(text)) < 0 || !output.commit())
        return output.errorString();
    m_file = target;
    m_new = false;
    if (text != m_text)
        setText(std::move(text), Source::Control);
    m_history.setClean();
    emit fileChanged();
    return std::nullopt;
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
    m_runner.start(m_text, m_file);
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
    m_runner.start(m_text, m_file, source == Source::Typing ? 400ms : 0ms);
    emit textChanged();
    if (m_selected != selected)
        emit selectionChanged();
}

} // namespace shardlab::ui
