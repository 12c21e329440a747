#pragma once

#include "sim/search/sweep.h"

#include <fstream>
#include <mutex>

namespace shardlab {

/// A file of JSON lines: one that describes a sweep, and then one for each point as it is done. Nothing is ever
/// rewritten, so a kill costs at most the line that it cuts short.
class SweepJournal {
public:
    /// Only a file that the user has asked for is worth stopping the sweep for.
    enum class Writing : std::uint8_t { Required, IfPossible };

    /// Fills in the points that the file has already. Throws InputError if it is anything but a journal of that very
    /// sweep, and std::system_error if it must be written and cannot.
    SweepJournal(std::filesystem::path file, Sweep& sweep, Writing writing = Writing::Required);

    /// May be called from any thread. Throws std::system_error likewise.
    void add(std::size_t index, const SweepPoint& point);

private:
    void append(const std::string& text);

    std::filesystem::path m_file;
    Writing m_writing;
    std::ofstream m_out;
    std::mutex m_mutex;
};

/// A name for the sweep's journal in a folder of such files, from which it clears those that are a month old.
[[nodiscard]] std::filesystem::path scratchJournal(const std::filesystem::path& folder, const Sweep& sweep);

/// Throws InputError unless the journals are of one sweep, and have all its points between them.
[[nodiscard]] Sweep mergeJournals(std::span<const std::filesystem::path> files);

} // namespace shardlab
