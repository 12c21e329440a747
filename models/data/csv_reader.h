#pragma once

#include "models/data/line_reader.h"
#include "models/data/rows.h"

namespace shardlab {

/// Splits lines into records at a known separator, and leaves out blank ones. Throws InputError.
class CsvReader {
public:
    /// Lines before `firstLine` are passed over unparsed, since a title need not balance its quotes.
    CsvReader(LineReader& lines, char separator, int firstLine = 1);

    /// False at the end of the file.
    [[nodiscard]] bool next(Record& record);

    /// Appends the cells of the next record and returns its line, or 0 if no whole record is in memory. Cells are
    /// unquoted and trimmed, NULL is "", and they live until `readMore`.
    [[nodiscard]] int scan(std::vector<std::string_view>& cells);

    /// False at the end of the file.
    [[nodiscard]] bool readMore();

private:
    struct Cursor {
        const char* at;
        const char* end;
        int breaks = 0; ///< Within the record's quotes.
    };

    bool scanQuoted(Cursor& cursor, std::string_view& cell);
    std::string_view undoubled(std::string_view text);
    [[nodiscard]] const char* pastSpaces(const char* at) const;
    [[noreturn]] void failUnclosed() const;

    LineReader& m_lines;
    char m_separator;
    std::string m_rewritten; ///< Cells that held doubled quotes. It has room for all that is buffered, so never moves.
};

} // namespace shardlab
