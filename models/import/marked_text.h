#pragma once

#include <string>
#include <string_view>

namespace shardlab::importing {

/// TOML, line by line, with a comment on where each number came from.
class MarkedText {
public:
    /// `name` may be empty, as for [run].
    void section(std::string_view kind, std::string_view name = {}, std::string_view comment = {});
    void comment(std::string_view text);
    void line(std::string_view toml, std::string_view mark = {});
    void set(std::string_view key, std::string_view value, std::string_view mark = {});

    [[nodiscard]] const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

/// 25_900.
[[nodiscard]] std::string tomlCount(double count);
/// Three significant digits, with no exponent.
[[nodiscard]] std::string tomlNumber(double number);
/// These come in quotes, in the largest unit that fits.
[[nodiscard]] std::string tomlDuration(double microseconds);
[[nodiscard]] std::string tomlBytes(double bytes);
[[nodiscard]] std::string tomlShare(double share);

} // namespace shardlab::importing
