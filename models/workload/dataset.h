#pragma once

#include "models/scenario/scenario.h"
#include "models/workload/field.h"

#include <deque>
#include <map>
#include <mutex>
#include <tuple>

namespace shardlab {

/// The scenario's tables as fields. The data does not depend on the run's seed, nor on any design.
/// It refers to the scenario, and may be shared among threads.
class Dataset {
public:
    explicit Dataset(const Scenario& scenario);

    [[nodiscard]] std::size_t tableCount() const { return m_scenario.tables.size(); }
    [[nodiscard]] const Table& table(TableId id) const { return m_scenario.tables[indexOf(id)]; }
    [[nodiscard]] std::uint64_t luck() const { return m_scenario.run.luck; }
    [[nodiscard]] const Field& rowNumber(TableId table) const;
    [[nodiscard]] const Field& column(TableId table, const ColumnPath& path) const;
    /// A hash of the row itself, from 0 to `count` - 1.
    [[nodiscard]] const Field& rowHash(TableId table, std::int64_t count) const;
    /// An expression that gives text must be one of the scenario's own.
    [[nodiscard]] const Field& field(TableId table, const Expression& expression) const;
    [[nodiscard]] std::vector<const Field*> fields(TableId table, std::span<const Expression> expressions) const;

    /// The number that stands for a value; nothing for text that no row has.
    [[nodiscard]] std::optional<std::int64_t> encode(const Value& value) const;
    /// The number of the first possible value that is not below this one.
    [[nodiscard]] std::int64_t encodeOrNext(const Value& value) const;
    [[nodiscard]] std::string describe(std::int64_t number, ValueType type) const;
    [[nodiscard]] std::string_view text(std::int64_t number) const { return m_texts[number]; }
    [[nodiscard]] std::span<const std::uint64_t> textHashes() const { return m_textHashes; }

private:
    /// A parent's id, and what is derived from it: a column of a table, and maybe a function of that.
    using Slot = std::tuple<std::size_t, TableId, ColumnId, Function, std::int64_t>;

    Field& add(const Field* parent, Derivation derivation, Run values) const;
    const Field& columnOf(const Field& owner, TableId table, const ColumnPath& path) const;
    Field& addColumn(const Field& owner, TableId table, ColumnId id) const;
    Field& addDealt(const Field& owner, TableId table, ColumnId id) const;
    Field& addListed(const Field& ordinal, std::vector<Value> values) const;
    Field& addFunction(const Field& input, Function function, std::int64_t argument) const;
    Field& addDigits(const Field& input, Function function, std::int64_t digits) const;
    Field& addExpression(const Field& input, const Table& table, ColumnId id, const Expression& expression) const;
    [[nodiscard]] TableId tableAt(TableId table, const ColumnPath& path) const;
    void addScenarioFields();
    void numberTexts();
    [[nodiscard]] std::vector<std::int64_t> numbersOf(std::span<const Value> values) const;

    const Scenario& m_scenario;
    std::vector<std::string> m_texts;
    std::vector<std::uint64_t> m_textHashes;

    // Fields are made when first asked for, since paths through references multiply.
    mutable std::recursive_mutex m_mutex;
    mutable std::deque<Field> m_fields;
    mutable std::map<Slot, const Field*> m_slots;
    mutable std::map<std::pair<TableId, ColumnId>, std::shared_ptr<const Deal>> m_deals;
    mutable std::vector<std::pair<Field*, std::vector<Value>>> m_unnumbered;
};

} // namespace shardlab
