#include "sim/estimate/estimate.h"
#include "sim/rebalance/plan.h"
#include "tests/support/draft.h"

using namespace shardlab;

namespace {

constexpr int tables = 24;

/// Tables of ever fewer rows, in each of which tenant 7 has 30%, and a query of each.
Draft manyTables()
{
    Draft draft;
    draft.remove("table.t").remove("query.q").set("design.d.key", "['tenant']").set("design.d.nodes", 8);
    draft.append("placement = 'jump'");
    for (int table = 0; table < tables; ++table) {
        draft.append(fmt::format("[table.t{0}]\nrows = {1}\n"
                                 "columns.tenant = {{ kind = 'integer', distinct = 90_000, heavy.7.rows = '30%' }}\n"
                                 "[query.q{0}]\ntable = 't{0}'\nwhere = ['tenant']",
                                 table, 100'000'000 / (1 + table)));
    }
    return draft;
}

} // namespace

/// Each of many tables is sliced less finely than one alone would be.
class ManyTablesTest : public QObject {
    Q_OBJECT

private slots:
    /// Jump hashing hands the ninth node a ninth of the light tenants, and the heavy one wholly or not at all.
    void aNewNodeTakesItsShare()
    {
        const Scenario scenario = manyTables().append("[[event]]\nat = '20s'\naction = 'add_nodes'\ncount = 1").read();
        const Workload workload{scenario};
        const RebalanceResult moves = planRebalancing(workload, scenario.designs.front()).result;
        VERIFY_NEAR(std::fmod(moves.shareMoved, 0.3), 0.7 / 9, 0.02);
        QVERIFY(std::ranges::any_of(moves.remarks, [](const std::string& remark) {
            return remark.find("the data: one key, tenant = 7, has 30%") != std::string::npos;
        }));
    }

    /// 500 requests of 1 ms a second, of which that tenant's node gets 30% and an eighth of the rest.
    void theHeavyTenantStaysOnOneNode()
    {
        const Scenario scenario = manyTables().read();
        const Workload workload{scenario};
        const ClusterEstimate cluster = estimateRun(History::steady(workload, scenario.designs.front()));
        VERIFY_NEAR(std::ranges::max(cluster.nodes, {}, &NodeEstimate::utilization).utilization, 0.5 * (0.3 + 0.7 / 8),
                    0.01);
    }
};

QTEST_GUILESS_MAIN(ManyTablesTest)
#include "tst_many_tables.moc"
