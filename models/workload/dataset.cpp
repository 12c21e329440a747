#include "models/workload/dataset.h"

#include "models/core/check.h"

#include <fmt/core.h>

#include <set>

namespace shardlab {
namespace {

Distribution distributionOf(const Column& column, std::uint64_t luck)
{
    std::vector<WeightedValue> named;
    named.reserve(column.categories.size() + column.whales.size());
    for (const Category& category : column.categories)
        named.push_back({std::ssize(named) + 1, category.weight});
    if (column.kind == ColumnKind::Category)
        return Distribution::listed(std::ssize(column.categories), named);
    for (const Whale& whale : column.whales) {
        if (whale.rows)
            named.push_back({whale.value, *whale.rows});
    }
    return Distribution::zipf(column.distinct, column.skew, column.largest, std::move(named), luck);
}

/// A study builds a dataset for every variant of a scenario, and these take most of its time. Each is kept while any
/// scenario holds its sample.
std::shared_ptr<const Deal> sharedDeal(const std::shared_ptr<const Sample>& sample, ColumnId id)
{
    struct Held {
        std::weak_ptr<const Sample> sample;
        std::shared_ptr<const Deal> deal;
    };
    static std::mutex mutex;
    static std::map<const SampleColumn*, Held> held;

    const std::scoped_lock lock{mutex};
    std::erase_if(held, [](const auto& entry) { return entry.second.sample.expired(); });
    const SampleColumn& column = sample->columns[indexOf(id)];
    Held& known = held[&column];
    if (!known.deal)
        known = {sample, std::make_shared<const Deal>(column)};
    return known.deal;
}

std::vector<Value> valuesOf(const Table& table, ColumnId id)
{
    if (table.sample)
        return table.sample->columns[indexOf(id)].values;
    std::vector<Value> values;
    for (const Category& category : table.columns[indexOf(id)].categories)
        values.emplace_back(category.value);
    return values;
}

void setList(Field& field, std::vector<std::int64_t> list)
{
    field.ascending = std::ranges::is_sorted(list);
    field.values = {std::numeric_limits<std::int64_t>::max(), std::ranges::max(list)};
    for (const std::int64_t value : list) {
        if (value != emptyNumber)
            field.values.low = std::min(field.values.low, value);
    }
    field.values.low = std::min(field.values.low, field.values.high);
    field.list = std::move(list);
}

} // namespace

Dataset::Dataset(const Scenario& scenario) : m_scenario(scenario)
{
    for (const Table& each : scenario.tables) {
        Field& root = add(nullptr, Derivation::RowNumber, {1, each.sample ? each.sample->rows : each.rows});
        root.owner = &root;
    }
    addScenarioFields();
    numberTexts();
}

void Dataset::addScenarioFields()
{
    for (const Query& query : m_scenario.queries) {
        for (const Statement& step : query.steps) {
            std::ignore = fields(step.table, step.where);
            std::ignore = fields(step.table, step.knows);
            if (step.pick)
                std::ignore = column(step.table, step.pick->by);
        }
    }
    for (const Clients& clients : m_scenario.clients) {
        for (const MixEntry& entry : clients.mix) {
            for (std::size_t step = 0; step < entry.only.size(); ++step) {
                for (const Confinement& only : entry.only[step])
                    std::ignore = field(m_scenario.queries[indexOf(entry.query)].steps[step].table, only.column);
            }
        }
    }
    const auto addByTable = [this](const std::vector<std::optional<Confinement>>& byTable) {
        for (std::size_t index = 0; index < byTable.size(); ++index) {
            if (const auto& rows = byTable[index])
                std::ignore = field(idAt<TableId>(index), rows->column);
        }
    };
    for (const Event& event : m_scenario.events)
        addByTable(event.key);
    for (const Residency& residency : m_scenario.residencies)
        addByTable(residency.rows);
    for (const Design& design : m_scenario.designs) {
        for (const SideStore& side : design.sideStores)
            std::ignore = fields(side.table, side.sharding.key);
        for (std::size_t index = 0; index < design.tables.size(); ++index) {
            std::ignore = fields(idAt<TableId>(index), design.tables[index].key);
            if (const auto& zoneKey = design.tables[index].zoneKey)
                std::ignore = field(idAt<TableId>(index), *zoneKey);
        }
    }
}

// One dictionary for all tables, so that equal texts are equal numbers and sort as the texts do.
// It has the texts of every column, since a column's field may be made later.
void Dataset::numberTexts()
{
    const auto addTexts = [this](const std::vector<Value>& values) {
        const auto before = std::ssize(m_texts);
        for (const Value& value : values)
            m_texts.push_back(std::get<std::string>(value));
        const auto added = m_texts.begin() + before;
        if (!std::is_sorted(added, m_texts.end())) // A sample's are.
            std::sort(added, m_texts.end());
        std::ranges::inplace_merge(m_texts, added);
        m_texts.erase(std::ranges::unique(m_texts).begin(), m_texts.end());
    };
    std::set<const SampleColumn*> seen;
    for (const Table& each : m_scenario.tables) {
        for (std::size_t index = 0; index < each.columns.size(); ++index) {
            if (each.columns[index].type != ValueType::Text)
                continue;
            if (!each.sample)
                addTexts(valuesOf(each, idAt<ColumnId>(index)));
            else if (seen.insert(&each.sample->columns[index]).second) // Tables may share a file.
                addTexts(each.sample->columns[index].values);
        }
    }
    for (const auto& [listed, values] : m_unnumbered) {
        if (listed->function != Function::None)
            addTexts(values);
    }
    for (const std::string& text : m_texts)
        m_textHashes.push_back(hashText(text));
    for (const auto& [listed, values] : m_unnumbered)
        setList(*listed, numbersOf(values));
    m_unnumbered.clear();
}

std::vector<std::int64_t> Dataset::numbersOf(std::span<const Value> values) const
{
    std::vector<std::int64_t> numbers;
    numbers.reserve(values.size());
    for (const Value& value : values) {
        const auto* text = std::get_if<std::string>(&value);
        // A sample's texts ascend, so most are found without a search.
        const std::int64_t next = numbers.empty() ? 0 : numbers.back() + 1;
        if (text == nullptr || (next < std::ssize(m_texts) && m_texts[next] == *text)) {
            numbers.push_back(text == nullptr ? std::get<std::int64_t>(value) : next);
            continue;
        }
        const std::optional<std::int64_t> number = encode(value);
        SIM_CHECK(number.has_value());
        numbers.push_back(number.value_or(0));
    }
    return numbers;
}

Field& Dataset::add(const Field* parent, Derivation derivation, Run values) const
{
    Field& added = m_fields.emplace_back();
    added.id = m_fields.size() - 1;
    added.derivation = derivation;
    added.values = values;
    if (parent != nullptr) {
        added.chain = parent->chain;
        added.owner = parent->owner;
        added.rising = derivation == Derivation::Dealt ? nullptr : parent->rising;
    }
    added.depth = added.chain.size();
    added.chain.push_back(&added);
    return added;
}

const Field& Dataset::rowNumber(TableId table) const
{
    const std::scoped_lock lock{m_mutex};
    return m_fields[indexOf(table)];
}

const Field& Dataset::column(TableId table, const ColumnPath& path) const
{
    const std::scoped_lock lock{m_mutex};
    return columnOf(rowNumber(table), table, path);
}

const Field& Dataset::rowHash(TableId table, std::int64_t count) const
{
    const std::scoped_lock lock{m_mutex};
    const Field& root = rowNumber(table);
    const Field*& slot = m_slots[{root.id, table, {}, Function::Hash, count}];
    if (slot == nullptr) {
        Field& number = add(&root, Derivation::Sequence, root.values);
        number.rising = &number;
        slot = &addFunction(number, Function::Hash, count);
    }
    return *slot;
}

const Field& Dataset::columnOf(const Field& owner, TableId table, const ColumnPath& path) const
{
    const Field* reached = &owner;
    for (const ColumnId id : path) {
        const Column& declared = this->table(table).columns[indexOf(id)];
        // A reference already holds its parent's sequence value.
        if (declared.kind != ColumnKind::Sequence || reached->depth == 0) {
            const Field*& slot = m_slots[{reached->id, table, id, Function::None, 0}];
            if (slot == nullptr)
                slot = &addColumn(*reached, table, id);
            reached = slot;
        }
        table = declared.parent;
    }
    return *reached;
}

Field& Dataset::addColumn(const Field& owner, TableId table, ColumnId id) const
{
    const Table& from = this->table(table);
    const Column& declared = from.columns[indexOf(id)];
    Field* added = nullptr;
    bool rising = true;
    switch (declared.kind) {
    case ColumnKind::Sequence: added = &add(&owner, Derivation::Sequence, owner.values); break;
    case ColumnKind::Timestamp: {
        const std::int64_t span = std::max<std::int64_t>(1, declared.span.count() / 1000);
        added = &add(&owner, Derivation::Clock, {m_scenario.run.now - span, m_scenario.run.now - 1});
        added->clockRate = static_cast<double>(span) / owner.values.size();
        break;
    }
    case ColumnKind::Uuid:
        added = &add(&owner, Derivation::Uuid, {0, (std::int64_t{1} << uuidBits) - 1});
        added->salt = mix(hashText(from.name), hashText(declared.name));
        break;
    case ColumnKind::Reference:
        added = &addDealt(owner, table, id);
        added->owner = added;
        break;
    case ColumnKind::Integer:
        added = &addDealt(owner, table, id);
        rising = false;
        break;
    case ColumnKind::Category:
    case ColumnKind::Sampled:
        if (from.sample && declared.type != ValueType::Text) {
            added = &add(&addDealt(owner, table, id), Derivation::Listed, {});
            setList(*added, numbersOf(from.sample->columns[indexOf(id)].values));
        } else {
            added = &addListed(addDealt(owner, table, id), valuesOf(from, id));
        }
        rising = declared.rises;
        break;
    }
    added->type = declared.type;
    added->rising = rising ? added : nullptr;
    return *added;
}

Field& Dataset::addDealt(const Field& owner, TableId table, ColumnId id) const
{
    const Table& from = this->table(table);
    Column declared = from.columns[indexOf(id)];
    if (declared.kind == ColumnKind::Reference)
        declared.distinct = rowNumber(declared.parent).values.high;
    const Field& input = columnOf(owner, table, declared.follows).basis();

    auto& deal = m_deals[{table, id}];
    if (!deal && declared.parentRows) {
        deal = std::make_shared<Deal>(*declared.parentRows, declared.distinct);
    } else if (!deal && from.sample) {
        deal = sharedDeal(from.sample, id);
    } else if (!deal) {
        // Without the table's name, a tenant has one country in every table that gives it one alike.
        const std::uint64_t seed = mix(hashText(declared.name), declared.follows.empty() ? hashText(from.name) : 0);
        deal = std::make_shared<Deal>(distributionOf(declared, luck()), input.values.high, seed + luck());
    }
    Field& added = add(&input, Derivation::Dealt, {1, deal->distribution().count()});
    added.deal = deal;
    added.owner = &owner;
    return added;
}

Field& Dataset::addListed(const Field& ordinal, std::vector<Value> values) const
{
    Field& added = add(&ordinal, Derivation::Listed, {});
    if (m_texts.empty() && std::holds_alternative<std::string>(values.front()))
        m_unnumbered.emplace_back(&added, std::move(values));
    else
        setList(added, numbersOf(values));
    return added;
}

Field& Dataset::addFunction(const Field& input, Function function, std::int64_t argument) const
{
    Field& added = add(&input, Derivation::Function, {0, argument - 1});
    added.function = function;
    added.argument = argument;
    if (added.keepsOrder())
        added.values = {added.derive(input.values.low), added.derive(input.values.high)};
    else if (function == Function::Prefix)
        added.values = {0, powerOf(10, argument) - 1};
    return added;
}

/// A prefix or suffix of a generated number or UUID: first as a number, which can be counted, and then as text.
Field& Dataset::addDigits(const Field& input, Function function, std::int64_t digits) const
{
    const bool hex = input.type == ValueType::Uuid;
    const std::int64_t count = powerOf(hex ? 16 : 10, digits);
    const bool suffix = function == Function::Suffix;
    const Field& number = suffix ? addFunction(input, Function::Modulo, count)
                          : hex  ? addFunction(input, Function::Divide, (input.values.high + 1) / count)
                                 : addFunction(input, Function::Prefix, digits);
    std::vector<Value> texts;
    texts.reserve(count);
    for (std::int64_t value = 0; value < count; ++value)
        texts.emplace_back(hex ? fmt::format("{:0{}x}", value, digits)
                               : fmt::format("{:0{}}", value, suffix ? digits : 1));
    return addListed(number, std::move(texts));
}

Field& Dataset::addExpression(const Field& input, const Table& table, ColumnId id, const Expression& expression) const
{
    const bool givesText = expression.type == ValueType::Text;
    if (input.derivation == Derivation::Listed && (givesText || input.type == ValueType::Text)) {
        std::vector<Value> values = valuesOf(table, id);
        for (Value& value : values)
            value = applyToValue(expression.function, expression.argument, value, input.type);
        return addListed(input.parent(), std::move(values));
    }
    return givesText ? addDigits(input, expression.function, expression.argument)
                     : addFunction(input, expression.function, expression.argument);
}

TableId Dataset::tableAt(TableId table, const ColumnPath& path) const
{
    for (std::size_t step = 0; step + 1 < path.size(); ++step)
        table = this->table(table).columns[indexOf(path[step])].parent;
    return table;
}

const Field& Dataset::field(TableId table, const Expression& expression) const
{
    const std::scoped_lock lock{m_mutex};
    const Field& input = column(table, expression.path);
    if (expression.function == Function::None)
        return input;
    const Field*& slot = m_slots[{input.id, {}, {}, expression.function, expression.argument}];
    if (slot == nullptr) {
        Field& added =
            addExpression(input, this->table(tableAt(table, expression.path)), expression.path.back(), expression);
        added.type = expression.type;
        added.function = expression.function;
        slot = &added;
    }
    return *slot;
}

std::vector<const Field*> Dataset::fields(TableId table, std::span<const Expression> expressions) const
{
    std::vector<const Field*> result;
    for (const Expression& expression : expressions)
        result.push_back(&field(table, expression));
    return result;
}

std::optional<std::int64_t> Dataset::encode(const Value& value) const
{
    const auto* text = std::get_if<std::string>(&value);
    const std::int64_t number = encodeOrNext(value);
    if (text != nullptr && (number == std::ssize(m_texts) || m_texts[number] != *text))
        return std::nullopt;
    return number;
}

std::int64_t Dataset::encodeOrNext(const Value& value) const
{
    if (const auto* text = std::get_if<std::string>(&value))
        return std::ranges::lower_bound(m_texts, *text) - m_texts.begin();
    return std::get<std::int64_t>(value);
}

std::string Dataset::describe(std::int64_t number, ValueType type) const
{
    return type == ValueType::Text ? m_texts.at(number) : formatValue(number, type);
}

} // namespace shardlab
