#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

namespace shardlab {

/// Adds what a design's engine has to say, if it has one: a broken rule and a finding for each limit that it passes by
/// the end of the run, a finding for each advice, and a note on what is assumed. It needs the result's shards.
void judgeEngine(const History& history, DesignResult& result);

} // namespace shardlab
