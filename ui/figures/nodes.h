#pragma once

#include "ui/figures/lineup.h"

/// What the figures of nodes share.
namespace shardlab::ui {

[[nodiscard]] Tags tagsOf(const DesignResult& design);

/// Adds what the letters on an axis of nodes stand for.
[[nodiscard]] QString withLetters(QString note, const Lineup& lineup);

/// Whether a node is in the cluster for any of this time.
[[nodiscard]] bool isPresent(const NodeResult& node, Stretch time);

} // namespace shardlab::ui
