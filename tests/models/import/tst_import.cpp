#include "models/core/zipf.h"
#include "models/import/import_arguments.h"
#include "models/scenario/engine.h"
#include "models/scenario/read.h"
#include "sim/study/compare.h"
#include "tests/support/shop_files.h"

#include <QRegularExpression>
#include <QTest>

#include <cmath>

using namespace shardlab;

namespace {

const std::string helpdesk = SHARDLAB_SOURCE_DIR "/tests/models/import/helpdesk/";

struct Outcome : Imported {
    Scenario scenario;

    [[nodiscard]] bool has(std::string_view part) const { return text.find(part) != std::string::npos; }
    [[nodiscard]] const Table& table(const std::string& name) const { return named(scenario.tables, name); }
    [[nodiscard]] const Query& query(const std::string& name) const { return named(scenario.queries, name); }
    [[nodiscard]] const Statement& step(const std::string& name) const { return query(name).steps.front(); }

    template <class Thing>
    const Thing& named(const std::vector<Thing>& things, const std::string& name) const
    {
        const auto found = std::ranges::find(things, name, &Thing::name);
        if (found == things.end())
            throw std::logic_error("no " + name + " in\n" + text);
        return *found;
    }

    /// The mean number of operations of a query under a design.
    [[nodiscard]] double operations(const Results& results, const std::string& design, const std::string& name) const
    {
        return named(named(results.designs, design).queries, name).operationsPerRequest;
    }
};

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

    Outcome import(ImportArguments arguments)
    {
        if (arguments.output.empty())
            arguments.output = m_folder.path("scenario.toml");
        SourceFiles sources;
        for (const SourceRequest& request : arguments.requests())
            sources.push_back(std::make_shared<const SourceFile>(*readSource(request)));
        Outcome outcome{importScenario(sources, arguments.options())};
        const std::vector<std::string> shorter{fmt::format("run.duration={}s", 1500 / outcome.rate + 0.01)};
        outcome.scenario = readScenario(outcome.text, arguments.output, shorter);
        return outcome;
    }

    static Results run(const Outcome& outcome) { return *compare(outcome.scenario, {.threads = 1}); }

    ImportArguments shop() const { return {.files = {m_orders, m_lines}, .queries = m_statements}; }

    static ImportArguments fromStatistics()
    {
        return {.files = {helpdesk + "schema.sql", helpdesk + "pg_stats.csv", helpdesk + "pg_stat_statements.csv"}};
    }

    test::Folder m_folder;
    std::string m_orders = m_folder.write("shop-orders.csv", test::shopOrders());
    std::string m_lines = m_folder.write("Order Lines.csv", test::shopLines());
    std::string m_statements = m_folder.write("statements.csv", test::shopStatements);

private slots:
    void samplesAreLinkedAndRouted()
    {
        const Outcome made = import(shop());
        QCOMPARE(made.table("orders").rows, 2000);
        QCOMPARE(made.table("order_lines").rows, 6000);
        QCOMPARE(made.table("customers").rows, 180);
        QCOMPARE(made.named(made.tables, "order_lines").references,
                 std::vector<std::string>{"OrderNo → orders (inferred)"});
        QCOMPARE(made.setAside(), 2U);
        QCOMPARE(made.designs, (std::vector<std::string>{"by_customer_id", "by_order_no", "ranges_of_placed_at",
                                                         "directory_of_customer_id", "by_customer_id_indexed"}));

        // A key routes the statements that fix it; the others ask all four shards. The join is local under both.
        const Results results = run(made);
        QCOMPARE(made.operations(results, "by_customer_id", "orders_by_customer_id"), 1.0);
        QCOMPARE(made.operations(results, "by_customer_id", "orders_with_order_lines"), 4.0);
        QCOMPARE(made.operations(results, "by_customer_id_indexed", "orders_with_order_lines"), 2.0);
        QCOMPARE(made.operations(results, "by_order_no", "orders_by_customer_id"), 4.0);
        QCOMPARE(made.operations(results, "by_order_no", "orders_with_order_lines"), 1.0);
    }

    void measuredTimeIsSplitAndConserved()
    {
        const Outcome made = import(shop());
        const Statement& report = made.step("orders_in_placed_at_range");
        QCOMPARE(toMilliseconds(report.service.mean), 0.2); // The read of a customer by key.
        QCOMPARE(toMilliseconds(report.scan), 30.0);
        const Statement& limited = made.step("orders_by_customer_id");
        QCOMPARE(toMilliseconds(limited.service.mean), 0.5);
        QCOMPARE(limited.scan, Duration{});
        const Statement& join = made.step("orders_with_order_lines");
        QCOMPARE(toMilliseconds(join.service.mean + join.joins.at(0).service + join.scan), 0.6);
    }

    void statementsAreGrouped()
    {
        QCOMPARE(statementNumbers(import(shop()).likelyTransaction), "5,4");
        ImportArguments arguments = shop();
        arguments.transactions = {"checkout=5,4,3"};
        arguments.period = "10s";
        const Outcome made = import(arguments);
        QVERIFY(made.query("checkout").transaction);
        QCOMPARE(made.query("checkout").steps.size(), 3U);
        QVERIFY(made.has("mix.checkout = 500") && made.has("mix.customers_by_customer_id = 500"));
        QVERIFY(made.likelyTransaction.empty());
        QCOMPARE(made.rate, (5000 + 3000 + 500 + 500 + 10) / 10.0);
    }

    void givenRowsScaleTheChildren()
    {
        ImportArguments arguments = shop();
        arguments.rows = {"orders=20B"};
        const Outcome made = import(arguments);
        QCOMPARE(made.table("order_lines").rows, 60'000'000'000);
        double bytes = 0;
        for (const Table& table : made.scenario.tables)
            bytes += static_cast<double>(table.rows) * table.rowSize.count;
        QCOMPARE(static_cast<double>(made.scenario.designs.front().nodes.size()), std::ceil(bytes / 0.5e12));
    }

    void statisticsServeInPlaceOfRows()
    {
        const Outcome made = import(fromStatistics());
        const Table& tickets = made.table("tickets");
        QCOMPARE(tickets.rows, 50'000);
        QCOMPARE(made.table("events").rows, 5000);
        QVERIFY(!made.has("events_2025"));
        // ANALYZE saw 3,000 rows; allow three standard errors of a 9% share, and 50,000 times 10 minutes within 1%.
        const Column& account = made.named(tickets.columns, "account_id");
        QCOMPARE(made.scenario.tables[indexOf(account.parent)].name, "accounts");
        const Results results = run(made);
        const double top = account.whales.empty() ? 1 / zipfSum(1, 2000, account.skew) : *account.whales.front().rows;
        QCOMPARE_LT(std::abs(top - std::log(2) / std::log(2001)), 0.016);
        QCOMPARE_LT(std::abs(toSeconds(made.named(tickets.columns, "opened_at").span) / 3e7 - 1), 0.01);
        QCOMPARE(*made.named(tickets.columns, "agent_id").whales.at(0).rows, 0.196);
        QCOMPARE(made.operations(results, "by_account_id", "accounts_with_plans"), 1.0);
        QCOMPARE(made.operations(results, "by_account_id", "tickets_by_account_id"), 1.0);
        QCOMPARE(made.setAside(), 5U);
        for (const char* value : {"solved", "example.com", "enterprise", "reports", "2025-"})
            QVERIFY2(!made.has(value), value);
    }

    void aRepeatedTenantStaysWithItsParent()
    {
        const std::string schema = m_folder.write("saas.sql", R"(
            CREATE TABLE tenants (id bigint PRIMARY KEY);
            CREATE TABLE projects (tenant_id bigint REFERENCES tenants, id bigint, PRIMARY KEY (tenant_id, id));
            CREATE TABLE tasks (tenant_id bigint, id bigint, project_id bigint, done bool, PRIMARY KEY (tenant_id, id),
                                FOREIGN KEY (tenant_id, project_id) REFERENCES projects);
            CREATE VIEW open_tasks AS SELECT * FROM tasks WHERE NOT done;)");
        const std::string queries = m_folder.write("saas-queries.sql", R"(
            -- name: board
            SELECT * FROM open_tasks t JOIN projects p ON p.id = t.project_id WHERE t.tenant_id = 4812;)");
        const Outcome made = import({.files = {schema, queries}});
        QCOMPARE(made.operations(run(made), made.designs.front(), "board"), 1.0);
        QVERIFY(!made.has("4812"));
    }

    void everyImportRunsAndMarksItsNumbers_data()
    {
        QTest::addColumn<QStringList>("files");
        const auto row = [](const char* name, std::initializer_list<std::string> files) {
            QStringList list;
            std::ranges::transform(files, std::back_inserter(list), QString::fromStdString);
            QTest::newRow(name) << list;
        };
        row("rows alone", {m_orders});
        row("two tables", {m_orders, m_lines});
        row("a sampled parent whose key is set",
            {m_orders, m_lines,
             m_folder.write("move.sql", "UPDATE order_lines SET order_no = 1 WHERE stock_code = 2")});
        row("queries alone", {m_statements});
        row("a child and queries", {m_lines, m_statements});
        row("schema alone", {helpdesk + "schema.sql"});
        row("statistics alone", {helpdesk + "pg_stats.csv"});
        row("statistics and queries", {helpdesk + "pg_stats.csv", helpdesk + "pg_stat_statements.csv"});
        row("one cell", {m_folder.write("tiny.csv", "name\nAnn\n")});
        row("odd names", {m_folder.write("注文 \"1\".csv", "\"顧客.id\",\"a \"\"b\"\"\",#x\n1,2,3\n2,2,4\n"),
                          m_folder.write("odd.sql", "SELECT 1 FROM \"注文 \"\"1\"\"\" WHERE \"顧客.id\" = 1;"
                                                    "DELETE FROM \"two\nlines\" WHERE \"x(y)\" = 1 AND at < now()")});
        row("slow reports", {m_folder.write("slow.csv", "query,calls,total_time\nSELECT sum(a) FROM t,9,900000\n"
                                                        "SELECT 1 FROM t WHERE id = $1,99,9\n")});
    }

    void everyImportRunsAndMarksItsNumbers()
    {
        QFETCH(QStringList, files);
        ImportArguments arguments;
        std::ranges::transform(files, std::back_inserter(arguments.files), &QString::toStdString);
        const Outcome made = import(arguments);
        QCOMPARE_GE(made.designs.size(), 2U);
        for (const DesignResult& design : run(made).designs)
            QVERIFY2(!design.overloaded, made.text.c_str());
        static const QRegularExpression number("^(?!format|#).*= \"?[0-9]");
        static const QRegularExpression mark("  # (measured|assumed)");
        for (const QString& line : QString::fromStdString(made.text).split('\n'))
            QVERIFY2(!line.contains(number) || line.contains(mark), qPrintable(line));
    }

    void everyEngineGetsDesignsThatItCanBuild()
    {
        for (const std::string_view engine : engineNames) {
            ImportArguments arguments = fromStatistics();
            arguments.engine = engine;
            const Outcome made = import(arguments);
            QCOMPARE_GE(made.designs.size(), 2U);
            for (const DesignResult& design : run(made).designs)
                QVERIFY2(!design.overloaded && design.overall.requests.failed == 0, made.text.c_str());
        }
    }

    void aGivenRateGetsNodesEnough()
    {
        for (const char* engine : {"", "citus"}) {
            ImportArguments arguments = shop();
            arguments.rate = "20k";
            arguments.engine = engine;
            arguments.nodeType = "small";

            arguments.files.pop_back();
            arguments.queries =
                m_folder.write("busy.csv", "query,calls,total_time\nSELECT 1 FROM orders WHERE order_no = "
                                           "$1,990,990\nSELECT 1 FROM orders WHERE country = $1 LIMIT 1,10,10\n");
            const Outcome made = import(arguments);
            QCOMPARE_GE(made.scenario.designs.front().nodes.size(), 10U); // 20 busy workers, at 2 a node.
            QVERIFY2(!run(made).designs.front().overloaded, made.text.c_str());
        }
    }

    void rowsCanBeKeptOut()
    {
        ImportArguments arguments = shop();
        arguments.noSamples = true;
        const Outcome made = import(arguments);
        QVERIFY(!made.has("sample =") && !made.has("Norway") && !made.has("9000"));
        QCOMPARE(*made.named(made.table("orders").columns, "customer_id").whales.at(0).rows, 0.1);
        QCOMPARE(made.operations(run(made), "by_order_no", "orders_with_order_lines"), 1.0);
    }

    void samplesAreFoundFromTheScenario()
    {
        ImportArguments arguments{.tables = {"purchases=" + m_orders},
                                  .output = m_folder.write("plans/2026/a.toml", "")};
        const Outcome made = import(arguments);
        QVERIFY(made.has("[table.purchases]\nsample = \"../../shop-orders.csv\""));
    }

    void manyStatementsStayShort()
    {
        std::string text = "query,calls,total_time\nSELECT sum(a) FROM rare_report,1,90000\n";
        for (int index = 0; index < 300; ++index)
            text += fmt::format("SELECT c{} FROM t{} WHERE id = $1,{},100\n", index, index % 100, 1000 + index);
        const Outcome made = import({.queries = m_folder.write("many.csv", text)});
        QCOMPARE(made.queries.size(), 40U);
        QCOMPARE(made.setAside(), 3U * (100 - 39));
        QVERIFY(made.has("[table.rare_report]"));
    }

    void aWriteKnowsWhatItsSubqueryFound()
    {
        const Outcome made =
            import({.queries = m_folder.write(
                        "sub.sql", "DELETE FROM posts WHERE id IN (SELECT post_id FROM flags WHERE id = 4)")});
        QCOMPARE(made.query("delete_posts_by_id").steps.at(1).where.at(0).text, "id");
    }

    void distantAncestorsAreLeftOut()
    {
        std::string schema = "CREATE TABLE t0 (id int PRIMARY KEY);";
        for (int index = 1; index < 250; ++index)
            schema += fmt::format("CREATE TABLE t{} (id int PRIMARY KEY, up int REFERENCES t{});", index, index - 1);
        const Outcome made =
            import({.schemas = {m_folder.write("chain.sql", schema)},
                    .queries = m_folder.write("two.sql",
                                              "SELECT 1 FROM t249 WHERE id = $1; SELECT 1 FROM t245 WHERE id = $1")});
        QCOMPARE(made.tables.size(), 6U); // From t249 to the parent of t245.
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("option");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("message");
        QTest::newRow("a slip") << "rows" << "order=5M" << "Did you mean \"orders\"";
        QTest::newRow("no table") << "rows" << "5M" << "unclear which table";
        QTest::newRow("fewer than the file") << "rows" << "orders=10" << "from 2,000";
        QTest::newRow("no number") << "rows" << "orders=lots" << "not a number";
        QTest::newRow("past the end") << "transaction" << "4,9" << "the file has 8 statements";
        QTest::newRow("set aside") << "transaction" << "7,4" << "transaction control";
        QTest::newRow("node type") << "node type" << "mediun" << "\"medium\"";
        QTest::newRow("a second file") << "file" << QString::fromStdString(helpdesk + "pg_stat_statements.csv")
                                       << "second file of queries";
        QTest::newRow("an archive") << "file" << QString::fromStdString(m_folder.write("db.dump", "PGDMP\x01"))
                                    << "pg_restore";
    }

    void mistakesAreNamed()
    {
        QFETCH(QString, option);
        QFETCH(QString, value);
        QFETCH(QString, message);
        ImportArguments arguments = shop();
        if (option == "node type")
            arguments.nodeType = value.toStdString();
        else
            (option == "rows"   ? arguments.rows
             : option == "file" ? arguments.files
                                : arguments.transactions)
                .push_back(value.toStdString());
        try {
            import(arguments);
            QFAIL("accepted");
        } catch (const InputError& error) {
            QVERIFY2(QString(error.what()).contains(message), error.what());
        }
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "tst_import.moc"
