#include "app/commands.h"
#include "app/console.h"
#include "models/core/format.h"
#include "models/core/read_line.h"
#include "models/placement/key_router.h"
#include "models/scenario/engine.h"
#include "models/scenario/hashes.h"

#include <fmt/format.h>

#include <iostream>
#include <memory>
#include <utility>

namespace shardlab::app {
namespace {

constexpr std::size_t maxKeyBytes = 1'000'000;

struct RouteArguments {
    std::string engine;
    unsigned shards = 1;
    std::string type = "text";
};

ExitStatus route(const RouteArguments& arguments)
{
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    const KeyRouter router{arguments.engine, arguments.shards, arguments.type};
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    Origin origin{"standard input"};
    std::string answers;
    for (std::string line; readLine(std::cin, line, maxKeyBytes);) {
        std::string_view key = line;
        if (++origin.line == 1 && key.starts_with(byteOrderMark))
            key.remove_prefix(byteOrderMark.size());
        try {
            if (line.size() > maxKeyBytes)
                throw InputError(origin, "the line is longer than the limit of " + formatBytes({maxKeyBytes}),
                                 "Give one key a line");
            const RoutedKey routed = router.route(key, origin);
            fmt::format_to(std::back_inserter(answers), "{}\t{}\n", routed.hash, routed.shard);
        } catch (const InputError&) {
            print(answers);
            throw;
        }
        if (std::cin.rdbuf()->in_avail() <= 0 || answers.size() > 65'536) // Someone who types gets each answer at once.
            print(std::exchange(answers, {}));
    }
    print(answers);
    return ExitStatus::Success;
}

} // namespace

Command routeCommand()
{
    const auto arguments = std::make_shared<RouteArguments>();
    return {"route",
            "Print the hash and the shard that a real system gives each key on standard input",
            {{.name = "--engine",
              .value = "NAME",
              .help = "An engine or a hash, such as citus or vitess-hash",
              .target = &arguments->engine,
              .required = true,
              .hints = {engineNames.begin(), engineNames.end()}},
             {.name = "--shards",
              .value = "N",
              .help = "The number of shards",
              .target = &arguments->shards,
              .required = true,
              .most = 1'000'000},
             {.name = "--type",
              .value = "TYPE",
              .help = "text (the default), int32, int64, uint64, uuid, objectid or timestamp; a|b for a compound key",
              .target = &arguments->type,
              .hints = {keyTypeNames.begin(), keyTypeNames.end()}}},
            [arguments] { return route(*arguments); }};
}

} // namespace shardlab::app
