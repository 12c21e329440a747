#pragma once

#include "app/exit_status.h"

#include <functional>
#include <limits>
#include <string>
#include <variant>
#include <vector>

/// Commands are described in plain data, so that only main.cpp compiles the parser.
namespace shardlab::app {

struct Option {
    std::string name;  ///< "FILE" for an argument; "--json" or "-o,--output" for an option.
    std::string value; ///< What the help calls an option's value: "N".
    std::string help;
    /// A bool makes a flag. A list makes an option that may repeat, or several arguments.
    std::variant<bool*, unsigned*, double*, std::string*, std::vector<std::string>*> target;
    bool required = false;
    std::string needs;  ///< An earlier option, without which this one means nothing.
    unsigned least = 1; ///< These two bound an unsigned.
    unsigned most = std::numeric_limits<int>::max();
    std::vector<std::string> hints; ///< What a shell offers for it, unless `value` lists the choices as "a|b".

    [[nodiscard]] bool isArgument() const { return !name.starts_with('-'); }
    [[nodiscard]] bool isFlag() const { return std::holds_alternative<bool*>(target); }
    [[nodiscard]] bool repeats() const { return std::holds_alternative<std::vector<std::string>*>(target); }
};

struct Command {
    std::string name;
    std::string help;
    std::vector<Option> options;
    /// Keeps the options' targets alive. Throws InputError, Interruption, or std::system_error if it cannot write.
    std::function<ExitStatus()> run;
};

/// In the order of the help.
[[nodiscard]] std::vector<Command> allCommands();

} // namespace shardlab::app
