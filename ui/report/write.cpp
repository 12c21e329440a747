#include "ui/report/write.h"

#include "ui/controls/wording.h"
#include "ui/document/files.h"
#include "ui/document/run_keys.h"
#include "ui/report/markup.h"
#include "ui/report/numbers.h"
#include "ui/report/pages.h"

#include <future>

namespace shardlab::ui::report {
namespace {

namespace fs = std::filesystem;

void writeMarkdown(const Report& report, const fs::path& file, const std::function<void()>& breathe)
{
    const std::string folder = file.stem().string() + "-figures";
    const Markdown markdown = toMarkdown(report, folder, breathe);
    std::vector<FileContents> files;
    files.reserve(markdown.images.size() + 1);
    for (const auto& [name, svg] : markdown.images)
        files.push_back({file.parent_path() / folder / name, svg});
    if (std::error_code leftToTheWriter; !files.empty())
        fs::create_directory(file.parent_path() / folder, leftToTheWriter);
    files.push_back({file, markdown.text});
    writeAtomically(files);
}

/// They need no drawing, and at 100,000 shards take a second, so another thread writes them.
void writeNumbers(const Study& study, const fs::path& file, const std::function<void()>& breathe)
{
    std::future<void> written = std::async(std::launch::async, [&] {
        KeyMask mask{study};
        KeyMask* const used = study.scenario.report.maskKeys ? &mask : nullptr;
        writeAtomically(file, formatOf(file) == Format::Csv ? toCsv(study, used) : toJson(study, used));
    });
    while (breathe && written.wait_for(std::chrono::milliseconds{10}) != std::future_status::ready)
        breathe();
    written.get();
}

} // namespace

Format formatOf(const fs::path& file)
{
    static const std::map<QString, Format> formats{{".pdf", Format::Pdf},  {".html", Format::Html},
                                                   {".htm", Format::Html}, {".md", Format::Markdown},
                                                   {".csv", Format::Csv},  {".json", Format::Json}};
    const auto found = formats.find(qt(file.extension().string()).toLower());
    if (found == formats.end())
        throw InputError({.file = file.string()}, "its name gives no format",
                         "End it in .pdf, .html, .md, .csv or .json");
    return found->second;
}

void checkTarget(const ScenarioSource& source, const fs::path& file)
{
    std::ignore = formatOf(file);
    refuseToOverwrite(file, filesOf(source.text, source.file));
}

void write(const Study& study, std::shared_ptr<const Report> report, const fs::path& file,
           const std::function<void()>& breathe)
{
    checkTarget(study.source, file);
    switch (formatOf(file)) {
    case Format::Pdf: return writeAtomically(file, Pages(std::move(report)).toPdf(breathe));
    case Format::Html: return writeAtomically(file, toHtml(*report, breathe));
    case Format::Markdown: return writeMarkdown(*report, file, breathe);
    case Format::Csv:
    case Format::Json: return writeNumbers(study, file, breathe);
    }
}

} // namespace shardlab::ui::report
