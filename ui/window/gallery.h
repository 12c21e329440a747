#pragma once

#include "ui/document/examples.h"

#include <QScrollArea>

#include <functional>

namespace shardlab::ui {

/// A card for each bundled scenario, with what it teaches.
class Gallery : public QScrollArea {
public:
    Gallery(const std::vector<Example>& examples, const std::function<void(const Example&)>& open);
};

} // namespace shardlab::ui
