#include "tests/support/program.h"

#include <functional>

using namespace shardlab;

namespace {

using Content = std::function<QByteArray()>;

constexpr auto scenario =
    "format = 1\ntable.t = { rows = 9, columns.id.kind = 'sequence' }\nquery.q.table = 't'\nclients.c.rate = 1\n"
    "node_type.n.workers = 1\ndesign.d = { key = 'id', nodes = 1 }\n";
constexpr auto sweepHeader = R"({"axes":[{"path":"run.seed","values":["1"]}],"designs":["d"],"fingerprint":"",)"
                             R"("shardlab_sweep":1,"title":""})";

Content repeated(const QByteArray& start, const QByteArray& piece, int count, const QByteArray& end = "\n")
{
    return [=] { return start + piece.repeated(count) + end; };
}

/// In each piece, @ is its number and ^ that of the one before.
Content numbered(const QByteArray& start, const QByteArray& piece, int count, const QByteArray& end = "\n")
{
    return [=] {
        QByteArray text = start;
        for (int number = 1; number <= count; ++number)
            text +=
                QByteArray(piece).replace('@', QByteArray::number(number)).replace('^', QByteArray::number(number - 1));
        return text + end;
    };
}

/// A zstd frame (RFC 8878) of the start as it is, and then of blocks that each repeat one byte 128 Ki times.
Content packed(const QByteArray& start, char byte, int blocks)
{
    const auto header = [](qsizetype size, int kind) {
        const qsizetype bits = size << 3 | kind << 1;
        return QByteArray()
            .append(static_cast<char>(bits))
            .append(static_cast<char>(bits >> 8))
            .append(static_cast<char>(bits >> 16));
    };
    return [=] {
        const QByteArray block = header(1 << 17, 1) + byte + header(1, 0) + '\n';
        return QByteArray::fromHex("28b52ffd0058") + header(start.size(), 0) + start + block.repeated(blocks) +
               QByteArray::fromHex("010000");
    };
}

/// The command is a line for the shell, in which the file is called "in".
void row(
    const char* name, const QString& command, const QString& said, const Content& content = [] { return QByteArray(); })
{
    QTest::newRow(name) << command << said << content;
}

void addScenarioRows()
{
    const auto run = [](const char* name, const QString& said, const Content& content) {
        row(name, "shardlab run in", said, content);
    };
    run("nested lists", "24 levels", repeated("a = ", "[", 100'000));
    run("nested tables", "24 levels", repeated("a = ", "{ a = ", 100'000));
    run("a dotted key", "24 levels", repeated("a", ".a", 100'000, " = 1"));
    run("a dotted header", "24 levels", repeated("[a", ".a", 100'000, "]"));
    run("a large scenario", "16 MB", repeated("", "#", 16'000'001));
    run("many values", "2,500,000 values", repeated("a = [", "1,", 7'000'000, "]"));
    run("a long name over a long list", "250 MB", repeated(QByteArray(1'000'000, 'a') + " = [", "1,", 100'000, "]"));
    run("many dotted keys", "300,000 headers and dots", numbered("", "t@.a.b = 1\nt@.a.c = 1\n", 300'000));
    run("a chain of extends", "at most 64", numbered(scenario, "design.d@.extends = 'd^'\n", 2'000));
    run("a chain of references", "at most 200",
        numbered(scenario, "table.t@ = { rows = 9, columns.p = { kind = 'reference', table = 't^' } }\n", 2'000));
    run("a chain of follows", "at most 1,000",
        numbered("[table.t]\nrows = 9\n", "columns.c@ = { kind = 'integer', distinct = 9, follows = 'c^' }\n", 2'000));
    run("a list that many tables inherit", "more than 10,000,000", [] {
        return numbered(scenario, "table.t@ = { rows = 9, columns.id.kind = 'sequence' }\n", 199)() +
               numbered("design.r = { extends = 'd', strategy = 'range', boundaries = [", "@,", 60'000, "] }")();
    });
    row("an endless scenario", "yes | shardlab run /dev/stdin", "16 MB");
    row("a nested override", "shardlab run small.toml --set a=" + QString(5'000, '['), "neither TOML nor a word");
    row("a large sample", "truncate -s 101M in; shardlab run sampled.toml", "100 MB");
    row("a packed sample", "shardlab run sampled.toml", "1,000 times", packed("id\n1\n", ' ', 100'000));
    row("a large trace", "truncate -s 101M in; shardlab fit traced.toml", "100 MB");
}

void addDataRows()
{
    const auto analyze = [](const char* name, const QString& said, const Content& content) {
        row(name, "shardlab analyze in", said, content);
    };
    analyze("one long line", "1 MB", repeated("", "a", 2'000'000));
    analyze("a quote that never ends", "1 MB", repeated("a,b\n1,\"", "x\n", 1'000'000));
    analyze("many columns", "2,000 columns", repeated("", "a,", 400'000));
    analyze("a million columns", "1 MB", repeated("", "a,", 1'000'000));
    analyze("a compression bomb", "1,000 times", packed("id\n1\n", ' ', 100'000));
    analyze("nested documents", "100 levels",
            [] { return QByteArray("{\"a\":").repeated(50'000) + "1" + QByteArray(50'000, '}'); });
    analyze("many fields", "2,000 columns", numbered("", "{\"f@\":1}\n", 3'000));
    analyze("a long name over many fields", "10 kB",
            numbered("{\"" + QByteArray(900'000, 'a') + "\":{", "\"@\":1,", 1'900, "\"\":1}}"));
    row("an endless data file", "yes | shardlab analyze /dev/stdin", "not a regular file");
    row("an endless key", "yes | tr -d '\\n' | shardlab route --engine redis --shards 2", "1 MB");
    row("many measurements", "shardlab calibrate small.toml in", "20,000 rows", repeated("q,cpu\n", "1,5%\n", 20'001));
}

void addImportRows()
{
    const auto sql = [](const char* name, const QString& said, const Content& content) {
        row(name, "mv in in.sql; shardlab import in.sql", said, content);
    };
    sql("nested brackets", "2,000 words",
        [] { return "SELECT " + QByteArray(100'000, '(') + "1" + QByteArray(100'000, ')'); });
    sql("a long sum", "2,000 words", repeated("SELECT 1", " + 1", 100'000));
    sql("a long statement", "4 MB", repeated("SELECT ", "1,\n", 2'000'000));
    sql("a string that never ends", "4 MB", repeated("SELECT '", "x''\n", 2'000'000));
    sql("a comment that never ends", "4 MB", repeated("", "/*\n", 2'000'000));
    sql("many statements", "50,000 different statements", numbered("", "SELECT c@ FROM t;\n", 50'001));
    sql("many transactions", "50,000 different transactions", [] {
        QByteArray text;
        for (int pair = 0; pair < 50'001; ++pair)
            text += QString("BEGIN; SELECT a%1; SELECT b%2; END;\n").arg(pair / 250).arg(pair % 250).toUtf8();
        return text;
    });
    sql("many tables", "50,000 tables", numbered("", "CREATE TABLE t@ ();\n", 50'001));
    sql("a wide table", "2,000 columns", numbered("CREATE TABLE t (", "c@ int,", 2'000, "c int);"));
    sql("columns that are inherited often", "1,000,000 columns", [] {
        return numbered("CREATE TABLE t (", "c@ int,", 99, "c int);\n")() +
               numbered("", "CREATE TABLE t@ () INHERITS (t);\n", 10'000)();
    });
    sql("a chain of foreign keys", "1,000 ancestors",
        numbered("", "CREATE TABLE t@ (id int PRIMARY KEY, p int REFERENCES t^);\n", 1'003));
    row("statistics of many tables", "shardlab import in", "50,000 tables",
        numbered("tablename,attname,n_distinct\n", "t@,id,-1\n", 50'001));
}

void addResultRows()
{
    row("an endless line of a sweep", "(cat header; yes | tr -d '\\n') | shardlab merge /dev/stdin", "4 MB");
    row("endless lines of a sweep", "(cat header; yes '') | shardlab merge /dev/stdin", "100,000 lines");
    row("a nested sweep", "shardlab merge in", "holds no sweep", repeated("{\"title\":", "[", 1'000'000));
    row("nested results", "shardlab diff in in", "32 levels", repeated("", "[", 1'000'000));
    row("a long list of results", "shardlab diff in in", "10,000 entries",
        repeated(R"({"designs":[)", "{},", 1'000'000));
    row("large results", "truncate -s 501M in; shardlab diff in in", "500 MB");
}

} // namespace

/// Each row of docs/limits.md that a file can pass, under a cap on memory and on processor time.
class InputLimitsTest : public ProgramDriver {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        save("small.toml", scenario);
        save("sampled.toml", QByteArray(scenario).replace("rows = 9, columns.id.kind = 'sequence'", "sample = 'in'"));
        save("traced.toml", QByteArray(scenario).replace("rate = 1", "trace.file = 'in'"));
        save("header", QByteArray(sweepHeader) + '\n');
    }

    void isRefused_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("said");
        QTest::addColumn<Content>("content");
        addScenarioRows();
        addDataRows();
        addImportRows();
        addResultRows();
    }

    void isRefused()
    {
        QFETCH(QString, command);
        QFETCH(QString, said);
        QFETCH(Content, content);
        save("in", content());
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer) ||               \
    __has_feature(thread_sanitizer)
        const QString caps; // A sanitizer reserves terabytes of addresses, and is slow.
#else
        const QString caps = "ulimit -v 2000000; ulimit -t 20; ";
#endif
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.start("sh", {"-c", caps + R"(shardlab() { "$0" "$@"; }; )" + command, SHARDLAB_PROGRAM});
        const ProgramOutcome outcome = finish(shell);
        QVERIFY2(outcome.err.contains(said), qPrintable(outcome.err.right(300)));
        QCOMPARE(outcome.status, 2);
    }
};

QTEST_GUILESS_MAIN(InputLimitsTest)
#include "tst_input_limits.moc"
