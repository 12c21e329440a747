#pragma once

#include "app/console.h"
#include "sim/study/effort.h"

namespace shardlab::app {

/// Says on standard error how long the work will take, if that is long. `advice` is what the command itself offers.
inline void forewarn(const Effort& effort, unsigned threads, std::string_view advice = {})
{
    if (const std::string warning = forewarningOf(effort, threads, advice); !warning.empty())
        complain("shardlab: " + warning);
}

} // namespace shardlab::app
