#include "models/core/format.h"
#include "models/placement/fixed_parts.h"
#include "models/scenario/edit.h"
#include "sim/study/evidence.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

using MaybeFinding = std::optional<Finding>;

/// A fan-out dominates when its further operations are this share of all.
constexpr double dominantShare = 0.2;
constexpr double notableCommits = 0.05;

std::vector<std::string> filterOf(const Statement& statement)
{
    std::vector<std::string> columns(statement.where.size());
    std::ranges::transform(statement.where, columns.begin(), &Expression::text);
    return columns;
}

/// Whether a filter matches a row or a few, so that an index leads to one shard.
bool picksOneRow(const Evidence& evidence, const Step& step)
{
    const Table& table = evidence.scenario.tables[indexOf(step.statement->table)];
    const auto rows = static_cast<double>(table.sample ? std::min(table.rows, table.sample->rows) : table.rows);
    return std::ranges::any_of(step.statement->where, [&](const Expression& part) {
        return part.path.size() == 1 && part.function == Function::None &&
               static_cast<double>(table.columns[indexOf(part.path.front())].distinct) >= rows / 2;
    });
}

bool hasManyValues(const Evidence& evidence, const Step& step)
{
    return std::ranges::any_of(step.where, [&](const Field* field) {
        return field->derivation != Derivation::Function &&
               field->values.size() > 20 * static_cast<double>(evidence.design.commonShards.size());
    });
}

/// The share of the requests that go to one shard of a table now, and so might lose by a new key.
double shareServedWell(const Evidence& evidence, TableId table)
{
    double share = 0;
    for (std::size_t query = 0; query < evidence.scenario.queries.size(); ++query) {
        const bool served =
            std::ranges::any_of(evidence.routes.planOf(idAt<QueryId>(query)).routes, [&](const Route& route) {
                return route.primary && route.oneShard &&
                       (route.store->table == table ||
                        std::ranges::count(route.step->statement->joins, table, &Join::table) > 0) &&
                       route.step->statement->kind != StatementKind::Insert;
            });
        share += served ? evidence.shareOfRequests(evidence.result.queries[query]) : 0;
    }
    return share;
}

bool isOftenWritten(const Evidence& evidence, TableId table, double against)
{
    double share = 0;
    for (std::size_t query = 0; query < evidence.scenario.queries.size(); ++query) {
        const bool writes = std::ranges::any_of(evidence.scenario.queries[query].steps, [&](const Statement& step) {
            return step.table == table && step.kind != StatementKind::Read;
        });
        share += writes ? evidence.shareOfRequests(evidence.result.queries[query]) : 0;
    }
    return share * static_cast<double>(evidence.design.commonShards.size()) > against / 2;
}

/// Why a route reaches further shards, and what would spare it that.
std::string explainFanOut(const Evidence& evidence, QueryId query, const Route& route, std::vector<Remedy>& remedies)
{
    const Remedies& write = evidence.remedies;
    const Statement& statement = *route.step->statement;
    const TableId table = route.store->table;
    const std::string& name = evidence.scenario.tables[indexOf(table)].name;
    const double share = evidence.shareOfRequests(evidence.result.queries[indexOf(query)]);
    if (route.join) {
        appendPresent(remedies, {isOftenWritten(evidence, table, share) ? std::nullopt : write.copyEverywhere(table),
                                 write.colocate({statement.table, table}, {&statement, 1})});
        return fmt::format("It joins {}, whose rows lie on other shards.", name);
    }
    if (route.store->sharding->copied)
        return fmt::format("It writes to {}, which is copied to every shard.", name);
    if (route.oneShard)
        return fmt::format("It asks for {} at once.", counted(statement.keys, "row"));
    if (route.store->side != nullptr)
        return fmt::format("It does not fix the key of {}.", route.store->side->name);

    const std::vector<std::string> filter = filterOf(statement);
    const bool fine = hasManyValues(evidence, *route.step);
    const std::span parts{route.store->parts};
    if (partsFixedBy(*route.step, parts, Router::Application, evidence.routes.layout().workload().data()).count() ==
        parts.size())
        remedies.push_back(
            {"Route by the key that the caller knows", "routed", {{{"router"}, tomlString("application")}}});
    if (fine && shareServedWell(evidence, table) < share / 2 && !route.store->key.zoned)
        appendPresent(remedies, {write.rekey(table, filter, StrategyKind::Hash)});
    if (picksOneRow(evidence, *route.step))
        appendPresent(remedies, {write.index(table, filter)});
    else if (statement.kind == StatementKind::Read)
        appendPresent(remedies, {write.view(query, table, fine ? filter : std::vector<std::string>{})});
    if (statement.kind == StatementKind::Read && !isOftenWritten(evidence, table, share))
        appendPresent(remedies, {write.copyEverywhere(table)});
    const bool salted = route.store->sharding->spreading.salt.ways > 1 && route.known.fixed[0];
    return salted ? "A salted key's rows lie on several shards." : fmt::format("It does not fix the key of {}.", name);
}

MaybeFinding fanOut(const Evidence& evidence)
{
    const DesignResult& result = evidence.result;
    const auto extra = [&](std::size_t query) {
        const QueryPlan& plan = evidence.routes.planOf(idAt<QueryId>(query));
        auto needed = static_cast<double>(plan.background.size());
        for (const Route& route : plan.routes) // A commit's operations have a finding of their own.
            needed += (route.store != nullptr && !route.join ? 1 : 0) +
                      (route.aim == Aim::Participants ? 2 * result.queries[query].crossShardCommits : 0);
        return evidence.shareOfRequests(result.queries[query]) * (result.queries[query].operationsPerRequest - needed);
    };
    std::size_t widest = 0;
    for (std::size_t query = 1; query < result.queries.size(); ++query)
        widest = extra(query) > extra(widest) ? query : widest;
    const std::vector<Route>& routes = evidence.routes.planOf(idAt<QueryId>(widest)).routes;
    const auto culprit = std::ranges::max_element(routes, {}, [](const Route& route) {
        return route.aim != Aim::ByKey           ? 0
               : !route.oneShard                 ? 4
               : route.step->statement->keys > 1 ? 3
               : route.join                      ? 2
                                                 : 1;
    });
    if (extra(widest) < dominantShare * result.overall.operationsPerRequest || culprit->store == nullptr)
        return std::nullopt;

    const GroupResult& query = result.queries[widest];
    const double share = evidence.shareOfRequests(query);
    const std::string width = query.operationsPerRequest < 10 ? fmt::format("{:.2g}", query.operationsPerRequest)
                                                              : formatCount(query.operationsPerRequest);
    Finding finding{FindingKind::FanOut, evidence.loadSeverity(),
                    fmt::format("{} waits for {} shards", query.name, width)};
    finding.evidence = fmt::format("{} touches {} shards each time", query.name, width);
    if (share < 0.995) {
        finding.evidence +=
            fmt::format(", so its {} of the requests make {} of the operations", formatShare(share),
                        formatShare(share * query.operationsPerRequest / result.overall.operationsPerRequest));
    }
    finding.evidence += ". " + explainFanOut(evidence, idAt<QueryId>(widest), *culprit, finding.remedies);
    if (query.operationsPerRequest > 1.5 * static_cast<double>(evidence.nodes) && evidence.nodes > 1)
        appendPresent(finding.remedies, {evidence.remedies.withShards(evidence.nodes)});
    return finding;
}

MaybeFinding crossShardTransactions(const Evidence& evidence)
{
    const std::vector<GroupResult>& queries = evidence.result.queries;
    // An update of the key commits across shards too, and has a finding of its own.
    const auto weight = [&](const GroupResult& each) {
        return evidence.scenario.queries[&each - queries.data()].transaction
                   ? each.crossShardCommits * evidence.shareOfRequests(each)
                   : 0;
    };
    const auto worst = std::ranges::max_element(queries, {}, weight);
    if (weight(*worst) == 0 || worst->crossShardCommits < notableCommits)
        return std::nullopt;
    std::set<TableId> written;
    const std::vector<Statement>& steps = evidence.scenario.queries[worst - queries.begin()].steps;
    for (const Statement& step : steps) {
        if (step.kind != StatementKind::Read)
            written.insert(step.table);
    }
    const bool twoPhase = evidence.design.commit == CommitProtocol::TwoPhase;
    const Remedy eventual{
        "Commit each shard on its own, and accept half-done work", "eventual", {{{"commit"}, tomlString("eventual")}}};
    return Finding{
        FindingKind::CrossShardTransactions,
        twoPhase && weight(*worst) > 0.01 ? evidence.loadSeverity() : Severity::Warning, "Transactions cross shards",
        fmt::format("{} of the requests of {} commit on several shards, {}.", formatShare(worst->crossShardCommits),
                    worst->name, twoPhase ? "which takes two more round trips" : "and others can see them half done"),
        remediesOf({evidence.remedies.colocate(written, steps), twoPhase ? std::optional{eventual} : std::nullopt})};
}

MaybeFinding updatedKey(const Evidence& evidence)
{
    for (std::size_t index = 0; index < evidence.scenario.queries.size(); ++index) {
        const GroupResult& query = evidence.result.queries[index];
        for (const Route& route : evidence.routes.planOf(idAt<QueryId>(index)).routes) {
            if (route.aim != Aim::NewOwner || route.store->side != nullptr || route.store->shards.size() == 1 ||
                query.requests.offered == 0)
                continue;
            const Table& table = evidence.scenario.tables[indexOf(route.store->table)];
            const auto changed = std::ranges::find_if(route.store->parts, [&](const Expression& part) {
                return !part.path.empty() && std::ranges::count(route.step->statement->sets, part.path.front()) > 0;
            });
            const std::optional<std::string> unique = uniqueColumnOf(table);
            const bool stable =
                unique && !route.store->key.zoned && table.columns[indexOf(changed->path.front())].name != *unique;
            return Finding{
                FindingKind::UpdatedKey, Severity::Warning, "The key gets updated",
                fmt::format("{} changes {}, the key of {}, in {} of the requests. Each deletes the row and inserts it "
                            "elsewhere, and {} of them commit on two shards.",
                            query.name, changed->text, table.name, formatShare(evidence.shareOfRequests(query)),
                            formatShare(query.crossShardCommits)),
                remediesOf({stable ? evidence.remedies.rekey(route.store->table, {*unique}, StrategyKind::Hash)
                                   : std::nullopt})};
        }
    }
    return std::nullopt;
}

/// What relies on an id being unique across shards: a statement that has only it to go by, or a child on another shard.
std::optional<std::string> reliesOnId(const Evidence& evidence, TableId table, const Field& id)
{
    for (std::size_t query = 0; query < evidence.scenario.queries.size(); ++query) {
        for (const Route& route : evidence.routes.planOf(idAt<QueryId>(query)).routes) {
            if (route.primary && route.store->table == table && !route.known.fixed[0] &&
                std::ranges::count(route.step->where, &id) > 0)
                return fmt::format("{} finds rows by it alone", evidence.scenario.queries[query].name);
        }
    }
    for (std::size_t child = 0; child < evidence.scenario.tables.size(); ++child) {
        for (const Column& column : evidence.scenario.tables[child].columns) {
            if (column.kind == ColumnKind::Reference && column.parent == table &&
                !evidence.routes.layout().colocated(idAt<TableId>(child), table))
                return fmt::format("{} refers to it from other shards", evidence.scenario.tables[child].name);
        }
    }
    return std::nullopt;
}

MaybeFinding collidingIds(const Evidence& evidence)
{
    const Layout& layout = evidence.routes.layout();
    std::set<TableId> inserted;
    for (const Stream& stream : layout.workload().streams()) {
        for (const Step& step : stream.steps) {
            if (step.statement->kind == StatementKind::Insert)
                inserted.insert(step.statement->table);
        }
    }
    for (const TableId table : inserted) {
        const Table& declared = evidence.scenario.tables[indexOf(table)];
        const auto column = std::ranges::find(declared.columns, ColumnKind::Sequence, &Column::kind);
        if (column == declared.columns.end() || layout.table(table).shards.size() == 1 ||
            layout.table(table).sharding->copied)
            continue;
        const ColumnPath path{idAt<ColumnId>(column - declared.columns.begin())};
        // An id that routes its row is made before the insert, not by a shard; an index on it keeps it unique.
        const bool guarded = std::ranges::any_of(layout.stores(), [&](const StoreLayout& store) {
            return store.table == table && std::ranges::count(store.parts, path, &Expression::path) > 0;
        });
        const auto reliance =
            guarded ? std::nullopt : reliesOnId(evidence, table, layout.workload().data().column(table, path));
        if (!reliance)
            continue;
        return Finding{FindingKind::CollidingIds, Severity::Note, "Auto-increment ids would collide",
                       fmt::format("If each of the {} counts {}.{} up on its own, they hand out the same ids, and {}. "
                                   "Draw ids from one source, or give each shard its own range.",
                                   counted(layout.table(table).shards.size(), "shard"), declared.name, column->name,
                                   *reliance),
                       remediesOf({evidence.remedies.index(table, {column->name})})};
    }
    return std::nullopt;
}

} // namespace

void findQueryFaults(const Evidence& evidence, std::vector<Finding>& findings)
{
    appendPresent(findings,
                  {fanOut(evidence), crossShardTransactions(evidence), updatedKey(evidence), collidingIds(evidence)});
}

} // namespace shardlab
