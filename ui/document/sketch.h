#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace shardlab::ui {

/// The few answers from which a first scenario can be written: one table whose rows belong to owners.
struct Sketch {
    enum class Shape : std::uint8_t { OneRow, RowsOfOwner, Insert, Update, Period };

    struct Query {
        double weight = 0;  ///< 0 leaves it out.
        double service = 1; ///< Milliseconds.
    };

    std::string table = "orders";
    std::string owner = "customer"; ///< Its column is this and "_id".
    double millionRows = 200;
    double rowKilobytes = 1;
    double owners = 20'000;
    double largestPercent = 5; ///< The largest owner's share of rows and traffic; 0 if all are alike.
    double months = 24;        ///< Of history.

    std::array<Query, 5> queries{{{72, 1}, {8, 2}, {14, 2}, {5, 2}, {1, 4}}}; ///< In Shape's order.

    double rate = 4'000;
    double growthPercent = 3; ///< A month, of rows and traffic.
    double p99 = 50;          ///< The goal, in milliseconds.

    double nodes = 4;
    double copies = 1;
    double workers = 8;
    double memoryGibibytes = 64;
    double storageGigabytes = 1'000;
    double price = 450;
};

/// A scenario with designs that shard by time, by row and by owner. At least one query must have a weight.
[[nodiscard]] std::string scenarioText(const Sketch& sketch);

} // namespace shardlab::ui
