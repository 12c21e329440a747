#include "app/scenario_output.h"

#include "app/console.h"
#include "ui/document/files.h"
#include "ui/document/run_keys.h"

namespace shardlab::app {

void checkScenarioOutput(const std::filesystem::path& output, const ScenarioSource& source)
{
    ui::refuseToOverwrite(output, ui::filesOf(source.text, source.file));
    if (std::error_code error; !is_directory(absolute(output).parent_path(), error) || is_directory(output, error))
        throw InputError({.file = output.string()}, "cannot be written", "Name a file in a folder that exists");
    ui::checkWritable(output);
}

void writeScenario(const std::filesystem::path& output, std::string text, const ScenarioSource& source)
{
    ui::writeAtomically(output, ui::relocated(std::move(text), absolute(source.file), absolute(output)));
    complain("shardlab: wrote " + output.string());
}

} // namespace shardlab::app
