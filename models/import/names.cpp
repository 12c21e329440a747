#include "models/import/names.h"

#include "models/import/sql_tokens.h"

#include <algorithm>
#include <array>
#include <vector>

namespace shardlab::importing {
namespace {

constexpr std::array<std::string_view, 7> idEndings{"id", "no", "number", "code", "key", "uuid", "sku"};

bool isUpper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

bool isLower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

bool isPunctuation(char letter)
{
    return static_cast<unsigned char>(letter) < 0x80 && !isUpper(letter) && !isLower(letter) &&
           (letter < '0' || letter > '9');
}

std::string lastWord(std::string_view name)
{
    const std::string words = snakeCase(name);
    return words.substr(words.rfind('_') + 1);
}

/// English only, and generous: a wrong form matches nothing.
std::vector<std::string> singularsOf(const std::string& name)
{
    std::vector<std::string> forms{name};
    if (name.ends_with("ies"))
        forms.push_back(name.substr(0, name.size() - 3) + 'y');
    if (name.ends_with("es"))
        forms.push_back(name.substr(0, name.size() - 2));
    if (name.ends_with('s'))
        forms.push_back(name.substr(0, name.size() - 1));
    return forms;
}

} // namespace

std::string folded(std::string_view name)
{
    std::string result = sql::lowered(name);
    std::erase_if(result, isPunctuation);
    return result.empty() ? std::string{name} : result;
}

bool foldAlike(std::string_view one, std::string_view other)
{
    // Most names differ at once, which spares folding them.
    const bool differ = !one.empty() && !other.empty() && !isPunctuation(one.front()) &&
                        !isPunctuation(other.front()) && (one.front() | 0x20) != (other.front() | 0x20);
    return !differ && folded(one) == folded(other);
}

std::optional<std::size_t> findName(std::span<const std::string> names, std::string_view name)
{
    auto found = std::ranges::find(names, name);
    if (found == names.end())
        found = std::ranges::find_if(names, [name](const std::string& other) { return foldAlike(other, name); });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>{found - names.begin()};
}

std::string snakeCase(std::string_view text)
{
    std::string result;
    for (const char letter : text) {
        const bool breaks = isPunctuation(letter) || (isUpper(letter) && !result.empty() && isLower(result.back()));
        if (breaks && !result.empty() && !result.ends_with('_'))
            result += '_';
        if (!isPunctuation(letter))
            result += letter;
    }
    return sql::lowered(result.substr(0, result.find_last_not_of('_') + 1));
}

std::string bareName(const std::filesystem::path& file)
{
    const std::string extension = sql::lowered(file.extension().string());
    return (extension == ".gz" || extension == ".zst" ? file.stem() : file).stem().string();
}

bool hasExtension(const std::filesystem::path& file, const std::string& extension)
{
    return (sql::lowered(file.filename().string().substr(bareName(file).size())) + '.')
        .starts_with('.' + extension + '.');
}

std::optional<std::size_t> tableOfFile(std::span<const std::string> tables, const std::filesystem::path& file)
{
    if (const auto same = findName(tables, bareName(file)))
        return same;
    const std::string words = '_' + snakeCase(bareName(file)) + '_';
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        if (words.find('_' + snakeCase(tables[index]) + '_') != std::string::npos &&
            (!best || tables[index].size() > tables[*best].size()))
            best = index;
    }
    return best;
}

std::vector<std::string> rowNamesOf(std::string_view table)
{
    std::vector<std::string> names;
    for (const std::string& thing : singularsOf(folded(table))) {
        for (const std::string_view ending : idEndings)
            names.push_back(thing + std::string{ending});
    }
    return names;
}

bool namesRowOf(std::string_view column, std::string_view table)
{
    return std::ranges::count(rowNamesOf(table), folded(column)) > 0;
}

bool looksLikeId(std::string_view column)
{
    return std::ranges::count(idEndings, lastWord(column)) > 0;
}

bool looksLikeTimeColumn(std::string_view column)
{
    constexpr std::array<std::string_view, 9> endings{"at", "on",      "time",    "date", "timestamp",
                                                      "ts", "created", "updated", "day"};
    return std::ranges::count(endings, lastWord(column)) > 0;
}

std::string unusedName(const std::string& name, std::span<const std::string> taken)
{
    std::string candidate = name;
    for (int number = 2; std::ranges::count(taken, candidate) > 0; ++number)
        candidate = name + '_' + std::to_string(number);
    return candidate;
}

} // namespace shardlab::importing
