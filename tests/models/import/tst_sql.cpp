#include "models/import/query_file.h"
#include "models/import/schema.h"
#include "models/import/sql_tokens.h"
#include "models/import/table_queries.h"
#include "tests/support/shop_files.h"

#include <QTest>

#include <fmt/format.h>

using namespace shardlab;

namespace {

/// "read t [a b] x3 ~c; update u =d": the kind, the fixed columns, the length of a list, a range, and what is set.
QString describe(const sql::StatementShape& shape)
{
    static constexpr std::array kinds{"read", "insert", "update", "delete"};
    std::vector<std::string> uses;
    for (const sql::TableUse& use : shape.uses) {
        std::string text = fmt::format("{} {}", kinds.at(indexOf(use.kind)), use.table.name);
        text += use.fixed.empty() ? "" : fmt::format(" [{}]", fmt::join(use.fixed, " "));
        text += !use.keys ? " x?" : *use.keys > 1 ? fmt::format(" x{}", *use.keys) : "";
        for (const sql::RangeFilter& range : use.ranges)
            text += " ~" + range.column + (range.width ? fmt::format(":{}h", toSeconds(*range.width) / 3600) : "");
        text += use.kind == StatementKind::Update ? fmt::format(" ={}", fmt::join(use.written, " ")) : "";
        uses.push_back(text);
    }
    return QString::fromStdString(fmt::format("{}{}", fmt::join(uses, "; "), shape.setAside));
}

template <class Read>
QString refusal(Read read)
{
    try {
        read();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace

class SqlTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
    void shapes_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("shape");
        const auto row = [](const char* name, const char* sql, const char* shape) {
            QTest::newRow(name) << sql << shape;
        };
        row("equality", "SELECT * FROM t WHERE a = $1 AND 5 = b AND c <> 1", "read t [a b]");
        row("quoted", R"(SELECT "T".* FROM s."T" WHERE "T"."größe" = $1)", "read T [größe]");
        row("list", "SELECT 1 FROM t WHERE a IN ($1, $2, $3) AND b NOT IN (1)", "read t [a] x3");
        row("array", "SELECT 1 FROM t WHERE a = ANY($1)", "read t [a] x?");
        row("or of two columns", "SELECT 1 FROM t WHERE a = 1 OR b = 2", "read t");
        row("or of one column", "SELECT 1 FROM t WHERE (a = 1 AND b = 1) OR a = 2", "read t [a] x2");
        row("negation", "SELECT 1 FROM t WHERE NOT a = 1", "read t");
        row("two columns", "SELECT 1 FROM t WHERE a = b", "read t");
        row("row", "SELECT 1 FROM t WHERE (a, b) = ($1, $2)", "read t [a b]");
        row("cast and case", "SELECT 1 FROM t WHERE a::text = $1 AND lower(b) = lower($2)", "read t [a b]");
        row("other function", "SELECT 1 FROM t WHERE length(a) = 3", "read t");
        row("between", "SELECT 1 FROM t WHERE a BETWEEN '2025-01-01' AND '2025-01-03'", "read t ~a:48h");
        row("interval", "SELECT 1 FROM t WHERE a > now() - interval '7 days'", "read t ~a:168h");
        row("one day", "SELECT 1 FROM t WHERE a::date = $1", "read t ~a:24h");
        row("join", "SELECT 1 FROM t JOIN u ON u.t_id = t.id WHERE t.id = $1", "read t [id]; read u [t_id]");
        row("using", "SELECT 1 FROM t JOIN u USING (k) WHERE u.k = $1", "read t [k]; read u [k]");
        row("exists", "SELECT 1 FROM t WHERE EXISTS (SELECT FROM u WHERE u.k = t.k AND u.k = 1)",
            "read t [k]; read u [k]");
        row("subquery as value", "SELECT 1 FROM t WHERE k = (SELECT id FROM u WHERE e = $1)", "read t [k]; read u [e]");
        row("derived table", "SELECT 1 FROM (SELECT a AS b FROM t) d WHERE d.b = $1", "read t [a]");
        row("cte", "WITH c AS (SELECT * FROM t) SELECT 1 FROM c WHERE a = $1", "read t [a]");
        row("union", "SELECT a FROM t WHERE a = 1 UNION SELECT b FROM u", "read t [a]; read u");
        row("insert", "INSERT INTO t (a) VALUES (1), (2) ON CONFLICT DO NOTHING", "insert t x2");
        row("insert select", "INSERT INTO t SELECT * FROM u WHERE a = $1", "read u [a]; insert t");
        row("update", "UPDATE t SET a = 1, b = 2 FROM u WHERE u.k = t.k AND u.k = $1", "update t [k] =a b; read u [k]");
        row("delete", "DELETE FROM t WHERE a < $1", "delete t ~a");
        row("prepared", "PREPARE p AS SELECT 1 FROM t WHERE a = $1", "read t [a]");
        row("drivers", "SELECT 1 FROM `t` WHERE a=? AND b = :b AND c = %s AND d = %(d)s AND e = @e",
            "read t [a b c d e]");
        row("json operator", "SELECT 1 FROM t WHERE a = $1 AND tags ? 'x'", "read t [a]");
        row("catalogue", "SELECT * FROM pg_class", "system tables only");
        row("no table", "SELECT now()", "no table named");
        row("utility", "VACUUM t", "no SELECT, INSERT, UPDATE, DELETE or MERGE");
        row("cut off", "SELECT * FROM t WHERE", "not parsed: syntax error at end of input");
        row("a literal at fault", "SELECT 1 FROM t 'secret'", R"(not parsed: syntax error at or near "?")");
        QTest::newRow("a chain that would overflow the stack")
            << "SELECT 1" + QString("+1").repeated(200'000)
            << "not parsed: nested too deeply, past 2,000 words in one chain";
    }

    void shapes()
    {
        QFETCH(QString, sql);
        QTEST(describe(sql::shapeOf(sql.toStdString())), "shape");
    }

    void maskingLeavesNoValue()
    {
        QCOMPARE(sql::masked("SELECT t1.a /* Ann */ FROM t1\n WHERE a = 'it''s' AND b = E'\\'' AND c = $x$ ' $x$ AND d "
                             "= 1.5; -- Bo"),
                 "SELECT t1.a FROM t1 WHERE a = ? AND b = ? AND c = ? AND d = ?");
    }

    void aFileOfSqlIsCountedAndGrouped()
    {
        const QueryFile file = readQueryFile(m_folder.write("q.sql", "\xEF\xBB\xBF\\set id 5\r\n"
                                                                     "SELECT 1 FROM t WHERE a = 'x;\r\ny';\r\n"
                                                                     "SELECT 1 FROM t\r\n  WHERE a = 'z'; -- Again.\r\n"
                                                                     "-- name: pay\r\n-- calls: 30\r\nBEGIN;\r\n"
                                                                     "-- time: 2.5 ms\r\nUPDATE t SET b = 1;\r\n"
                                                                     "SELECT 1 FROM t WHERE a = $1; COMMIT"));
        QCOMPARE(file.statements.size(), 2U);
        QCOMPARE(file.statements[0].line, 2);
        QCOMPARE(file.statements[0].calls, 32.0);
        QCOMPARE(file.statements[1].timing->mean, 2.5);
        QCOMPARE(file.transactions.size(), 1U);
        QCOMPARE(file.transactions[0].name, "pay");
        QCOMPARE(*file.transactions[0].calls, 30.0);
        QCOMPARE(file.transactions[0].statements, (std::vector<std::size_t>{1, 0}));
    }

    void annotationsReadAsTheyAreTyped()
    {
        const QueryFile file = readQueryFile(m_folder.write("q.sql", "--calls:1 200\n-- time:2ms\nSELECT 1;"));
        QCOMPARE(file.statements[0].calls, 1200.0);
        QCOMPARE(file.statements[0].timing->mean, 2.0);
    }

    void tokensOfSeveralLinesEndWhereTheyShould()
    {
        const QueryFile file = readQueryFile(m_folder.write(
            "q.sql", "SELECT a, 'x\n'';\n', $f$\n$1; $g$\n$f$ /* /*\n*/ ;\n*/, E'\n\\';\n';\nSELECT b;"));
        QCOMPARE(file.statements.size(), 2U);
        QCOMPARE(sql::masked(file.statements[0].text), "SELECT a, ?, ? , ?");
        QCOMPARE(file.statements[1].line, 10);
    }

    void viewsOfNoTableDoNotMultiply()
    {
        // Each of seven views names the next thirty times, and the eighth names nothing.
        std::map<std::string, sql::Node> views{{"v7", sql::parse("SELECT 1").statement}};
        for (int level = 0; level < 7; ++level) {
            const std::vector next(30, fmt::format("v{}", level + 1));
            views[fmt::format("v{}", level)] =
                sql::parse(fmt::format("SELECT 1 FROM {}", fmt::join(next, ", "))).statement;
        }
        const auto find = [&](const sql::TableName& name) { return &views.at(name.name); };
        QCOMPARE(sql::shapeOf("SELECT 1 FROM v0", {.view = find}).setAside, "over 32 tables");
    }

    void exportsReadAlike_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("PostgreSQL 12") << QByteArray("query,calls,total_time,stddev_time\nSELECT 1,4,6,0.5\n");
        QTest::newRow("13, with planning")
            << QByteArray("calls,query,total_plan_time,total_exec_time,stddev_exec_time\n4,SELECT 1,2,4,0.5\n");
        QTest::newRow("from a spreadsheet")
            << QByteArray("Export\r\n\r\nQuery;Calls;Mean Time;Stddev Time\r\nSELECT 1;4;1,500;0,5\r\n");
        // Two calls of 1 ms and two of 2 ms have a mean of 1.5 and a deviation of 0.5.
        QTest::newRow("a row for each user")
            << QByteArray("query,calls,total_time,stddev_time\nSELECT 1,2,2,0\nSELECT 1,2,4,0\n");
    }

    void exportsReadAlike()
    {
        QFETCH(QByteArray, content);
        const QueryFile file = readQueryFile(m_folder.write("export.csv", content.toStdString()));
        QCOMPARE(file.statements.size(), 1U);
        QCOMPARE(file.statements[0].calls, 4.0);
        QCOMPARE(file.statements[0].timing->mean, 1.5);
        QCOMPARE(*file.statements[0].timing->deviation, 0.5);
    }

    void damageIsLocated_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("open quote") << QByteArray("SELECT 1;\nSELECT 'a;\n\n") << ":2: a quote or comment opens";
        QTest::newRow("open transaction") << QByteArray("SELECT 1;\nBEGIN;\nSELECT 2;") << ":2: the transaction";
        QTest::newRow("bad weight") << QByteArray("-- calls: many\nSELECT 1;") << ":2: the comment";
        QTest::newRow("only comments") << QByteArray("-- Nothing.\n") << "no statements";
        QTest::newRow("bad count") << QByteArray("query,calls\nSELECT 1,4\nSELECT a,-1\n") << ":3: column \"calls\"";
        QTest::newRow("no counts") << QByteArray("query,rows\nSELECT 1,4\n") << "no column \"calls\"";
    }

    void damageIsLocated()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const QString said = refusal([&] { return readQueryFile(m_folder.write("damaged", content.toStdString())); });
        QVERIFY2(said.contains(message), qPrintable(said));
    }

    void countsMayGroupThousands()
    {
        const QueryFile file =
            readQueryFile(m_folder.write("counts.csv", "query;calls\nSELECT a;50,000\nSELECT\u00A0a;50.000\n"));
        QCOMPARE(file.statements.size(), 1U);
        QCOMPARE(file.statements[0].calls, 100'000.0);
    }

    void aRealDumpGivesItsKeys()
    {
        const importing::Schema schema =
            importing::readSchema(SHARDLAB_SOURCE_DIR "/tests/models/import/helpdesk/schema.sql");
        QStringList found;
        for (const importing::DeclaredTable& table : schema.tables) {
            std::string text = fmt::format("{}({})", table.name.name, fmt::join(table.primaryKey, " "));
            for (const importing::ForeignKey& key : table.foreignKeys)
                text += fmt::format(" {}>{}", key.columns.front(), key.parent.name);
            found.append(QString::fromStdString(table.partitionOf ? "part of " + table.partitionOf->name : text));
        }
        QCOMPARE(found,
                 (QStringList{"events(id at) account_id>accounts", "part of events", "Comments(id) ticketId>tickets",
                              "accounts(id) plan_code>plans", "agents(id) account_id>accounts manager_id>agents",
                              "tickets(id) account_id>accounts agent_id>agents", "plans(code)"}));
        QVERIFY(schema.notes.empty());
    }

    void theRowsOfAFullDumpArePassedOver()
    {
        const auto file = m_folder.write("full.sql", "CREATE TABLE a (x text);\nCOPY a (x) FROM stdin;\nit's; /*\n\\.\n"
                                                     "CREATE TABLE b (y int REFERENCES a (x));\n");
        QCOMPARE(importing::readSchema(file).tables.back().foreignKeys.size(), 1U);
    }

    void aDataFileFindsItsStatements()
    {
        const QueryFile file = readQueryFile(m_folder.write("shop.csv", test::shopStatements));
        const std::vector<std::string> columns{"OrderNo", "StockCode"};
        for (const char* name : {"2025 Order Lines.csv.gz", "export.csv"}) {
            const TableQueries found = queriesOnTable(file, name, columns);
            QCOMPARE(found.table, "order_lines");
            QCOMPARE(found.queries.size(), 2U);
            QCOMPARE(found.queries[0].fixed, std::vector<std::string>{"OrderNo"});
            QCOMPARE(found.queries[0].weight, 3000.0);
            QCOMPARE(found.onOtherTables, 4U);
            QCOMPARE(found.setAside, 2U);
        }
        QVERIFY(
            refusal([&] { return queriesOnTable(file, "export.csv", {}); }).contains("no statement is on the table"));
    }
};

QTEST_GUILESS_MAIN(SqlTest)
#include "tst_sql.moc"
