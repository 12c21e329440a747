#include "app/commands.h"
#include "app/console.h"
#include "ui/document/examples.h"

#include <QCoreApplication>

#include <array>

namespace shardlab::app {
namespace {

ExitStatus listExamples()
{
    // It knows where the program is.
    std::string name = "shardlab";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QCoreApplication application(count, arguments.data());

    const std::vector<ui::Example> examples = ui::examples();
    if (examples.empty())
        throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory),
                                ui::bundledFolder("examples").string());
    for (const ui::Example& example : examples)
        print(example.file.string() + "\n    " + example.title + ". " + example.lesson + '\n');
    return ExitStatus::Success;
}

} // namespace

Command examplesCommand()
{
    return {"examples", "List the scenarios that come with the program, and where they are", {}, listExamples};
}

} // namespace shardlab::app
