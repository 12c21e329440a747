#include "tests/rebalance/planned.h"

#include <numeric>

using namespace shardlab;

namespace {

/// Writes a scenario whose design `d` changes in random ways, and whose design `still` starts alike and does not.
class Inventor {
public:
    explicit Inventor(int seed) : m_dice(mix(seed)) {}

    /// Some ask for what cannot be, and are drawn again.
    Draft invent()
    {
        for (;;) {
            try {
                const Draft draft = attempt();
                static_cast<void>(readScenario(draft.text(), "draft.toml"));
                return draft;
            } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
            }
        }
    }

private:
    std::string oneOf(std::initializer_list<std::string> choices)
    {
        return choices.begin()[m_dice.below(std::ssize(choices))];
    }
    std::int64_t between(int low, int high) { return low + m_dice.below(high - low + 1); }

    std::string sharding()
    {
        const std::string key = oneOf({"['id']", "['tenant']", "['tenant', 'id']", "['day(made)', 'tenant']"});
        const std::string strategy =
            oneOf({"placement = 'modulo'", "placement = 'jump'", "placement = 'ring'", "placement = 'rendezvous'",
                   "salt = { ways = 2 }", "strategy = 'range'", "strategy = 'range'", "strategy = 'range'",
                   "strategy = 'lookup'", "strategy = 'lookup'\nvirtual_shards = 50",
                   "strategy = 'lookup'\npin = { 7 = 'node' }", "geo", "geo", "real", "real", "real", "real"});
        const std::string shards = m_dice.below(2) == 0 ? "" : fmt::format("\nshards = {}", between(4, 24));
        if (strategy == "real") {
            return fmt::format(
                "key = {}\n{}{}", key,
                oneOf({"engine = 'mongodb'\nstrategy = 'range'", "engine = 'redis'", "hash = 'kafka'",
                       "engine = 'mongodb' # ranges", "hash = 'cassandra' # ranges", "hash = 'postgres' # ranges",
                       "hash = 'cosmosdb' # ranges", "hash = 'vitess-xxhash' # ranges"}),
                shards);
        }
        if (strategy != "geo")
            return fmt::format("key = {}\n{}{}", strategy.find("lookup") == std::string::npos ? key : "['tenant']",
                               strategy, shards);
        return fmt::format("key = ['country']\nstrategy = 'geo'\nzones = {{ eu = ['DE'], us = ['US'] }}\n"
                           "within = {{ strategy = '{}', key = {} }}{}",
                           oneOf({"hash", "range"}), key, shards);
    }

    std::string rebalancing(bool ranges)
    {
        std::string text = oneOf({"freeze = '50ms'", "cleanup = '1s'", "mode = 'offline'", "mode = 'shutdown'"});
        text += fmt::format(", rate = '{}'", oneOf({"20MB/s", "200MB/s", "200MB/s", "30kB/s"}));
        text += fmt::format(", parallel = {}", between(1, 4));
        text += fmt::format(", by = '{}'", oneOf({"count", "bytes", "load"}));
        text += oneOf({"", ", every = '3s'"});
        return ranges ? text + oneOf({"", ", split_size = '8MB'", ", split_load = 30",
                                      ", split_size = '20MB', merge_size = '15MB'"})
                      : text;
    }

    std::string change(const std::string& design)
    {
        const std::string at = fmt::format("{}s", between(0, 19));
        const std::string node = fmt::format("node = {};", between(0, 4));
        const std::string shard = fmt::format("shard = {};", between(0, 5));
        const std::string count = fmt::format("count = {};", between(1, 3));
        std::vector<std::pair<std::string, std::string>> choices{
            {"add_nodes", count + oneOf({"", "region = 'us';"})},
            {"remove_nodes", "count = 1;"},
            {"remove_nodes", fmt::format("nodes = [{}];", between(0, 3))},
            {"balance", ""},
            {"move_shard", shard + node},
            {"reshard", "to = 'other';"},
            {"fail_node", node + oneOf({"", "for = '3s';", "for = '3s';"})},
            {"add_nodes", count}};
        if (design.find("range") != std::string::npos)
            choices.insert(choices.end(), {{"split_shard", shard}, {"merge_shard", shard}, {"split_shard", shard}});
        if (design.find("lookup") != std::string::npos)
            choices.insert(choices.end(), 2, {"move_key", node + fmt::format("key = {};", between(6, 9))});
        const auto& [action, settings] = choices[m_dice.below(std::ssize(choices))];
        return happen(at, action, settings + "designs = ['d']");
    }

    Draft attempt()
    {
        Draft draft;
        draft.set("run.duration", "'20s'")
            .set("run.warmup", "'0s'")
            .set("node_type.n.workers", 8)
            .set("table.t.rows", "100_000")
            .set("network.between", "[{ regions = ['eu', 'us'], rtt = '20ms' }]")
            .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 200, skew = 0.8 }")
            .set("table.t.columns.country", "{ kind = 'category', values = { DE = 2, US = 1 } }")
            .set("table.t.columns.made", "{ kind = 'timestamp', span = '9d' }")
            .set("query.q.where", "['id', 'tenant', 'country', 'made']")
            .set("clients.c.region", "'eu'")
            .remove("design.d.key");
        if (m_dice.below(3) == 0)
            draft.set("node_type.n.bandwidth", "'100MB/s'").set("node_type.n.copy_rate", "'20MB/s'");
        const std::string nodes = fmt::format("{{ eu = {}, us = {} }}", between(2, 4), 1 + m_dice.below(3));
        const std::string shared =
            oneOf({"", "", "index.by_id = { table = 't', key = ['id'] }\n"}) +
            oneOf({"", "", "replicas = 2\n", "replicas = 3\n", "replicas = 2\nprimary_region = 'eu'\n"});
        const std::string design = shared + sharding();
        draft.set("design.d.nodes", nodes).append(design);
        draft.append(fmt::format("rebalance = {{ {} }}", rebalancing(design.find("range") != std::string::npos)));
        draft.append(fmt::format("[design.still]\nnodes = {}\n{}", nodes, design));
        draft.append(fmt::format("[design.other]\nnodes = {}\n{}{}", nodes, shared, sharding()));
        draft.append(fmt::format("[query.w]\ntable = 't'\nservice = '1ms'\n{}",
                                 oneOf({"kind = 'insert'", "kind = 'update'\nwhere = ['id']"})));
        for (auto count = between(1, 5); count > 0; --count)
            draft.append(change(design));
        return draft;
    }

    Dice m_dice;
};

bool contains(const auto& range, const auto& value)
{
    return std::ranges::count(range, value) > 0;
}

/// Follows some rows of every store through a history. Gives what is wrong, or nothing.
class Auditor {
public:
    explicit Auditor(const Planned& planned) : m_planned(planned), m_history(planned.history) {}

    [[nodiscard]] std::string audit() const
    {
        std::set<Duration> changes;
        for (const Cutover& cutover : m_history.cutovers)
            changes.insert(cutover.at);
        for (const Switch& each : m_history.switches)
            changes.insert(each.at);
        std::vector<Place> before = placesIn(m_history.cutovers.front(), m_history.cutovers.front().map);
        for (const Duration time : changes) {
            const Cutover& cutover = m_history.cutoverAt(time);
            std::vector<Place> after = placesIn(cutover, m_history.mapAt(time));
            for (std::size_t row = 0; row < after.size(); ++row) {
                if (const std::string_view fault = faultOf(before[row], after[row], cutover, time); !fault.empty())
                    return fmt::format("at {} s, a row on shard {} {}", toSeconds(time), indexOf(after[row].shard),
                                       fault);
            }
            before = std::move(after);
        }
        return {};
    }

private:
    struct Place {
        ShardId shard{};
        std::vector<ShardId> asked; ///< By a request that knows its whole key.
        std::vector<NodeId> nodes;
    };

    [[nodiscard]] std::vector<Place> placesIn(const Cutover& cutover, const ShardMap& map) const
    {
        std::vector<Place> places;
        const Field& rowNumber = m_planned.workload.data().rowNumber({});
        for (const StoreLayout& store : cutover.routes->layout().stores()) {
            for (std::int64_t number = 1; number <= rowNumber.values.high; number += 997) {
                const Row row{&rowNumber, number};
                KeyBounds key;
                for (std::size_t part = 0; part < store.parts.size(); ++part) {
                    key.low.at(part) = key.high.at(part) = row.read(*store.key.parts[part]);
                    key.fixed[part] = true;
                }
                Place& place = places.emplace_back(Place{ownerOf(store, row)});
                store.placement->shardsFor(key, place.asked);
                std::ranges::copy(map.copiesOf(place.shard), std::back_inserter(place.nodes));
            }
        }
        return places;
    }

    [[nodiscard]] std::string_view faultOf(const Place& before, const Place& after, const Cutover& cutover,
                                           Duration time) const
    {
        const Design& design = cutover.routes->layout().design();
        if (after.asked != std::vector{after.shard} || !contains(design.commonShards, after.shard))
            return "has not exactly one owner";
        if (std::set(after.nodes.begin(), after.nodes.end()).size() != design.replication.copies)
            return "lacks a copy";
        const auto regionOf = [&](const Place& place) {
            return m_history.nodes[indexOf(place.nodes.front())].node.region;
        };
        if (design.replication.primaryRegion.value_or(regionOf(after)) != regionOf(after) &&
            design.strategy != StrategyKind::Geo)
            return "has its primary in the wrong region";
        for (const NodeId node : after.nodes) {
            const NodeLife& life = m_history.nodes[indexOf(node)];
            if (!life.presentAt(time) && !(time == Duration{} && life.joins == time))
                return "is on a node that is not there";
            const auto delivers = [&](const Copy& copy) {
                return copy.target == node && (time == cutover.at ? copy.until <= time : copy.until == time);
            };
            if (!contains(before.nodes, node) && std::ranges::none_of(m_history.copies, delivers))
                return "has come to a node without being copied";
        }
        const auto hasLeft = [&](NodeId node) { return m_history.nodes[indexOf(node)].leaves < time; };
        return std::ranges::any_of(before.nodes, hasLeft) ? "was on a node that had left" : "";
    }

    const Planned& m_planned;
    const History& m_history;
};

double totalBytes(const auto& items)
{
    return std::accumulate(items.begin(), items.end(), 0.0,
                           [](double sum, const auto& item) { return sum + byBytes(item); });
}

} // namespace

/// SHARDLAB_SEEDS sets how many scenarios are tried.
class RandomMovesTest : public QObject {
    Q_OBJECT

private slots:
    void nothingIsLostAndEveryKeyHasOneOwner_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("SHARDLAB_SEEDS"), 50); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void nothingIsLostAndEveryKeyHasOneOwner()
    {
        QFETCH(int, seed);
        const Draft draft = Inventor{seed}.invent();
        const auto showOnFailure = qScopeGuard([&] {
            if (QTest::currentTestFailed() || std::uncaught_exceptions() > 0)
                qWarning("%s", draft.text().c_str());
        });
        const Planned planned{draft};
        QCOMPARE(Auditor{planned}.audit(), "");
        QVERIFY(std::ranges::is_sorted(planned.history.switches, {}, &Switch::at));
        QVERIFY(std::ranges::is_sorted(planned.history.cutovers, {}, &Cutover::at));
        QCOMPARE_LE(planned.result.leastShare, planned.result.shareMoved + 1e-9);
        double sent = 0;
        for (const Copy& copy : planned.history.copies)
            sent += copy.rate.count * toSeconds(copy.until - copy.from);
        QVERIFY(planned.result.end == never || sent >= planned.result.bytesMoved.count * (1 - 1e-6));

        const Results results = compare(planned.scenario, {.designs = {0, 1}}).value_or(Results{});
        const DesignResult& moved = results.designs.at(0);
        const DesignResult& still = results.designs.at(1);
        const RequestCounts& requests = moved.overall.requests;
        QCOMPARE(requests.offered, still.overall.requests.offered);
        QCOMPARE(requests.succeeded + requests.failed, requests.offered);
        const Design& design = planned.scenario.designs.front();
        if (design.rebalancing.mode == MoveMode::Online && design.outages.empty())
            QCOMPARE(requests.failed, 0U);
        // An insert that fails may or may not have added its row, which has up to 2 kB with its index entry.
        // Results round each shard and node to a byte.
        const double stored = totalBytes(moved.shards);
        QCOMPARE_LE(std::abs(stored - totalBytes(still.shards)),
                    100 + 2000 * static_cast<double>(moved.queries[1].requests.failed));
        VERIFY_NEAR(totalBytes(moved.nodes), stored * design.replication.copies, 1e-6);
    }
};

QTEST_APPLESS_MAIN(RandomMovesTest)
#include "tst_random_moves.moc"
