#pragma once

#include "ui/text/sheets.h"

/// The parts of the terminal comparison. Each leaves itself out when it has nothing to say.
namespace shardlab::text {

void putScorecard(Page& page, const Results& results);
void putMissedGoals(Page& page, Designs designs);

void putGroups(Page& page, Designs designs);
void putLatencyParts(Page& page, Designs designs);

void putNodeLoad(Page& page, Designs designs);
void putRegions(Page& page, Designs designs);
void putHotKeys(Page& page, Designs designs);

void putSheet(Page& page, std::span<const std::string> designs, const Sheet& sheet);

/// Rebalancing and outages.
void putChanges(Page& page, Designs designs, bool details);
/// Consistency, limits, operating and growth.
void putUpkeep(Page& page, Designs designs, bool details);

/// With `details`, every remedy and its settings; else the first of each finding.
void putFindings(Page& page, Designs designs, bool details);
void putNotModelled(Page& page, std::span<const std::string> phrases);

void putDetails(Page& page, const DesignResult& design);

} // namespace shardlab::text
