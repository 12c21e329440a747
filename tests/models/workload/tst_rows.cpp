#include "models/workload/workload.h"
#include "tests/support/draft.h"

using namespace shardlab;

namespace {

constexpr int draws = 100'000;

/// Tasks (`t`) belong to projects, and those to tenants, of which number 7 is a whale.
Draft saas()
{
    return Draft{}
        .set("table.t.columns.project_id", "{ kind = 'reference', table = 'projects' }")
        .set("table.t.columns.state", "{ kind = 'category', values = { done = 9, open = 1 } }")
        .append(R"(table.projects.key = ["tenant_id"]
table.tenants.key = ["tenant_id"]
[table.projects]
rows = 1_000_000
row_size = "1kB"
columns.project_id = { kind = "sequence" }
columns.tenant_id = { kind = "reference", table = "tenants", heavy = { "7" = { rows = "5%", traffic = "30%" } } }
[table.tenants]
rows = 10_000
row_size = "1kB"
columns.tenant_id = { kind = "sequence" }
columns.plan = { kind = "category", values = { free = 3, paid = 1 } }
)");
}

/// The share of the first stream's rows whose first `where` column has a value.
double shareWith(const Draft& draft, const Value& value)
{
    const Scenario scenario = draft.read();
    const Workload workload{scenario};
    const Stream& stream = workload.streams().front();
    Dice dice{1};
    int hits = 0;
    for (int draw = 0; draw < draws; ++draw)
        hits +=
            stream.rows.front()->draw(dice).read(*stream.steps.front().where.front()) == workload.data().encode(value)
                ? 1
                : 0;
    return static_cast<double>(hits) / draws;
}

} // namespace

// Shares of 10% or more from 100,000 draws have a relative standard error under 1%; tolerances are four of those.
class RowsTest : public QObject {
    Q_OBJECT

private slots:
    void functionsOfValues()
    {
        const auto ofTime = [](Function function, const char* time) {
            return formatValue(
                applyToValue(function, 0, parseValue(time, ValueType::Time).value_or(0), ValueType::Time),
                ValueType::Time);
        };
        QCOMPARE(ofTime(Function::Month, "2024-02-29T23:59:59"), "2024-02-01");
        QCOMPARE(ofTime(Function::Year, "1969-12-31T10:00"), "1969-01-01");
        QCOMPARE(ofTime(Function::Week, "2025-01-05T12:00"), "2024-12-30"); // A Sunday, and the Monday before.
        QCOMPARE(ofTime(Function::Hour, "2025-01-05T12:34"), "2025-01-05T12:00:00");
        QCOMPARE(applyToValue(Function::Prefix, 2, "Ärger", ValueType::Text), Value{"Är"});
        QCOMPARE(applyToValue(Function::Suffix, 1, 9780439023481, ValueType::Integer), Value{"1"});
        QCOMPARE(applyToNumber(Function::Modulo, 10, -3), 7);
        QCOMPARE(applyToNumber(Function::Divide, 10, -3), -1);
    }

    void aWhalesTrafficReachesItsGrandchildren()
    {
        VERIFY_NEAR(shareWith(saas().set("query.q.where", "['project_id.tenant_id']"), 7), 0.3, 0.04);
        VERIFY_NEAR(
            shareWith(
                saas().set("table.t.columns.project_id.skew", 0.5).set("query.q.where", "['project_id.tenant_id']"), 7),
            0.3, 0.04);
    }

    void aPickOverridesWhales()
    {
        const Draft draft =
            saas()
                .set("query.q.where", "['project_id.tenant_id']")
                .set("query.q.pick",
                     "{ by = 'project_id.tenant_id', skew = { top = 1, share = '11%' }, hottest = 'highest' }");
        VERIFY_NEAR(shareWith(draft, 10'000), 0.11, 0.04);
        QCOMPARE_LT(shareWith(draft, 7), 0.001);
    }

    void onlyConfinesTheRowsAndKeepsTheWhale()
    {
        Draft draft = saas().set("clients.c.only", "{ state = ['open'] }");
        QCOMPARE(shareWith(draft.set("query.q.where", "['state']"), "open"), 1.0);
        VERIFY_NEAR(shareWith(draft.set("query.q.where", "['project_id.tenant_id']"), 7), 0.3, 0.04);
    }

    void onlyFindsRareValues()
    {
        const Draft draft =
            saas().set("clients.c.only", "{ tenant_id = [11, 12] }").set("query.q.where", "['project_id.tenant_id']");
        VERIFY_NEAR(shareWith(draft, 11), 0.5, 0.04);
    }

    void onlyThatNoRowSatisfiesIsRefused()
    {
        const Scenario scenario = Draft{}
                                      .set("table.t.columns.a", "{ kind = 'integer', distinct = 10 }")
                                      .set("clients.c.only", "{ a = [1], 'mod(a, 2)' = [0] }")
                                      .read();
        QVERIFY_THROWS_EXCEPTION(InputError, Workload{scenario});
    }

    void laterStepsStayWithTheFirstRowsFamily()
    {
        const Scenario scenario = saas()
                                      .remove("query.q")
                                      .append(R"([query.page]
steps = [{ table = "projects", where = ["tenant_id", "project_id"] }, { table = "tenants", where = ["tenant_id"] },
         { table = "t", where = ["project_id.tenant_id", "project_id"] }])")
                                      .read();
        const Workload workload{scenario};
        const Stream& page = workload.streams().front();
        Dice dice{1};
        for (int draw = 0; draw < 1000; ++draw) {
            const Row project = page.rows[0]->draw(dice);
            const Row task = page.drawLaterRow(2, project, dice);
            QCOMPARE(page.drawLaterRow(1, project, dice).read(*page.steps[1].where[0]),
                     project.read(*page.steps[0].where[0]));
            QCOMPARE(task.read(*page.steps[2].where[0]), project.read(*page.steps[0].where[0]));
            QCOMPARE(task.read(*page.steps[2].where[1]), project.read(*page.steps[0].where[1]));
        }
    }

    void whalesOfTwoColumnsEachGetTheirTraffic()
    {
        const auto whale = [](int traffic) {
            return fmt::format("{{ kind = 'integer', distinct = 9, heavy.1 = {{ rows = '50%', traffic = '{}%' }} }}",
                               traffic);
        };
        Draft draft = Draft{}.set("table.t.columns.buyer", whale(10)).set("table.t.columns.seller", whale(60));
        VERIFY_NEAR(shareWith(draft.set("query.q.where", "['buyer']"), 1), 0.1, 0.04);
        VERIFY_NEAR(shareWith(draft.set("query.q.where", "['seller']"), 1), 0.6, 0.011);
    }

    void onlyWeighsValuesByTheParentsThatHaveThem()
    {
        // Of three tenants, two are on the free plan.
        const Draft draft =
            Draft{}
                .set("table.tenants.rows", 3)
                .set("table.tenants.columns.id", "{ kind = 'sequence' }")
                .set("table.tenants.columns.plan", "{ kind = 'category', values = { free = 4, paid = 1 } }")
                .set("table.t.columns.tenant", "{ kind = 'reference', table = 'tenants' }")
                .set("query.q.where", "['tenant.plan']")
                .set("clients.c.only.plan", "['free', 'paid']");
        VERIFY_NEAR(shareWith(draft, "free"), 2 / 3.0, 0.01);
    }

    void aSampleConfinedToOneRowIsThatRow()
    {
        const Scenario scenario = Draft{}
                                      .remove("table.t")
                                      .set("table.t.sample", "'data/books.csv'")
                                      .set("query.q.where", "['isbn13']")
                                      .set("design.d.key", "['isbn13']")
                                      .read();
        const Workload workload{scenario};
        const Field& rowNumber = workload.data().rowNumber({});
        const Field* isbn = workload.streams().front().steps.front().where.front();
        Slicer slicer{rowNumber, {{isbn}}, 1};
        slicer.confine(rowNumber, {4321, 4321});
        std::vector<Slice> slices;
        slicer.run([&](const Slice& slice) { slices.push_back(slice); });
        QCOMPARE(slices.size(), 1U);
        QCOMPARE(slices[0].weight, 1.0);
        QCOMPARE(slices[0].key[0], (Row{&rowNumber, 4321}.read(*isbn)));
    }

    void eachTickOfAShortSpanIsAKeyOfItsOwn()
    {
        const Scenario scenario = Draft{}
                                      .set("table.t.columns.at", "{ kind = 'timestamp', span = '1ms' }")
                                      .set("query.q.where", "['at']")
                                      .read();
        const Workload workload{scenario};
        Slicer slicer{workload.data().rowNumber({}), {{workload.streams().front().steps.front().where[0]}}, 1e-4};
        int ticks = 0;
        slicer.run(
            [&](const Slice& slice) { ticks += slice.fixed == 1 && std::abs(slice.weight - 1e-3) < 1e-7 ? 1 : 0; });
        QCOMPARE(ticks, 1'000);
    }

    void anInsertTakesTheNextIdAndThePresentTime()
    {
        const Scenario scenario = Draft{}
                                      .set("run.now", "2030-06-01")
                                      .set("table.t.columns.at", "{ kind = 'timestamp', span = '10d' }")
                                      .set("query.q.where", "['id', 'hour(at)']")
                                      .read();
        const Workload workload{scenario};
        const Step& step = workload.streams().front().steps.front();
        Row row{&workload.data().rowNumber({}), 1};
        QCOMPARE(formatValue(row.read(*step.where[1]), ValueType::Time), "2030-05-22");
        row.inserted = 3;
        row.elapsedMicroseconds = 4'000'000'000;
        QCOMPARE(row.read(*step.where[0]), 100'000'003);
        QCOMPARE(formatValue(row.read(*step.where[1]), ValueType::Time), "2030-06-01T01:00:00");
    }
};

QTEST_APPLESS_MAIN(RowsTest)
#include "tst_rows.moc"
