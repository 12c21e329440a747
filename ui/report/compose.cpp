#include "ui/report/compose.h"

#include "models/core/format.h"
#include "ui/controls/wording.h"
#include "ui/report/chapters.h"
#include "ui/report/key_mask.h"
#include "ui/text/glyphs.h"

#include <fmt/format.h>

namespace shardlab::ui::report {
namespace {

struct Writer {
    ChapterInfo info;
    Blocks (*write)(const Study&) = nullptr; ///< Null for the one that needs the options too.
};

constexpr std::array writers{
    Writer{{summaryKey, QT_TRANSLATE_NOOP("Ui", "Recommendation")}, summaryOf},
    Writer{{"balance", QT_TRANSLATE_NOOP("Ui", "Load balance")}, balanceOf},
    Writer{{"hotspots", QT_TRANSLATE_NOOP("Ui", "Hotspots")}, hotspotsOf},
    Writer{{"latency", QT_TRANSLATE_NOOP("Ui", "Latency and fan-out")}, latencyOf},
    Writer{{"rebalance", QT_TRANSLATE_NOOP("Ui", "Rebalance cost")}, rebalanceOf},
    Writer{{"failures", QT_TRANSLATE_NOOP("Ui", "Failures")}, failuresOf},
    Writer{{"regions", QT_TRANSLATE_NOOP("Ui", "Regions and residency")}, regionsOf},
    Writer{{"capacity", QT_TRANSLATE_NOOP("Ui", "Capacity")}, capacityOf},
    Writer{{"operating", QT_TRANSLATE_NOOP("Ui", "The burden of operating")}, operatingOf},
    Writer{{"findings", QT_TRANSLATE_NOOP("Ui", "Findings")}, findingsOf},
    Writer{{"alternatives", QT_TRANSLATE_NOOP("Ui", "Why designs lost")}, alternativesOf},
    Writer{{"assumptions", QT_TRANSLATE_NOOP("Ui", "Assumptions")}, assumptionsOf},
    Writer{{"limits", QT_TRANSLATE_NOOP("Ui", "Limits of these figures")}, limitsOf},
    Writer{{"reproduce", QT_TRANSLATE_NOOP("Ui", "To reproduce it")}},
};

/// Control characters have no place in a page, and break XML.
void makePrintable(std::string& words)
{
    std::vector<std::string> lines;
    for (const QString& line : qt(words).remove('\r').split('\n'))
        lines.push_back(text::printable(line.toStdString()));
    words = fmt::format("{}", fmt::join(lines, "\n"));
}

std::string bylineOf(const Study& study)
{
    const std::string& author = study.scenario.report.author;
    return fmt::format("{}{} simulated with Shardlab " SHARDLAB_VERSION, author.empty() ? "" : author + " · ",
                       counted(study.designs.size(), "design"));
}

} // namespace

std::vector<ChapterInfo> allChapters()
{
    std::vector<ChapterInfo> infos(writers.size());
    std::ranges::transform(writers, infos.begin(), &Writer::info);
    return infos;
}

bool needsPlan(const ChapterChoice& chapters)
{
    return chapters.empty() || chapters.contains(summaryKey) || chapters.contains("capacity");
}

Composition compose(const Study& study, const ChapterChoice& chapters)
{
    const bool masks = study.scenario.report.maskKeys;
    std::vector<std::string> options;
    if (!chapters.empty())
        options = {"--sections", fmt::format("{}", fmt::join(chapters, ","))};
    if (masks)
        options.emplace_back("--mask");

    Composition made{{study.scenario.report.title, bylineOf(study)}};
    for (const auto& [info, write] : writers) {
        if (!chapters.empty() && !chapters.contains(info.key))
            continue;
        made.quotesScenario = made.quotesScenario || (!masks && (write == nullptr || write == assumptionsOf));
        if (Blocks blocks = write != nullptr ? write(study) : reproductionOf(study, options); !blocks.empty())
            made.report.chapters.push_back({std::string{info.key}, info.title, std::move(blocks)});
    }
    KeyMask mask{study};
    forEachText(made.report, [&](std::string& words) {
        if (std::string masked = mask.masked(words); masks)
            words = std::move(masked);
        makePrintable(words);
    });
    made.keyValues = mask.met();
    return made;
}

} // namespace shardlab::ui::report
