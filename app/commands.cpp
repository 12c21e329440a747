#include "app/commands.h"

namespace shardlab::app {

std::vector<Command> allCommands()
{
    // clang-format off
    return {
        runCommand(),
        analyzeCommand(),
        routeCommand(),
        fitCommand(),
        importCommand(),
        planCommand(),
        reportCommand(),
        diffCommand(),
        searchCommand(),
        sweepCommand(),
        mergeCommand(),
        sensitivityCommand(),
        luckCommand(),
        calibrateCommand(),
        examplesCommand(),
        generateCommand(),
    };
    // clang-format on
}

} // namespace shardlab::app
