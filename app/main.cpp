#include "app/command.h"
#include "app/console.h"
#include "app/watcher.h"
#include "app/window_command.h"
#include "models/core/diagnostic.h"
#include "models/scenario/mistakes.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <filesystem>
#include <sstream>
#include <system_error>

namespace shardlab::app {
namespace {

template <typename Target>
CLI::Option* add(CLI::App& command, const Option& option, Target& target)
{
    if constexpr (std::is_same_v<Target, bool>) {
        return command.add_flag(option.name, target, option.help);
    } else {
        CLI::Option* added = command.add_option(option.name, target, option.help);
        if (added->nonpositional())
            added->option_text(option.value)->allow_extra_args(false);
        if constexpr (std::is_same_v<Target, unsigned>)
            added->check(CLI::Range(option.least, option.most));
        return added->type_name("");
    }
}

void declare(CLI::App& program, const Command& command)
{
    CLI::App& declared = *program.add_subcommand(command.name, command.help)->group("Commands");
    for (const Option& option : command.options) {
        CLI::Option* added = std::visit([&](auto* target) { return add(declared, option, *target); }, option.target);
        added->required(option.required);
        if (!option.needs.empty())
            added->needs(option.needs);
    }
}

[[noreturn]] void failUsage(std::string problem, std::string remedy)
{
    throw InputError({.file = "shardlab"}, std::move(problem), std::move(remedy));
}

std::string usageOf(const CLI::App& command)
{
    return fmt::format("See shardlab {}--help", command.get_parent() ? command.get_name() + " " : "");
}

/// A bare word that names no file is a mistyped command, and should not open a window.
void rejectUnknownCommand(const CLI::App& program, const std::string& file)
{
    std::error_code error;
    if (file.empty() || file.find_first_of("./") != std::string::npos || std::filesystem::exists(file, error))
        return;
    std::vector<std::string> names;
    for (const CLI::App* command : program.get_subcommands({}))
        names.push_back(command->get_name());
    failUsage(quote(file) + " is neither a command nor a file",
              nearest(file, names) ? suggest(file, names) : "See shardlab --help");
}

void rejectExtras(const CLI::App& command)
{
    const std::vector<std::string> extras = command.remaining();
    const auto extra = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
    if (extra == extras.end())
        return;
    if (!extra->starts_with('-'))
        failUsage(quote(*extra) + " is one argument too many", usageOf(command));
    const std::string name = extra->substr(0, extra->find('='));
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        if (option->nonpositional())
            names.push_back(option->get_name());
    }
    for (const CLI::App* inner : command.get_subcommands({})) {
        if (inner->get_option_no_throw(name))
            failUsage(name + " belongs to a command", fmt::format("Try: shardlab {} FILE {}", inner->get_name(), name));
    }
    failUsage("there is no option " + name, suggest(name, names));
}

ExitStatus dispatch(int& argc, char** argv)
{
    CLI::App program("Shardlab simulates sharded databases, to compare designs before one is built.\n"
                     "Without a command it opens its window.\n",
                     "shardlab");
    // Unknown words are reported below, with a suggestion.
    program.allow_extras();
    program.set_version_flag("--version", "shardlab " SHARDLAB_VERSION, "Print the version and exit");
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    std::string file;
    program.add_option("FILE", file, "A scenario to open in the window")->type_name("");
    const std::vector<Command> commands = allCommands();
    for (const Command& command : commands)
        declare(program, command);
    program.require_subcommand(0, 1);
    const auto chosen = [&]() -> const CLI::App& {
        return program.get_subcommands().empty() ? program : *program.get_subcommands().front();
    };
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        program.exit(request, text);
        print(text.str());
        return ExitStatus::Success;
    } catch (const CLI::ParseError& error) {
        failUsage(error.what(), usageOf(chosen()));
    }
    const auto command = std::ranges::find(commands, chosen().get_name(), &Command::name);
    if (command == commands.end())
        rejectUnknownCommand(program, file);
    rejectExtras(program);
    if (command == commands.end())
        return windowCommand(argc, argv, file);
    rejectExtras(chosen());
    if (!file.empty())
        failUsage(quote(file) + " is one argument too many", usageOf(chosen()));
    return command->run();
}

ExitStatus dispatchAndExplain(int& argc, char** argv)
{
    try {
        return dispatch(argc, argv);
    } catch (const InputError& error) {
        for (const Diagnostic& diagnostic : error.diagnostics())
            complain(diagnostic.text());
        return ExitStatus::BadInput;
    } catch (const Interruption&) {
        complain("shardlab: interrupted");
        return ExitStatus::Interrupted;
    } catch (const std::bad_alloc&) {
        complain("shardlab: out of memory. Fewer --threads need less");
        return ExitStatus::SystemFailure;
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::broken_pipe) // The reader has seen all that it wants.
            return ExitStatus::PipeClosed;
        complain(fmt::format("shardlab: {}", error.what()));
        return ExitStatus::SystemFailure;
    } catch (const std::exception& error) {
        complain(fmt::format("shardlab: internal error: {}", error.what()));
        complain("This is a bug in Shardlab " SHARDLAB_VERSION
                 ". Please report it with the scenario and this message.");
        return ExitStatus::Bug;
    }
}

} // namespace
} // namespace shardlab::app

int main(int argc, char** argv)
{
    shardlab::app::surviveClosedPipes();
    return static_cast<int>(shardlab::app::dispatchAndExplain(argc, argv));
}
