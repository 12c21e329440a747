#pragma once

#include "ui/report/report.h"
#include "ui/report/study.h"

#include <set>

namespace shardlab::ui::report {

struct ChapterInfo {
    std::string_view key;
    const char* title;
};

/// In the order of the report.
[[nodiscard]] std::vector<ChapterInfo> allChapters();

/// Keys of chapters; empty for all.
using ChapterChoice = std::set<std::string, std::less<>>;

/// Whether those chapters use the capacity plan, which takes many runs.
[[nodiscard]] bool needsPlan(const ChapterChoice& chapters);

struct Composition {
    Report report;
    std::vector<std::string> keyValues; ///< Those that its results name, masked or not.
    bool quotesScenario = false;        ///< Then it also prints whatever values the scenario names.
};

/// Masks key values if the scenario says so. Needs no GUI thread.
[[nodiscard]] Composition compose(const Study& study, const ChapterChoice& chapters);

} // namespace shardlab::ui::report
