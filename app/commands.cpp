#include "app/commands.h"

namespace shardlab::app {

std::vector<Command> allCommands()
{
    return {
        runCommand(),
    };
}

} // namespace shardlab::app
