#include "models/workload/workload.h"

#include "models/scenario/trace.h"
#include "models/workload/ordinals.h"
#include "models/workload/pace.h"

namespace shardlab {
namespace {

void findLeads(const Dataset& data, std::span<Step> steps)
{
    const auto distance = [](const std::optional<Relation>& relation) {
        return relation ? relation->shared().depth + relation->inTarget().depth
                        : std::numeric_limits<std::size_t>::max();
    };
    for (std::size_t later = 2; later < steps.size(); ++later) {
        Step& step = steps[later];
        std::size_t nearest = distance(step.relation);
        for (std::size_t earlier = 1; earlier < later && !step.statement->pick; ++earlier) {
            const Statement& candidate = *steps[earlier].statement;
            // A second insert into one table is another row.
            const bool sibling = candidate.table == step.statement->table &&
                                 (step.statement->kind == StatementKind::Insert || step.statement->keys > 1);
            const auto relation = Relation::between(data, candidate.table, step.statement->table);
            if (candidate.keys == 1 && !sibling && distance(relation) < nearest) {
                nearest = distance(relation);
                step.lead = {earlier, *relation};
            }
        }
        if (step.lead)
            steps[step.lead->step].leads = true;
    }
}

std::int64_t drawWidth(const Interval& interval, Dice& dice)
{
    return interval.varies ? 1 + dice.below(interval.width) : interval.width;
}

/// It stops at the column's highest value.
Run intervalFrom(const Field& column, std::int64_t ordinal, std::int64_t width)
{
    const std::int64_t low = std::max(column.deriveFrom(column.basis(), ordinal), column.values.low);
    return {low, std::min(low + (width - 1), column.values.high)};
}

} // namespace

Run Step::drawInterval(Dice& dice) const
{
    const Run all = range->values;
    const std::int64_t width = drawWidth(*statement->range, dice);
    if (starts)
        return intervalFrom(*range, starts->draw(dice), width);
    if (static_cast<double>(width) >= all.size())
        return all;
    const std::int64_t latest = all.high - width + 1;
    const std::uint64_t choices = static_cast<std::uint64_t>(latest) - static_cast<std::uint64_t>(all.low) + 1;
    const auto anywhere = static_cast<std::int64_t>(static_cast<std::uint64_t>(all.low) + scaleDown(dice(), choices));
    const std::int64_t low = statement->range->latest ? latest : anywhere;
    return {low, low + width - 1};
}

Run Step::intervalAt(double fraction) const
{
    Dice dice{std::bit_cast<std::uint64_t>(fraction)};
    if (starts)
        return intervalFrom(*range, starts->valueAt(fraction), drawWidth(*statement->range, dice));
    const Run any = drawInterval(dice);
    if (statement->range->latest)
        return any;
    const auto low = range->values.low + static_cast<std::int64_t>(fraction * (range->values.size() - any.size()));
    return {low, low + (any.high - any.low)};
}

Row Stream::drawLaterRow(std::size_t step, const Row& first, Dice& dice) const
{
    const Step& own = steps[step];
    Dice repeatable{mix(mix(first.seed, static_cast<std::uint64_t>(first.value)), step)};
    Dice& used = own.leads ? repeatable : dice;
    const Row from = own.lead ? drawLaterRow(own.lead->step, first, dice) : first;
    const std::optional<Relation> relation = own.lead ? own.lead->relation : own.relation;
    Row row = relation ? relation->follow(from, used) : rows[step]->draw(used);
    // The related rows may include none that the group is confined to, and then the relation wins.
    for (int tries = 0; relation && tries < 100 && !rows[step]->allows(row); ++tries)
        row = relation->follow(from, used);
    if (own.leads && own.statement->kind == StatementKind::Insert) {
        // The time serves as its number: it rises, and its children can work it out again.
        row.inserted = 1 + first.elapsedMicroseconds;
        row.elapsedMicroseconds = first.elapsedMicroseconds;
    }
    return row;
}

Workload::Workload(const Scenario& scenario) : m_scenario(scenario), m_data(scenario)
{
    for (const Query& query : scenario.queries) {
        std::vector<Step>& compiled = m_queries.emplace_back();
        for (const Statement& statement : query.steps)
            compiled.push_back(compile(statement, query.steps.front()));
        findLeads(m_data, compiled);
    }
    for (std::size_t clients = 0; clients < scenario.clients.size(); ++clients) {
        for (const MixEntry& entry : scenario.clients[clients].mix)
            addStream(idAt<ClientId>(clients), entry);
    }
    for (std::size_t query = 0; query < m_queries.size(); ++query) {
        for (std::size_t step = 0; step < m_queries[query].size(); ++step)
            scaleScan(idAt<QueryId>(query), step);
    }
}

Step Workload::compile(const Statement& statement, const Statement& first) const
{
    Step step{&statement, m_data.fields(statement.table, statement.where),
              statement.range ? &m_data.field(statement.table, statement.range->column) : nullptr,
              ServiceSampler{statement.service}};
    if (&statement != &first && !statement.pick)
        step.relation = Relation::between(m_data, first.table, statement.table);
    if (statement.range && statement.range->picked)
        step.starts = leadOf(m_data, statement.table, *statement.pick).distribution;
    step.scanScale = static_cast<double>(statement.scan.count()) / statement.keys;
    if (step.scanScale > 0) {
        if (Selectivity selectivity{m_data.rowNumber(statement.table), step.where, step.range}; selectivity.varies())
            step.selectivity = std::move(selectivity);
    }
    return step;
}

void Workload::addStream(ClientId id, const MixEntry& entry)
{
    const Clients& clients = m_scenario.clients[indexOf(id)];
    Stream stream{id, entry.query, entry.share, roughRate(clients) * entry.share, steps(entry.query)};
    for (std::size_t index = 0; index < stream.steps.size(); ++index) {
        const Statement& statement = *stream.steps[index].statement;
        const auto only = index < entry.only.size() ? entry.only[index] : std::vector<Confinement>{};
        const Pick pick = statement.pick.value_or(Pick{});
        const SourceKey key{statement.table, only.empty() ? std::nullopt : std::optional{id},
                            pick.by,         pick.skew,
                            pick.hottest,    pick.among > 0 || !pick.heavy.empty() ? &*statement.pick : nullptr};
        stream.rows.push_back(&m_sources.try_emplace(key, m_data, statement.table, statement.pick, only).first->second);
    }
    if (clients.trace)
        addTrace(stream, *clients.trace, static_cast<std::uint32_t>(&entry - clients.mix.data()));

    const Statement& first = *stream.steps.front().statement;
    std::vector<const Field*> known = m_data.fields(first.table, first.knows);
    known.insert(known.end(), stream.steps.front().where.begin(), stream.steps.front().where.end());
    for (const WhaleColumn& column : whaleColumnsOf(m_data, first.table)) {
        const auto implies = [&](const Field* field) { return field->basis().determines(*column.field); };
        if (first.kind == StatementKind::Insert || std::ranges::any_of(known, implies))
            stream.tenants.push_back(column);
    }
    addHeats(stream, entry.only.empty() ? std::vector<Confinement>{} : entry.only.front());
    m_streams.push_back(std::move(stream));
}

void Workload::addTrace(Stream& stream, const Trace& trace, std::uint32_t entry)
{
    const Field& column = m_data.column(stream.steps.front().statement->table, trace.columns[entry].path);
    stream.traced = ordinalsOf(m_data, column, trace, entry);
    stream.rows.front() = &m_ownSources.emplace_back(column.basis(), requestsByOrdinal(trace, entry, stream.traced));
}

void Workload::addHeats(Stream& stream, std::span<const Confinement> only)
{
    const TableId table = stream.steps.front().statement->table;
    for (const Event& event : m_scenario.events) {
        const bool theirs = event.clients.empty() || std::ranges::count(event.clients, stream.clients) > 0;
        const auto key = event.action == Action::HeatKey && theirs ? event.key.at(indexOf(table)) : std::nullopt;
        if (!key)
            continue;
        std::vector<Confinement> confined{only.begin(), only.end()};
        confined.push_back(*key);
        try {
            stream.heats.push_back({event.at, event.until, event.share,
                                    &m_ownSources.emplace_back(m_data, table, std::nullopt, confined)});
        } catch (const InputError&) {
            if (only.empty()) // Otherwise these clients are confined to other rows, and go on as they were.
                throw;
        }
    }
}

/// `scan` is a mean over the requests that are really sent, which this estimates from a fixed sample of them.
void Workload::scaleScan(QueryId query, std::size_t index)
{
    Step& step = m_queries[indexOf(query)][index];
    if (!step.selectivity)
        return;
    const std::size_t draws = std::clamp<std::size_t>(4'000'000 / m_streams.size(), 10'000, 100'000);
    Dice dice{1};
    double matched = 0;
    double rate = 0;
    for (const Stream& stream : m_streams) {
        for (std::size_t draw = 0; stream.query == query && draw < draws; ++draw) {
            const Row first = stream.rows.front()->draw(dice);
            const Row row = index == 0 ? first : stream.drawLaterRow(index, first, dice);
            matched +=
                stream.rate * step.selectivity->matched(row, step.range != nullptr ? step.drawInterval(dice) : Run{});
            rate += stream.rate;
        }
    }
    if (matched > 0)
        step.scanScale *= rate / matched;
    else
        step.selectivity.reset();
}

} // namespace shardlab
