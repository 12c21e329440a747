#include "sim/study/table_keys.h"

#include "models/data/key_order.h"
#include "models/placement/fixed_parts.h"
#include "models/scenario/expressions.h"
#include "models/scenario/samples.h"
#include "sim/study/key_verdicts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shardlab {
namespace {

constexpr std::int64_t cellsDrawn = 400'000;

/// A value that was drawn less often than this is overrated by the luck of having been drawn.
constexpr std::int64_t leastTelling = 20;

class TableRanker {
public:
    TableRanker(const Workload& workload, TableId table, const Design& design)
        : m_workload(workload), m_data(workload.data()), m_id(table), m_table(m_data.table(table)), m_design(design)
    {
        for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
            const Column& column = m_table.columns[index];
            m_parts.push_back({.text = column.name, .path = {idAt<ColumnId>(index)}, .type = column.type});
        }
        for (const Query& query : workload.scenario().queries) {
            for (const Statement& statement : query.steps) {
                if (statement.table == table) {
                    std::ignore = columnsOf(statement.where);
                    std::ignore = columnsOf(statement.knows);
                }
            }
        }
        for (const Design& other : workload.scenario().designs)
            m_designed.push_back(columnsOf(other.tables[indexOf(table)].key));
        m_rowsDrawn = std::clamp<std::int64_t>(cellsDrawn / std::ssize(m_parts), 2'000, 50'000);
    }

    std::optional<TableKeys> rank(const std::stop_token& stop)
    {
        // With very few shards, asking them all would look cheap.
        const std::int64_t shards = std::ssize(m_design.commonShards);
        KeyOptions options{.queries = shapes(), .traffic = traffic()};
        options.shards = shards < 4 ? options.shards : std::min<std::int64_t>(shards, 1'024);

        TableKeys keys{profileSample(sampleOf(storedRows())), {}, options.shards, options.queries.size()};
        DataProfile& profile = keys.profile;
        if (m_table.sample)
            profile.runs = sampleOf(consecutiveRows());
        std::vector<ColumnList> compounds = promisingCompounds(profile, options.queries);
        for (const ColumnList& key : m_designed) {
            if (key.size() > 1 && std::ranges::count(compounds, key) == 0)
                compounds.push_back(key);
        }
        for (const ColumnList& key : compounds)
            profile.compounds.push_back({key, KeyOrder(profile.sample, key).counts()});

        if (m_table.rows != profile.rows) {
            for (std::size_t index = 0; index < profile.columns.size() && !stop.stop_requested(); ++index)
                scaleUp(profile.columns[index].counts, {index}, profile.rows);
            for (CompoundProfile& compound : profile.compounds)
                scaleUp(compound.counts, compound.columns, profile.rows);
            profile.rows = m_table.rows;
        }
        if (stop.stop_requested())
            return std::nullopt;
        keys.ranking = analyzeKeys(profile, options);
        return keys;
    }

private:
    /// Adds those that are new.
    ColumnList columnsOf(std::span<const Expression> expressions)
    {
        ColumnList columns;
        for (const Expression& expression : expressions) {
            const auto known =
                std::ranges::find_if(m_parts, [&](const Expression& part) { return sameValue(part, expression); });
            columns.push_back(known - m_parts.begin());
            if (known == m_parts.end())
                m_parts.push_back(expression);
        }
        return columns;
    }

    /// Calls `visit(stream, step)` for each statement on the table that some client sends.
    template <class Visit>
    void visitStatements(Visit visit) const
    {
        for (const Stream& stream : m_workload.streams()) {
            for (std::size_t step = 0; step < stream.steps.size(); ++step) {
                if (stream.steps[step].statement->table == m_id)
                    visit(stream, step);
            }
        }
    }

    [[nodiscard]] std::vector<QueryShape> shapes() const
    {
        std::vector<QueryShape> shapes;
        visitStatements([&](const Stream& stream, std::size_t index) {
            const Step& step = stream.steps[index];
            const Statement& statement = *step.statement;
            QueryShape shape{.weight = stream.rate,
                             .kind = static_cast<QueryShape::Kind>(statement.kind),
                             .severalValues = statement.keys > 1};
            for (const Expression& part : m_parts) {
                if (partsFixedBy(step, {&part, 1}, m_design.router, m_data).any())
                    shape.fixed.push_back(part.text);
                if (statement.range && sameValue(statement.range->column, part))
                    shape.ranged = part.text;
                if (std::ranges::count(statement.sets, part.path.front()) > 0)
                    shape.sets.push_back(part.text);
            }
            shapes.push_back(std::move(shape));
        });
        for (const Stream& stream : m_workload.streams()) {
            for (const Step& step : stream.steps) {
                if (std::ranges::count(step.statement->joins, m_id, &Join::table) > 0)
                    addJoin(step.statement->table, stream.rate, shapes);
            }
        }
        return shapes;
    }

    /// A join from an ancestor finds this table's rows by whatever they take from that ancestor.
    void addJoin(TableId from, double rate, std::vector<QueryShape>& shapes) const
    {
        QueryShape shape{.weight = rate};
        for (const Expression& part : m_parts) {
            TableId owner = m_id;
            for (const ColumnId id : part.path) {
                const Column& column = m_data.table(owner).columns[indexOf(id)];
                if (column.kind != ColumnKind::Reference)
                    break;
                owner = column.parent;
                if (owner == from)
                    shape.fixed.push_back(part.text);
            }
        }
        if (!shape.fixed.empty())
            shapes.push_back(std::move(shape));
    }

    /// All of them, or one from each of many equal stretches.
    [[nodiscard]] std::vector<Row> storedRows() const
    {
        const Field& number = m_data.rowNumber(m_id);
        const std::int64_t all = number.values.high;
        const std::int64_t count = all <= 2 * m_rowsDrawn ? all : m_rowsDrawn;
        const auto startOf = [&](std::int64_t stretch) {
            return static_cast<std::int64_t>(Wide(all) * stretch / count);
        };
        Dice dice{1};
        std::vector<Row> rows;
        rows.reserve(count);
        for (std::int64_t stretch = 0; stretch < count; ++stretch)
            rows.push_back({&number, 1 + startOf(stretch) + dice.below(startOf(stretch + 1) - startOf(stretch))});
        return rows;
    }

    /// Stretches of the sample's own rows, without the copies that follow each in a sample that was made larger.
    [[nodiscard]] std::vector<Row> consecutiveRows() const
    {
        const Field& number = m_data.rowNumber(m_id);
        const std::int64_t inFile = rowsInFile(m_table);
        const std::int64_t stride = runRows * (1 + inFile / m_rowsDrawn);
        std::vector<Row> rows;
        for (std::int64_t start = 0; start < inFile; start += stride) {
            for (std::int64_t row = start; row < std::min(start + runRows, inFile); ++row)
                rows.push_back({&number, 1 + row * number.values.high / inFile});
        }
        return rows;
    }

    /// Nothing if traffic follows the data.
    [[nodiscard]] std::optional<RequestedRows> traffic() const
    {
        double total = 0;
        bool skewed = std::ranges::any_of(whaleColumnsOf(m_data, m_id), [](const WhaleColumn& column) {
            return std::ranges::any_of(column.whales, [](const Whale& whale) { return whale.traffic.has_value(); });
        });
        visitStatements([&](const Stream& stream, std::size_t step) {
            total += stream.rate;
            const auto& mix = m_workload.scenario().clients[indexOf(stream.clients)].mix;
            skewed = skewed || stream.steps.front().statement->pick || stream.steps[step].statement->pick ||
                     !std::ranges::find(mix, stream.query, &MixEntry::query)->only.front().empty();
        });
        if (!skewed || total == 0)
            return std::nullopt;
        Dice dice{2};
        std::vector<Row> rows;
        visitStatements([&](const Stream& stream, std::size_t step) {
            const auto count = std::llround(static_cast<double>(m_rowsDrawn) * stream.rate / total);
            for (std::int64_t drawn = 0; drawn < count; ++drawn) {
                const Row first = stream.rows.front()->draw(dice);
                rows.push_back(step == 0 ? first : stream.drawLaterRow(step, first, dice));
            }
        });
        return RequestedRows{sampleOf(rows), std::vector<double>(rows.size(), 1)};
    }

    [[nodiscard]] Sample sampleOf(const std::vector<Row>& rows) const
    {
        Sample sample{std::ssize(rows)};
        std::vector<std::uint32_t> cells(rows.size());
        std::iota(cells.begin(), cells.end(), 0);
        for (const Expression& part : m_parts) {
            const Field& field = m_data.field(m_id, part);
            std::vector<Value> numbers(rows.size());
            std::ranges::transform(rows, numbers.begin(), [&](const Row& row) { return row.read(field); });
            SampleColumn& column = sample.columns.emplace_back(sortedColumn(std::move(numbers), cells));
            column.name = part.text;
            column.type = part.type;
            for (Value& value : column.values)
                value =
                    part.type == ValueType::Text ? m_data.describe(std::get<std::int64_t>(value), part.type) : value;
            if (m_table.sample && part.path.size() == 1)
                column.problem = m_table.sample->columns[indexOf(part.path.front())].problem;
        }
        return sample;
    }

    /// From the rows that were drawn to the whole table, whose model knows its number of values and its largest.
    void scaleUp(ValueCounts& counts, const ColumnList& key, std::int64_t drawn) const
    {
        std::vector<Expression> parts;
        for (const std::size_t index : key)
            parts.push_back(m_parts[index]);
        const KeyVerdicts verdicts = judgeKey(m_workload, m_id, parts);
        std::int64_t distinct = std::llround(verdicts.distinct);
        for (const std::size_t index : key) {
            // A sample's estimate goes beyond the values that its rows hold.
            if (m_table.sample && index < m_table.columns.size())
                distinct = std::max(distinct, m_table.columns[index].distinct);
        }
        const auto rows = static_cast<double>(m_table.rows);
        const std::int64_t largest = std::max<std::int64_t>(1, std::llround(verdicts.largest.share * rows));
        const auto scaled = [&](std::int64_t count) {
            return std::clamp<std::int64_t>(
                std::llround(static_cast<double>(count) * rows / static_cast<double>(drawn)), 1, largest);
        };
        const auto telling = std::ranges::count_if(
            counts.commonest, [](const CommonValue& value) { return value.count >= leastTelling; });
        counts.commonest.resize(std::min<std::size_t>(counts.commonest.size(), std::max<std::ptrdiff_t>(telling, 1)));
        if (!counts.commonest.empty()) {
            const bool emptyLeads = counts.empty > counts.commonest.front().count;
            for (CommonValue& value : counts.commonest)
                value.count = scaled(value.count);
            if (!emptyLeads)
                counts.commonest.front().count = largest;
        }
        counts.distinct = std::max<std::int64_t>(distinct - (counts.empty > 0 ? 1 : 0), std::ssize(counts.commonest));
        counts.empty = counts.empty > 0 ? scaled(counts.empty) : 0;
    }

    const Workload& m_workload;
    const Dataset& m_data;
    TableId m_id;
    const Table& m_table;
    const Design& m_design;
    std::vector<Expression> m_parts;
    std::vector<ColumnList> m_designed;
    std::int64_t m_rowsDrawn = 0;
};

} // namespace

std::optional<TableKeys> rankTableKeys(const Workload& workload, TableId table, const Design& design,
                                       const std::stop_token& stop)
{
    return TableRanker(workload, table, design).rank(stop);
}

} // namespace shardlab
