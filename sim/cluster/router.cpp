#include "sim/cluster/router.h"

#include "sim/metrics/detail_tally.h"

namespace shardlab {
namespace {

/// The same for all the legs of one statement, in every attempt.
struct Drawing {
    Dice rows;
    Dice intervals;
    Run interval;
};

Drawing beginDrawing(const Request& request)
{
    const Route& route = request.route();
    Dice intervals{mix(request.seed, ~std::uint64_t{route.statement})};
    const Run interval = route.step->range != nullptr ? route.step->drawInterval(intervals) : Run{};
    return {Dice{route.statement == 0 ? request.seed : mix(request.seed, route.statement)}, intervals, interval};
}

} // namespace

RequestRouter::RequestRouter(const Scenario& scenario, Tally& tally, std::uint32_t keySampling)
    : m_hotKeys(tally.hotKeys),
      m_detail(tally.detail.get()),
      m_keySampling(keySampling),
      m_warmup(scenario.run.warmup),
      m_inserted(scenario.tables.size()),
      m_fanOut(tally.load.holdings().shardBytes().size())
{
}

Row RequestRouter::firstRow(const Request& request)
{
    Dice dice{request.seed};
    Row row = request.plan->stream->drawFirstRow(request.arrival, request.seed, dice);
    row.seed = row.anchor->depth == 0 ? request.seed : row.seed; // So that each request has children of its own.
    row.inserted = request.firstInserted;
    row.elapsedMicroseconds = request.arrival.count() / 1000;
    return row;
}

Row RequestRouter::drawRow(const Request& request, const Route& route, Dice& dice)
{
    if (route.aim == Aim::NewOwner) {
        const Field& rowNumber = *route.store->key.parts.front()->chain.front();
        return {&rowNumber, 1 + static_cast<std::int64_t>(scaleDown(mix(dice()), rowNumber.values.high))};
    }
    const Stream& stream = *request.plan->stream;
    return route.statement == 0 ? stream.drawFirstRow(request.arrival, request.seed, dice)
                                : stream.drawLaterRow(route.statement, firstRow(request), dice);
}

std::span<const Target> RequestRouter::aim(Request& request, Duration now)
{
    const Route& route = request.route();
    const Statement& statement = *route.step->statement;
    const bool sampled = route.primary && request.attempt == 0 && !(request.counted && route.statement == 0) &&
                         isSampled(request.seed, request.arrival);
    if (sampled)
        m_hotKeys.countStatement();
    if (!route.everywhere.empty())
        return route.everywhere;

    const bool inserts = statement.kind == StatementKind::Insert;
    if (inserts && route.primary) {
        request.insertedBefore =
            std::exchange(m_inserted[indexOf(statement.table)], m_inserted[indexOf(statement.table)] + statement.keys);
        request.firstInserted = route.statement == 0 ? request.insertedBefore + 1 : request.firstInserted;
    }
    auto [dice, intervals, interval] = beginDrawing(request);
    m_fanOut.clear();
    for (std::uint32_t key = 0; key < statement.keys; ++key) {
        Row row = drawRow(request, route, dice);
        if (inserts && !request.plan->stream->steps[route.statement].leads) {
            row.inserted = request.insertedBefore + key + 1;
            row.elapsedMicroseconds = now.count() / 1000;
        }
        if (route.join)
            row = route.join->follow(row, intervals);
        if (sampled)
            countKey(route, row, interval, request.arrival);
        if (route.oneShard && statement.keys == 1) {
            m_only = request.plan->legs[request.leg].costly ? rememberedTarget(route, row, interval)
                                                            : FanOut::onlyTarget(route, row, interval);
            return {&m_only, 1};
        }
        m_fanOut.add(route, row, interval);
        // Of several keys that each reach several shards, it is not known which reached which.
        if (sampled && m_detail != nullptr && statement.keys == 1)
            sampleKey(route, row, m_fanOut.targets(), request.arrival);
    }
    return m_fanOut.targets();
}

Target RequestRouter::rememberedTarget(const Route& route, const Row& row, Run interval)
{
    constexpr std::size_t remembered = 1 << 15;
    m_owners.resize(remembered);
    const Placement* const placement = route.store->placement;
    const std::int64_t key = row.read(*route.store->key.parts.front());
    // Small numbers, as tenants have, keep slots of their own.
    const auto bits = static_cast<std::uint64_t>(key);
    Owner& owner = m_owners[(bits + mix(bits / remembered + indexOf(route.store->group))) % remembered];
    if (owner.placement != placement || owner.key != key)
        owner = {placement, key, placement->shardFor({key})};
    return {owner.shard, route.rowsAdded, route.step->scanWork(row, interval), route.locks ? row.number() : 0};
}

void RequestRouter::countKey(const Route& route, const Row& row, Run interval, Duration arrival)
{
    m_hotKeys.count(route, row);
    if (m_detail != nullptr && route.oneShard)
        sampleKey(route, row, std::array{FanOut::onlyTarget(route, row, interval)}, arrival);
}

void RequestRouter::sampleKey(const Route& route, const Row& row, std::span<const Target> targets, Duration arrival)
{
    for (const Target& target : targets)
        m_detail->sampleKey(route, row, target, arrival, 65'536 / static_cast<float>(m_keySampling));
}

double RequestRouter::scanWork(const Request& request)
{
    const Route& route = request.route();
    if (!route.step->selectivity)
        return route.step->scanScale * route.step->statement->keys;
    Drawing drawing = beginDrawing(request);
    double work = 0;
    for (std::uint32_t key = 0; key < route.step->statement->keys; ++key)
        work += route.step->scanWork(drawRow(request, route, drawing.rows), drawing.interval);
    return work;
}

std::size_t RequestRouter::countTargets(const Request& request)
{
    Request ahead = request;
    ahead.attempt = 1; // So that its keys are not counted twice.
    while (!ahead.route().primary)
        ++ahead.leg;
    const Route& route = ahead.route();
    const bool one = route.aim != Aim::ByKey || route.step->statement->kind == StatementKind::Insert;
    return one ? 1 : aim(ahead, request.arrival).size();
}

} // namespace shardlab
