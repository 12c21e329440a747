#include "sim/search/fingerprint.h"

#include "models/workload/dice.h"
#include "sim/search/inputs.h"

#include <fmt/core.h>

#include <fstream>
#include <set>

namespace shardlab {
namespace {

void collectStrings(const Item& item, std::set<std::string>& strings)
{
    if (item.kind == ItemKind::String)
        strings.insert(item.text);
    for (const Item& entry : item.items)
        collectStrings(entry, strings);
}

std::uint64_t hashFile(const std::filesystem::path& file)
{
    std::ifstream in{file, std::ios::binary};
    std::string block(1U << 20U, '\0');
    std::uint64_t hash = 0;
    while (in.read(block.data(), std::ssize(block)).gcount() > 0)
        hash = mix(hash, hashText(std::string_view{block}.substr(0, in.gcount())));
    return hash;
}

} // namespace

std::string fingerprintOf(const ScenarioSource& source, std::span<const std::string> overrides)
{
    std::uint64_t hash = mix(hashText(SHARDLAB_VERSION), hashText(source.text));
    std::set<std::string> strings;
    collectStrings(parseDocument(source.text, source.file.string()), strings);
    for (const auto& list : {std::span{source.overrides}, overrides}) {
        for (const std::string& argument : list) {
            hash = mix(hash, hashText(argument));
            const std::string value = argument.substr(argument.find('=') + 1);
            collectStrings(parseOneValue(value).value_or(Item{.kind = ItemKind::String, .text = value}), strings);
        }
    }
    // Any string may be a file's name, so no setting that takes one can be missed.
    for (const std::string& name : strings) {
        const std::filesystem::path file = source.file.parent_path() / name;
        if (std::error_code noFile; is_regular_file(file, noFile))
            hash = mix(hash, hashFile(file));
    }
    return fmt::format("{:016x}", hash);
}

} // namespace shardlab
