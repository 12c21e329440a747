// Times the search of each scenario named, on all cores, and prints a row of the table in docs/performance.md.

#include "models/scenario/read.h"
#include "sim/search/search.h"

#include <fmt/core.h>

#include <ctime>

using namespace shardlab;

int main(int count, char** arguments)
{
    fmt::print("| Scenario | Candidates judged | Simulated | Seconds | CPU seconds | Candidates in 10 s |\n"
               "|---|--:|--:|--:|--:|--:|\n");
    for (const std::filesystem::path file : std::span{arguments, static_cast<std::size_t>(count)}.subspan(1)) {
        const auto start = std::chrono::steady_clock::now();
        const std::clock_t startCpu = std::clock();
        const SearchResult result = searchDesigns({loadScenarioText(file), file}).value();
        const double seconds = toSeconds(std::chrono::steady_clock::now() - start);
        fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.0f} |\n", file.stem().string(), result.judgedCount(),
                   result.simulatedCount(), seconds, static_cast<double>(std::clock() - startCpu) / CLOCKS_PER_SEC,
                   10 * static_cast<double>(result.judgedCount()) / seconds);
    }
}
