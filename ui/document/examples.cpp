#include "ui/document/examples.h"

#include "models/scenario/read.h"
#include "ui/document/outline.h"

#include <QCoreApplication>

#include <algorithm>

namespace shardlab::ui {
namespace {

namespace fs = std::filesystem;

/// The paragraphs of the comment that a text starts with, each on one line.
QStringList openingParagraphs(const std::string& text)
{
    QStringList paragraphs{{}};
    for (const QString& line : QString::fromStdString(text).split('\n')) {
        if (!line.startsWith('#'))
            break;
        if (const QString words = line.mid(1).trimmed(); words.isEmpty())
            paragraphs.emplace_back();
        else
            paragraphs.back() = (paragraphs.back() + ' ' + words).trimmed();
    }
    return paragraphs;
}

QString paragraphAfter(const QStringList& paragraphs, const QString& opening)
{
    for (const QString& paragraph : paragraphs) {
        if (paragraph.startsWith(opening)) {
            const QString rest = paragraph.mid(opening.size()).trimmed();
            return rest.left(1).toUpper() + rest.mid(1);
        }
    }
    return {};
}

std::string firstSentences(const QString& paragraph, int count)
{
    return paragraph.section(". ", 0, count - 1, QString::SectionIncludeTrailingSep).trimmed().toStdString();
}

Example describe(const fs::path& file)
{
    Example example{file.stem().string(), file};
    try {
        const std::string text = loadScenarioText(file);
        const Outline outline = Outline::parse(text);
        if (outline["title"])
            example.title = outline["title"].text;
        std::ranges::transform(outline["design"].entries, std::back_inserter(example.designs), &Outline::key);
        const QStringList paragraphs = openingParagraphs(text);
        example.story = firstSentences(paragraphs.front(), 2);
        example.lesson = firstSentences(paragraphAfter(paragraphs, "The lesson:"), 1);
        const QString first = paragraphAfter(paragraphs, "Try this first:");
        example.isFirst = !first.isEmpty();
        example.experiment = (example.isFirst ? first : paragraphAfter(paragraphs, "Try this:")).toStdString();
    } catch (const InputError& error) {
        example.story = error.what();
    }
    return example;
}

} // namespace

fs::path bundledFolder(const char* name)
{
    const fs::path program = QCoreApplication::applicationDirPath().toStdString();
    std::error_code unreadable;
    return fs::exists(program / name, unreadable) ? program / name : program.parent_path() / "share/shardlab" / name;
}

std::vector<Example> examples()
{
    std::vector<Example> found;
    std::error_code noFolder;
    for (const fs::directory_entry& entry : fs::directory_iterator(bundledFolder("examples"), noFolder)) {
        if (entry.path().extension() == ".toml")
            found.push_back(describe(entry.path()));
    }
    std::ranges::sort(found, {}, [](const Example& example) { return std::pair{!example.isFirst, example.title}; });
    return found;
}

bool isExample(const fs::path& file)
{
    std::error_code noFolder;
    // A link to an example leads to the example.
    return fs::equivalent(fs::weakly_canonical(file, noFolder).parent_path(), bundledFolder("examples"), noFolder);
}

} // namespace shardlab::ui
