#pragma once

#include "sim/metrics/results.h"

#include <QCache>

#include <mutex>

namespace shardlab::ui {

/// The results of recent runs of single designs, by their run keys. It may be shared among threads.
class ResultCache {
public:
    using Result = std::shared_ptr<const DesignResult>;

    /// Null if there is none.
    [[nodiscard]] Result find(const std::string& key);
    void keep(const std::string& key, const Result& result);

private:
    static constexpr qsizetype mostBytes = 256'000'000;

    std::mutex m_mutex;
    QCache<QByteArray, Result> m_results{mostBytes};
};

} // namespace shardlab::ui
