#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string_view>

namespace shardlab {

/// A file that cannot be read any further. Whoever counts its lines says where.
struct UnreadableFile : std::runtime_error {
    UnreadableFile(const std::string& problem, std::string advice)
        : std::runtime_error(problem), remedy(std::move(advice))
    {
    }

    std::string remedy;
};

/// Streams the bytes of a file, unpacking gzip and zstd. Throws UnreadableFile.
class ByteSource {
public:
    explicit ByteSource(const std::filesystem::path& file);
    ~ByteSource();

    /// Empty at the end. It lives until the next call.
    [[nodiscard]] std::string_view next();

    /// Of the file as it lies on disk.
    [[nodiscard]] double shareRead() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace shardlab
