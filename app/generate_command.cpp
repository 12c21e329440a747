#include "app/commands.h"
#include "app/completions.h"
#include "app/console.h"
#include "app/manual_page.h"
#include "models/scenario/mistakes.h"
#include "ui/document/json_schema.h"

#include <algorithm>
#include <array>
#include <memory>

namespace shardlab::app {
namespace {

struct Generator {
    std::string_view name;
    std::string (*write)(std::span<const Command>);
};

constexpr std::array<Generator, 5> generators{{
    {"schema", [](std::span<const Command>) { return ui::scenarioSchema(); }},
    {"man", manualPage},
    {"bash", bashCompletion},
    {"zsh", zshCompletion},
    {"fish", fishCompletion},
}};

ExitStatus generate(const std::string& what)
{
    const auto* found = std::ranges::find(generators, what, &Generator::name);
    if (found == generators.end()) {
        throw InputError({.file = "shardlab"}, "cannot generate " + quote(what),
                         suggest(what, namesOf(generators, &Generator::name)));
    }
    print(found->write(allCommands()));
    return ExitStatus::Success;
}

} // namespace

Command generateCommand()
{
    const auto what = std::make_shared<std::string>();
    return {"generate",
            "Print the scenario's JSON Schema, the man page or a shell's completions",
            {{.name = "WHAT",
              .help = "schema, man, bash, zsh or fish",
              .target = what.get(),
              .required = true,
              .hints = namesOf(generators, &Generator::name)}},
            [what] { return generate(*what); }};
}

} // namespace shardlab::app
