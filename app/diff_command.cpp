#include "app/commands.h"
#include "app/console.h"
#include "models/core/diagnostic.h"
#include "models/core/format.h"
#include "ui/text/difference.h"

#include <QFile>
#include <QTextStream>

namespace shardlab::app {
namespace {

constexpr qint64 mostBytes = 500'000'000;

struct DiffArguments {
    std::string before;
    std::string after;
    bool check = false;
    bool json = false;
    bool markdown = false;
};

text::SavedResults load(const std::string& name)
{
    QFile file(QString::fromStdString(name));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError({.file = name}, "cannot be read: " + file.errorString().toStdString(),
                         "Give the path of saved results");
    text::SavedResults results{name};
    // The stream heeds a byte-order mark, which PowerShell writes. A pipe has no size to go by.
    QTextStream stream(&file);
    for (QString piece; !(piece = stream.read(1 << 16)).isEmpty();) {
        if (piece.back().isHighSurrogate())
            piece += stream.read(1);
        if (std::max<qint64>(file.size(), std::ssize(results.json) + piece.size()) > mostBytes) {
            throw InputError({.file = name}, "is past the limit of " + formatBytes({mostBytes}),
                             "Save the results without --series");
        }
        results.json += piece.toStdString();
    }
    return results;
}

ExitStatus run(const DiffArguments& arguments)
{
    if (arguments.json && arguments.markdown)
        throw InputError({.file = "shardlab"}, "--json and --markdown are two formats", "Give one");
    const text::SavedResults before = load(arguments.before);
    const text::Difference difference = text::differenceOf(before, load(arguments.after));
    print(arguments.json       ? text::toJson(difference)
          : arguments.markdown ? text::toMarkdown(difference)
                               : text::toDifferenceText(difference, outputStyle()));
    ExitStatus status = ExitStatus::Success;
    for (const text::Change& change : difference.changes) {
        if (arguments.check && change.breaks) {
            complain("shardlab: " + change.design + ": " + change.figure + " is now " + change.after);
            status = ExitStatus::GoalMissed;
        }
    }
    return status;
}

} // namespace

Command diffCommand()
{
    const auto arguments = std::make_shared<DiffArguments>();
    return {
        "diff",
        "Show what has changed between two saved results",
        {{"BEFORE", {}, "The output of run --json", &arguments->before, true},
         {"AFTER", {}, "The same, after a change", &arguments->after, true},
         {"--check", {}, "Exit with 1 if a design now misses a goal or is overloaded, and was not", &arguments->check},
         {"--markdown", {}, "Print a table for a pull request", &arguments->markdown},
         {"--json", {}, "Print one JSON document", &arguments->json}},
        [arguments] { return run(*arguments); }};
}

} // namespace shardlab::app
