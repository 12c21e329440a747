#include "app/commands.h"

namespace shardlab::app {

std::vector<Command> allCommands()
{
    return {
        runCommand(),
        analyzeCommand(),
        routeCommand(),
        importCommand(),
        planCommand(),
        reportCommand(),
        diffCommand(),
    };
}

} // namespace shardlab::app
