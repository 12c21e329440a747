#include "sim/study/key_loads.h"

#include "sim/estimate/flows.h"

namespace shardlab {
namespace {

constexpr std::size_t mostKeys = 16;

/// The parts that the file names: without a salt.
KeyFields namedParts(const StoreLayout& store)
{
    KeyFields fields = store.key;
    fields.parts.resize(store.sharding->key.size() + (store.key.zoned ? 1 : 0));
    return fields;
}

bool isSalted(const Dataset& data, const StoreLayout& store, const Key& key)
{
    const Salt& salt = store.sharding->spreading.salt;
    const auto isIt = [&](const KeyValue& values) {
        return std::ranges::equal(
            values, std::span{key}.first(values.size()),
            [&](const Value& value, std::int64_t number) { return data.encode(value) == number; });
    };
    return salt.ways > 1 && (salt.keys.empty() || std::ranges::any_of(salt.keys, isIt));
}

bool knowsItsRow(const Step& step)
{
    return step.statement->kind == StatementKind::Insert ||
           std::ranges::any_of(step.where, [](const Field* field) { return field->basis().depth == 0; });
}

Duration hottestMoment(const Scenario& scenario)
{
    const auto hottest = std::ranges::max_element(
        scenario.events, {}, [](const Event& event) { return event.action == Action::HeatKey ? event.share : 0; });
    return hottest != scenario.events.end() ? hottest->at : Duration{};
}

class Scales {
public:
    explicit Scales(const Routes& routes) : m_routes(routes), m_design(routes.layout().design()) {}

    void addRequests(const Stream& stream, const RowSource& first, double rate)
    {
        double reached = 1;
        for (const Route& route : m_routes.planOf(stream.query).routes) {
            reached *= route.aim == Aim::Cache ? 1 - route.chance : 1;
            if (route.store != nullptr && rate > 0)
                addRoute(route, DrawnRows::of(route, stream, first), rate * reached * route.step->statement->keys);
            reached = route.endsStatement ? 1 : reached;
        }
    }

    KeyLoads weigh(double resolution)
    {
        std::map<std::pair<std::size_t, Key>, KeyLoad> keys;
        for (const auto& [rows, asked] : m_asked) {
            const KeyFields fields = namedParts(*asked.store);
            const auto add = [&, &whole = asked](const Slice& slice) {
                if (slice.fixed < fields.parts.size())
                    return;
                Key key{};
                std::copy_n(slice.key.begin(), fields.parts.size(), key.begin());
                KeyLoad& load =
                    keys.try_emplace({whole.store->keyIdentity, key}, KeyLoad{whole.store, key}).first->second;
                for (const auto figure : {&KeyLoad::work, &KeyLoad::reads, &KeyLoad::rowByRow, &KeyLoad::operations})
                    load.*figure += slice.weight * whole.*figure;
            };
            rows.slice(fields, std::min(resolution * m_work / asked.work, 1.0), add);
        }
        KeyLoads loads{.work = m_work};
        for (const auto& [identity, load] : keys) {
            if (!isSalted(m_routes.layout().workload().data(), *load.store, load.key))
                loads.heaviest.push_back(load);
        }
        std::ranges::stable_sort(loads.heaviest, std::greater{}, &KeyLoad::work);
        loads.heaviest.resize(std::min(loads.heaviest.size(), mostKeys));
        return loads;
    }

private:
    void addRoute(const Route& route, const DrawnRows& rows, double operations)
    {
        const double sharers =
            !route.writes && m_design.replication.read == ReadPolicy::Any ? m_design.replication.copies : 1;
        const double work = operations * (route.step->service.meanSeconds() +
                                          toSeconds(route.primary ? route.step->statement->scan : Duration{}));
        const bool asksAll = route.aim == Aim::ByKey && route.known.fixed.none() && route.bounded.none();
        const auto furtherShards = static_cast<double>(asksAll ? route.store->shards.size() - 1 : 0);
        m_work += work + operations * furtherShards * route.step->service.meanSeconds();
        const KeyFields fields = namedParts(*route.store);
        const bool fresh = std::ranges::any_of(fields.parts, [&](const Field* part) {
            return part->rising != nullptr && std::ranges::count(rows.inserted, part->owner) > 0;
        });
        if (route.aim != Aim::ByKey || route.store->side != nullptr || fields.parts.empty() || fresh || work <= 0 ||
            !KeyParts{0, fields.parts.size()}.fixedIn(route.known))
            return;
        auto found = std::ranges::find_if(
            m_asked, [&](const auto& entry) { return entry.first == rows && entry.second.store == route.store; });
        KeyLoad& asked = (found != m_asked.end() ? *found : m_asked.emplace_back(rows, KeyLoad{route.store})).second;
        asked.work += work / sharers;
        asked.reads += route.writes ? 0 : work / sharers;
        asked.rowByRow += knowsItsRow(*route.step) ? work / sharers : 0;
        asked.operations += operations;
    }

    const Routes& m_routes;
    const Design& m_design;
    std::vector<std::pair<DrawnRows, KeyLoad>> m_asked; ///< Of all the keys that some rows have, in a fixed order.
    double m_work = 0;
};

} // namespace

KeyLoads weighKeys(const Routes& routes, const DesignResult& result, double resolution)
{
    const Workload& workload = routes.layout().workload();
    const RunSettings& run = workload.scenario().run;
    const Duration moment = hottestMoment(workload.scenario());
    Scales scales{routes};
    for (const Stream& stream : workload.streams()) {
        const double rate = static_cast<double>(result.clients[indexOf(stream.clients)].requests.offered) /
                            toSeconds(run.duration - run.warmup) / run.replications;
        scales.addRequests(stream, *stream.rows.front(), rate * Flow{&stream}.shareAt(moment));
        for (const Heat& heat : stream.heats)
            scales.addRequests(stream, *heat.rows, rate * Flow{&stream, &heat}.shareAt(moment));
    }
    return scales.weigh(resolution);
}

} // namespace shardlab
