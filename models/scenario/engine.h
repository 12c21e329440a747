#pragma once

#include "models/scenario/design.h"
#include "models/scenario/edit.h"

#include <array>

namespace shardlab {

/// Each has a preset in resources/engines.toml.
inline constexpr std::array<std::string_view, 12> engineNames{"mongodb",     "citus",    "postgres",      "vitess",
                                                              "cassandra",   "redis",    "elasticsearch", "kafka",
                                                              "cockroachdb", "cosmosdb", "azure-sql",     "dynamodb"};

struct EngineLimits {
    std::optional<double> nodes;
    std::optional<double> shards;
    std::optional<double> shardsPerNode;
    std::optional<double> shardRows; ///< Of one table.
    std::optional<Bytes> shardSize;
    std::optional<Bytes> keySize; ///< Of one table's rows with one value of the key.
    std::optional<Bytes> rowSize;
    std::optional<double> keyParts;
};

/// What a real system means for a design, beyond the defaults of its settings.
struct Engine {
    std::string name;
    std::string title;
    std::string keyNoun; ///< What it calls the rows of one key value, with an article; may be empty.
    bool movesChunks = false;
    std::optional<Bytes> jumboSize; ///< Its balancer does not move a key that is larger.
    EngineLimits limits;            ///< A design that passes one cannot be built.
    EngineLimits advice;
    std::vector<std::string> notes; ///< Sentences on what is assumed, unconfirmed or simplified.
    std::string moveNote;           ///< The same, for a run in which data moves.
};

/// The text of a single value that an engine gives a setting of a design: {"rebalance", "rate"}.
[[nodiscard]] std::optional<std::string> engineDefault(std::string_view engine, const KeyPath& setting);

[[nodiscard]] bool hasStrategy(const Engine& engine, std::string_view strategy);

} // namespace shardlab
