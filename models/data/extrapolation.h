#pragma once

#include "models/data/sample.h"

namespace shardlab {

/// A sample is grown to at most this many rows. Beyond that, each stands for several.
inline constexpr std::int64_t mostGrownRows = 1 << 18;

/// Whether a column is an id or a time of creation: unique if it is a number, and nearly in the file's order, or in
/// the reverse.
[[nodiscard]] bool risesWithRows(const SampleColumn& column);

/// How many values the column of a table of `rows` rows has, judged by those that its sample has once and twice
/// (Chao and Lin, 2012). It is right on average for even and unique columns, and too low for a long, skewed tail.
[[nodiscard]] std::int64_t estimateDistinct(const SampleColumn& column, std::int64_t rows);

/// What a larger sample of a table of `rows` rows would look like.
///
/// Each row is followed by copies of itself. A rare value is overrated by the luck of having been drawn, so in the
/// copies it yields to new values that sort beside it, by as much as Good and Turing's estimate says is unseen. A
/// common value keeps its share, and a copy keeps its other columns, so ties between columns hold.
[[nodiscard]] Sample extrapolate(const Sample& sample, std::int64_t rows);

} // namespace shardlab
