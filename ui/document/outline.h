#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shardlab {
struct Item;
}

namespace shardlab::ui {

/// TOML as a plain tree in the file's order. Unlike a Scenario it has only what the text says, valid or not.
struct Outline {
    enum class Kind : std::uint8_t { Missing, Text, Literal, List, Table };

    Kind kind = Kind::Missing;
    std::string text; ///< A string without its quotes, or a number, date or boolean as TOML.
    std::string key;  ///< In the table that holds it.
    std::vector<Outline> entries;

    /// Missing, if the text is not TOML.
    [[nodiscard]] static Outline parse(std::string_view toml);
    /// Missing, unless the text is one TOML value.
    [[nodiscard]] static Outline parseValue(std::string_view toml);
    [[nodiscard]] static Outline of(Item item);
    [[nodiscard]] static Outline ofText(std::string text);
    [[nodiscard]] static Outline ofTexts(const std::vector<std::string>& texts);
    [[nodiscard]] static Outline ofInteger(std::int64_t number);

    explicit operator bool() const { return kind != Kind::Missing; }
    /// Missing, if there is no such key.
    [[nodiscard]] const Outline& operator[](std::string_view name) const;
    /// Along keys, and the numbers of lists' entries.
    [[nodiscard]] const Outline& at(const std::vector<std::string>& path) const;
    [[nodiscard]] std::int64_t integer() const;
    /// One string counts as a list of one.
    [[nodiscard]] std::vector<std::string> texts() const;
    /// As the reader would have it, though from no place in a file.
    [[nodiscard]] Item item() const;
    /// On one line.
    [[nodiscard]] std::string toml() const;

    /// Makes this a table. A value that is missing, or an empty table, erases the key.
    void set(std::string_view name, Outline value);
    void erase(std::string_view name);
    /// Makes the tables on the way. A missing value erases a key or an entry, and the number past a list's end appends.
    void put(std::span<const std::string> path, Outline value);

    friend bool operator==(const Outline&, const Outline&) = default;
};

} // namespace shardlab::ui
