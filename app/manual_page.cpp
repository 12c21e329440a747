#include "app/manual_page.h"

#include <QString>

#include <fmt/core.h>

namespace shardlab::app {
namespace {

constexpr auto opening = R"(.TH SHARDLAB 1 "" "Shardlab )" SHARDLAB_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
shardlab \- simulator and capacity planner for database sharding
.SH SYNOPSIS
.B shardlab
.RI [ FILE ]
.br
.B shardlab
.I COMMAND
.RI [ OPTIONS ]
.I ARGUMENTS
.SH DESCRIPTION
Shardlab simulates shards, nodes, regions and clients, and shows the load balance, hotspots, latency and rebalancing
cost of each design before any cluster exists.
A scenario is one TOML file with the data, queries, clients, hardware and goals, and the designs to compare.
.PP
Without a command, it opens its window on
.IR FILE ,
or on the start page.
Nothing else needs a display.
.SH COMMANDS
)";

constexpr auto closing = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
\-\-check found a goal missed.
.TP
2
Bad input. Standard error names the file, the line and the remedy.
.TP
3
A bug in Shardlab.
.TP
4
No memory, no display, or the output could not be written.
.TP
130
Stopped by Ctrl\-C.
.TP
141
The reader of standard output has closed it. Files were still written.
.SH ENVIRONMENT
.TP
.B COLUMNS
The width of text, from 60 to 120.
.TP
.B NO_COLOR
If set, text has no colour.
.SH FILES
These are relative to the folder of the program.
.TP
.I ../share/shardlab/manual
The whole manual, in Markdown. Start with
.IR tutorial.md .
.TP
.I ../share/shardlab/examples
The scenarios that
.B shardlab examples
lists.
.TP
.I ../share/shardlab/scenario.schema.json
A JSON Schema of scenarios, for editors.
.SH EXAMPLES
.nf
shardlab analyze orders.csv
shardlab import orders.csv \-\-queries stats.csv \-o shop.toml
shardlab run shop.toml
shardlab report shop.toml \-o review.pdf
.fi
)";

std::string escaped(const std::string& text)
{
    return QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").toStdString();
}

std::string termOf(const Option& option)
{
    if (option.isArgument())
        return fmt::format("\\fI{}\\fR{}", option.name, option.repeats() ? "..." : "");
    const std::string names = QString::fromStdString(escaped(option.name)).replace(",", "\\fR, \\fB").toStdString();
    return fmt::format("\\fB{}\\fR{}", names, option.isFlag() ? "" : fmt::format(" \\fI{}\\fR", option.value));
}

std::string sectionOf(const Command& command)
{
    std::string usage;
    std::string list;
    for (const Option& option : command.options) {
        if (option.required)
            usage += ' ' + termOf({option.name.substr(0, option.name.find(',')), option.value, {}, option.target});
        else if (option.isArgument())
            usage += " [" + termOf(option) + ']';
        list += fmt::format(".TP\n{}\n\\&{}.\n", termOf(option), escaped(option.help));
    }
    return fmt::format(".SS shardlab {}{}\n{}.\n{}", command.name, usage, escaped(command.help), list);
}

} // namespace

std::string manualPage(std::span<const Command> commands)
{
    std::string page = opening;
    for (const Command& command : commands)
        page += sectionOf(command);
    return page + closing;
}

} // namespace shardlab::app
