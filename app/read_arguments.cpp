#include "app/read_arguments.h"

#include "models/core/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab::app {
namespace {

/// The choices are in the order of the type's values.
template <class Choice>
std::optional<Choice> chosen(const char* option, const std::string& given,
                             std::initializer_list<std::string_view> choices)
{
    if (given.empty())
        return std::nullopt;
    const auto* found = std::ranges::find(choices, given);
    if (found == choices.end())
        throw InputError({option}, fmt::format("\"{}\" is no choice", given),
                         fmt::format("Give {}", fmt::join(choices, " or ")));
    return static_cast<Choice>(found - choices.begin());
}

} // namespace

void ReadArguments::addTo(std::vector<Option>& options)
{
    options.push_back({"--dates", "dmy|mdy|ymd", "How to read dates such as 01/02/03, if no row settles it", &dates});
    options.push_back({"--decimal-mark", "point|comma", "What starts a fraction, if no row settles it", &decimalMark});
    options.push_back({"--header", "yes|no", "Whether the first row names the columns; judged by default", &header});
}

ReadOptions ReadArguments::read() const
{
    return {chosen<DateOrder>("--dates", dates, {"dmy", "mdy", "ymd"}),
            chosen<DecimalMark>("--decimal-mark", decimalMark, {"point", "comma"}),
            chosen<bool>("--header", header, {"no", "yes"})};
}

} // namespace shardlab::app
