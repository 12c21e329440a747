#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Files, schemas and queries spell one table or column in different ways.
namespace shardlab::importing {

/// Without case and punctuation, so that InvoiceNo is invoice_no.
[[nodiscard]] std::string folded(std::string_view name);
[[nodiscard]] bool foldAlike(std::string_view one, std::string_view other);

/// The one that is spelled so, or else the first that folds to the same.
[[nodiscard]] std::optional<std::size_t> findName(std::span<const std::string> names, std::string_view name);

/// "Order Lines" and "OrderLines" give "order_lines". Letters of other scripts stay.
[[nodiscard]] std::string snakeCase(std::string_view text);

/// A file's name without its folder, format and compression.
[[nodiscard]] std::string bareName(const std::filesystem::path& file);

/// Also before that of an archive, and in any case.
[[nodiscard]] bool hasExtension(const std::filesystem::path& file, const std::string& extension);

/// The table that a file is named after: that of the most words among "retail-order-lines.csv".
[[nodiscard]] std::optional<std::size_t> tableOfFile(std::span<const std::string> tables,
                                                     const std::filesystem::path& file);

/// The folded names for which namesRowOf holds.
[[nodiscard]] std::vector<std::string> rowNamesOf(std::string_view table);

/// Whether a column is named as the id of a table's rows: customer_id, or CustomerNo, for customers.
[[nodiscard]] bool namesRowOf(std::string_view column, std::string_view table);
[[nodiscard]] bool looksLikeId(std::string_view column);
[[nodiscard]] bool looksLikeTimeColumn(std::string_view column);

/// `name`, or name_2, name_3 and so on if it is taken.
[[nodiscard]] std::string unusedName(const std::string& name, std::span<const std::string> taken);

} // namespace shardlab::importing
