#pragma once

#include "models/core/quantities.h"
#include "models/core/value.h"
#include "models/data/sample.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace shardlab {

/// A column of a table or of one of its ancestors: every entry but the last is a reference, and leads to the table of
/// the next.
using ColumnPath = std::vector<ColumnId>;

enum class Function : std::uint8_t {
    None,
    Year, ///< Year to Hour take a time, and give the time at which its period starts. Weeks start on Monday.
    Month,
    Week,
    Day,
    Hour,
    Prefix, ///< Prefix and Suffix give text: that many code points of the value as text.
    Suffix,
    Modulo, ///< `mod(id, 16)` and `div(id, 1000)` take and give integers.
    Divide,
    Hash, ///< `hash(id, 16)` takes anything, and gives an integer from 0 to 15.
};

/// A column, or a function of one.
struct Expression {
    std::string text; ///< As the file has it.
    ColumnPath path;
    Function function = Function::None;
    std::int64_t argument = 0;
    ValueType type = ValueType::Integer; ///< Of the result.
};

/// Where in the order of values the big or hot ones lie.
enum class Order : std::uint8_t { Lowest, Highest, Scattered };

/// A named value. A share that is not given stays what the column's skew makes it.
struct Whale {
    std::int64_t value = 0;
    std::optional<double> rows;
    std::optional<double> traffic;
    TenantId tenant{};
};

struct Category {
    std::string value;
    double weight = 1;
};

enum class ColumnKind : std::uint8_t { Sequence, Integer, Category, Timestamp, Uuid, Reference, Sampled };

struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::Sequence;
    ValueType type = ValueType::Integer;
    std::int64_t distinct = 1; ///< Filled in for every kind.
    double skew = 0;           ///< The Zipf exponent, however the file gave it.
    Order largest = Order::Lowest;
    std::vector<Whale> whales;
    std::vector<Category> categories; ///< Ascending by value.
    Duration span{};
    TableId parent{};
    ColumnPath follows; ///< Empty if the column is independent. Only integers, categories and references follow.

    bool rises = false;  ///< These two are for a sample's column: it is an id or a time of creation,
    bool unique = false; ///< and no two of the file's rows agree on it.
    /// For a reference in a sample: its cells, as numbers of the parent's rows.
    std::shared_ptr<const SampleColumn> parentRows;
    std::optional<ColumnId> parentKey; ///< The column of a sampled parent that such a reference stands for.
};

/// References and `follows` form no cycle.
struct Table {
    std::string name;
    std::int64_t rows = 1;
    Bytes rowSize;
    double workingSet = 1; ///< The share of its bytes that requests keep coming back to.
    std::vector<Column> columns;
    /// If set, `columns` mirrors its columns, each Sampled or a Reference. It is extrapolated if `rows` asks for more.
    std::shared_ptr<const Sample> sample;
};

/// A whale, as results and goals name it. Whales of one value in columns of one name are one tenant.
struct Tenant {
    std::string name; ///< Its `name` if given, else its value; "column=value" where the value alone is ambiguous.
};

} // namespace shardlab
