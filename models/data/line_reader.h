#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace shardlab {

/// The longest line, and the longest row of several lines.
inline constexpr std::size_t maxRowBytes = 1'000'000;

/// Streams a text file, plain or compressed, as lines of UTF-8 that end in one '\n' whatever the file had. Bytes that
/// do not decode become U+FFFD. Throws InputError.
class LineReader {
public:
    /// So many bytes after `buffered()` may be read, by parsers that take several at a time.
    static constexpr std::size_t padding = 64;

    explicit LineReader(const std::filesystem::path& file);
    ~LineReader();

    /// It lives until the next call.
    [[nodiscard]] std::optional<std::string_view> next();

    /// The whole lines that are in memory and not yet taken. They stay where they are until `readMore`.
    [[nodiscard]] std::string_view buffered() const { return {m_text.data() + m_start, m_wholeEnd - m_start}; }

    void take(std::size_t bytes, int lines)
    {
        m_start += bytes;
        m_line += lines;
    }

    /// Adds at least one line to `buffered()`. False at the end of the file.
    [[nodiscard]] bool readMore();

    /// The number of the last line taken, from 1.
    [[nodiscard]] int line() const { return m_line; }
    [[nodiscard]] double shareRead() const;

    /// Whether any text so far has held U+FFFD.
    [[nodiscard]] bool metUndecodable() const { return m_metUndecodable; }

    [[noreturn]] void fail(int line, std::string problem, std::string remedy) const;

private:
    struct Source;

    std::string_view nextBytes();
    void append(std::string_view bytes);
    void unifyLineEnds(std::size_t from);
    [[nodiscard]] int lineAt(std::size_t offset) const;

    std::string m_name;
    std::unique_ptr<Source> m_source;
    std::string m_text; ///< Longer than what it holds.
    std::size_t m_start = 0;
    std::size_t m_wholeEnd = 0;
    std::size_t m_end = 0;
    int m_line = 0;
    bool m_afterReturn = false;
    bool m_metUndecodable = false;
};

} // namespace shardlab
