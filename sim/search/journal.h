#pragma once

#include "sim/search/sweep.h"

#include <fstream>
#include <mutex>

namespace shardlab {

/// A file of JSON lines: one that describes a sweep, and then one for each point as it is done. Nothing is ever
/// rewritten, so a kill costs at most the line that it cuts short.
class SweepJournal {
public:
    /// Fills in the points that the file has already. Throws InputError if it is anything but a journal of that very
    /// sweep, and std::system_error if it cannot be written.
    SweepJournal(std::filesystem::path file, Sweep& sweep);

    /// May be called from any thread. Throws std::system_error.
    void add(std::size_t index, const SweepPoint& point);

private:
    void append(const std::string& text);

    std::filesystem::path m_file;
    std::ofstream m_out;
    std::mutex m_mutex;
};

/// A name for the sweep's journal in a folder of such files, from which it clears those that are a month old. Empty if
/// the folder cannot be written to.
[[nodiscard]] std::filesystem::path scratchJournal(const std::filesystem::path& folder, const Sweep& sweep);

/// Throws InputError unless the journals are of one sweep, and have all its points between them.
[[nodiscard]] Sweep mergeJournals(std::span<const std::filesystem::path> files);

} // namespace shardlab
