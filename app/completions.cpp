#include "app/completions.h"

#include <QStringList>

#include <fmt/core.h>

#include <algorithm>

namespace shardlab::app {
namespace {

QStringList namesOf(const Option& option)
{
    return QString::fromStdString(option.name).split(',');
}

/// With spaces between them. Empty if it takes a file, or anything.
std::string choicesOf(const Option& option)
{
    if (option.value.find('|') != std::string::npos)
        return QString::fromStdString(option.value).replace('|', ' ').toStdString();
    std::string choices;
    for (const std::string& hint : option.hints)
        choices += (choices.empty() ? "" : " ") + hint;
    return choices;
}

bool takesFile(const Option& option)
{
    return option.isArgument() ? option.hints.empty() : option.value == "FILE" || option.value == "OUT";
}

/// The choices of a command's arguments, where they are no files.
std::string argumentChoices(const Command& command)
{
    const auto argument = std::ranges::find_if(command.options, &Option::isArgument);
    return argument == command.options.end() ? "" : choicesOf(*argument);
}

/// All three shells read this alike.
std::string quoted(const std::string& text)
{
    return "'" + QString::fromStdString(text).replace("'", R"('\'')").toStdString() + "'";
}

std::string bashCase(const Command& command)
{
    QStringList names{"--help"};
    std::string values;
    for (const Option& option : command.options) {
        if (option.isArgument())
            continue;
        names += namesOf(option);
        if (!option.isFlag()) {
            values +=
                fmt::format("        {}) options= files={} words={} ;;\n", namesOf(option).join('|').toStdString(),
                            takesFile(option) ? "yes" : "", quoted(choicesOf(option)));
        }
    }
    return fmt::format(
        "    {})\n        options={} files={} words={}\n        case $3 in\n{}        esac ;;\n", command.name,
        quoted(names.join(' ').toStdString()),
        std::ranges::any_of(command.options,
                            [](const Option& option) { return option.isArgument() && takesFile(option); })
            ? "yes"
            : "",
        quoted(argumentChoices(command)), values);
}

std::string zshSpecifications(const Option& option)
{
    const std::string choices = choicesOf(option);
    const std::string action = takesFile(option) ? "_files" : choices.empty() ? " " : "(" + choices + ")";
    const std::string repeats = option.repeats() ? "*" : "";
    if (option.isArgument())
        return " \\\n            " + quoted(fmt::format("{}:{}:{}", repeats, option.name, action));
    const std::string help = QString::fromStdString(option.help).replace(']', "\\]").replace(':', "\\:").toStdString();
    std::string specifications;
    for (const QString& name : namesOf(option)) {
        specifications += " \\\n            " +
                          quoted(fmt::format("{}{}[{}]{}", repeats, name.toStdString(), help,
                                             option.isFlag() ? "" : fmt::format(":{}:{}", option.value, action)));
    }
    return specifications;
}

std::string fishLine(const Command& command, const Option& option)
{
    std::string line = "complete -c shardlab -n " + quoted("__fish_seen_subcommand_from " + command.name);
    if (!option.isArgument()) {
        for (const QString& name : namesOf(option))
            line += (name.startsWith("--") ? " -l " + name.mid(2) : " -s " + name.mid(1)).toStdString();
        line += (option.isFlag() ? " -d " : " -r -d ") + quoted(option.help);
    }
    if (!option.isFlag())
        line += takesFile(option) ? " -F" : " -f -a " + quoted(choicesOf(option));
    return line + '\n';
}

} // namespace

std::string bashCompletion(std::span<const Command> commands)
{
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        cases += bashCase(command);
    }
    return fmt::format(R"(_shardlab()
{{
    local command=${{COMP_WORDS[1]}} options='--help --version' files=yes words={}
    ((COMP_CWORD > 1)) || command=
    case $command in
{}    esac
    if [[ $2 == -* ]]; then
        words=$options files=
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ -z $files ]] || compgen -f -- "$2")
}}
complete -o filenames -F _shardlab shardlab
)",
                       quoted(names), cases);
}

std::string zshCompletion(std::span<const Command> commands)
{
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += "        " + quoted(command.name + ':' + command.help) + '\n';
        cases += fmt::format("    {})\n        _arguments '--help[Print the options]'", command.name);
        for (const Option& option : command.options)
            cases += zshSpecifications(option);
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef shardlab

if ((CURRENT == 2)); then
    local -a known=(
{}        '--help:Print the commands' '--version:Print the version')
    _describe command known
    _files -g '*.toml'
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fishCompletion(std::span<const Command> commands)
{
    std::string script = "complete -c shardlab -l help -d 'Print the options'\n"
                         "complete -c shardlab -n __fish_use_subcommand -l version -d 'Print the version'\n";
    for (const Command& command : commands) {
        script += fmt::format("complete -c shardlab -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              quoted(command.help));
        for (const Option& option : command.options)
            script += fishLine(command, option);
    }
    return script;
}

} // namespace shardlab::app
