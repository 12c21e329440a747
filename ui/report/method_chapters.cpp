#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "ui/controls/wording.h"
#include "ui/report/phrases.h"
#include "ui/text/cautions.h"
#include "ui/text/cells.h"

#include <QCryptographicHash>

#include <fmt/format.h>

namespace shardlab::ui::report {
namespace {

constexpr qsizetype mostLines = 1000;

/// As a POSIX shell takes it.
std::string shellWord(const std::string& word)
{
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/=%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos)
        return word;
    return "'" + qt(word).replace('\'', R"('\'')").toStdString() + "'";
}

std::string commandOf(const Study& study, const std::vector<std::string>& options)
{
    std::vector<std::string> words{"shardlab", "report", study.source.file.filename().string()};
    for (const std::size_t design : study.designs) {
        if (study.designs.size() < study.scenario.designs.size())
            words.insert(words.end(), {"--design", study.scenario.designs[design].name});
    }
    for (const std::string& argument : study.source.overrides)
        words.insert(words.end(), {"--set", study.scenario.report.maskKeys ? "(masked)" : argument});
    words.insert(words.end(), options.begin(), options.end());
    std::ranges::transform(words, words.begin(), shellWord);
    return fmt::format("{} -o report.pdf", fmt::join(words, " "));
}

Table intervalsOf(const Results& results)
{
    constexpr std::array shown{Metric::P50, Metric::P99, Metric::P999, Metric::Errors, Metric::Utilization};
    Table table{{{"design"}}};
    for (const Metric metric : shown)
        table.headings.push_back({std::string{infoOf(metric).label}});
    for (std::size_t index = 0; index < results.designs.size(); ++index) {
        const DesignResult& design = results.designs[index];
        std::vector<Cell>& row = table.rows.emplace_back(1, nameCell(results, index));
        for (const Metric metric : shown) {
            const std::optional<Estimate>& figure = design[metric];
            const bool misleads = design.overloaded && metric < Metric::Errors;
            row.push_back(figure && !misleads ? Cell{formatMetric(metric, figure->value)}
                                              : cellOf(text::noFigure(misleads)));
            if (!figure || misleads || !design.intervalsHold)
                continue;
            const std::string low = formatMetric(metric, figure->low);
            if (const std::string high = formatMetric(metric, figure->high); low != high)
                row.back().below = low + " to " + high;
        }
    }
    return table;
}

} // namespace

Blocks limitsOf(const Study& study)
{
    const Results& results = study.results;
    Blocks blocks;
    if (!results.notModelled.empty()) {
        blocks.emplace_back(subheading("Not modelled"));
        blocks.emplace_back(Paragraph{capitalized(fmt::format("{}.", fmt::join(results.notModelled, "; ")))});
    }
    if (const std::vector<std::string> cautions = text::cautionsOf(results.designs); !cautions.empty()) {
        blocks.emplace_back(subheading("Cautions"));
        for (const std::string& caution : cautions)
            blocks.emplace_back(Paragraph{caution});
    }
    blocks.emplace_back(subheading("95% intervals"));
    blocks.emplace_back(intervalsOf(results));
    std::string remark = "The intervals cover the chance in the simulation, and not any error in the inputs.";
    if (!std::ranges::all_of(results.designs, &DesignResult::intervalsHold))
        remark += " A design that meets events has none, since that takes five replications or more.";
    blocks.emplace_back(note(std::move(remark)));
    return blocks;
}

Blocks reproductionOf(const Study& study, const std::vector<std::string>& options)
{
    const RunSettings& run = study.results.run;
    const QByteArray digest =
        QCryptographicHash::hash(QByteArray::fromStdString(study.source.text), QCryptographicHash::Sha256);
    Blocks blocks{
        Paragraph{fmt::format(
            "Shardlab " SHARDLAB_VERSION
            " ran each design for {} after a warm-up of {}, {}, with seed {}. This command gives the same figures:",
            formatDuration(run.duration - run.warmup), formatDuration(run.warmup),
            run.replications == 1 ? "once" : fmt::format("{} times", run.replications), run.seed)},
        Listing{commandOf(study, options)}, subheading(study.source.file.filename().string())};
    const QString text = qt(study.source.text).remove(QChar::ByteOrderMark).replace("\r\n", "\n").trimmed();
    const bool masked = study.scenario.report.maskKeys;
    if (masked || text.count('\n') > mostLines) {
        blocks.emplace_back(Paragraph{fmt::format("The scenario is left out, since {}. Its SHA-256 is:",
                                                  masked ? "it may name key values" : "it is too long to print")});
        blocks.emplace_back(Listing{digest.toHex().toStdString()});
    } else {
        blocks.emplace_back(Listing{text.toStdString()});
    }
    return blocks;
}

} // namespace shardlab::ui::report
