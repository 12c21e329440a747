#include "models/core/diagnostic.h"
#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>
#include <map>

namespace shardlab::fuzz {

std::vector<std::string> splitLines(std::string_view input, std::size_t count)
{
    std::vector<std::string> parts;
    while (parts.size() < count) {
        parts.emplace_back(input.substr(0, input.find('\n')));
        input.remove_prefix(std::min(parts.back().size() + 1, input.size()));
    }
    parts.emplace_back(input);
    return parts;
}

} // namespace shardlab::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace shardlab::fuzz;
    static const std::map<std::string, void (*)(std::string_view)> targets{
        {"scenario", scenario}, {"set", overrides},           {"edit", edit},       {"table", table},
        {"cell", cell},         {"schema", schema},           {"queries", queries}, {"statistics", statistics},
        {"trace", trace},       {"calibration", calibration}, {"sweep", sweep},     {"results", results}};
    static const char* const name = std::getenv("SHARDLAB_FUZZ_TARGET");
    static const auto target = targets.at(name != nullptr ? name : "scenario");
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const shardlab::InputError&) {
        return 0;
    }
    return 0;
}
