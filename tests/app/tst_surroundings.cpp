#include "tests/support/program.h"

#include <QDir>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

using namespace shardlab;

namespace {

constexpr auto scenario = R"toml(format = 1
run = { duration = "20s", now = 2026-03-29T01:30:00 }
table.orders = { sample = "orders.csv" }
query.get = { table = "orders", where = ["CLIENT_ID"], service = "1.5ms" }
query.recent = { table = "orders", range = { column = "TIME", width = "6h" }, service = "2ms" }
clients.web = { rate = 1200.5, mix = { get = 9, recent = 1 } }
node_type.small = { workers = 2, price = 1234.5 }
design.by_client = { key = ["CLIENT_ID"], strategy = "hash", nodes = 3, node_type = "small" }
design.by_day = { extends = "by_client", key = ["day(TIME)"], strategy = "range" }
goals.p99 = "30ms"
search = { max_nodes = 3, simulations = 4, indexes = 0 }
)toml";

/// Its times have no zone, and cross the night in which Europe's clocks go forward.
QByteArray orders()
{
    QString text = "ID,CLIENT_ID,TIME,PRICE\n";
    const QDateTime first(QDate(2026, 3, 20), QTime(0, 0), Qt::UTC);
    for (int row = 0; row < 2000; ++row) {
        text += QString("%1,%2,%3,%4.25\n")
                    .arg(row + 1)
                    .arg(row * row % 311)
                    .arg(first.addSecs(row * 600LL).toString("yyyy-MM-dd hh:mm:ss"))
                    .arg(1000 + row % 97);
    }
    return text.toUtf8();
}

/// Past this size, a write kills the process, or fails if it ignores the signal.
void limitFiles(rlim_t bytes)
{
    const rlimit size{bytes, bytes};
    const rlimit noCore{};
    setrlimit(RLIMIT_FSIZE, &size);
    setrlimit(RLIMIT_CORE, &noCore);
}

void fillDisk()
{
    std::signal(SIGXFSZ, SIG_IGN);
    limitFiles(100);
}

void closePipes()
{
    std::array<int, 2> ends{};
    if (pipe(ends.data()) == 0 && close(ends[0]) == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
    }
}

} // namespace

/// The program on a machine that is not at its best, or is set up for another country.
class SurroundingsTest : public ProgramDriver {
    Q_OBJECT

    ProgramOutcome callAfter(const std::function<void()>& mishap, const QString& arguments)
    {
        QProcess process;
        process.setChildProcessModifier(mishap);
        start(process, arguments);
        return finish(process);
    }

    [[nodiscard]] QStringList files() const { return QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden); }

    static void addWriters()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("file");
        QTest::newRow("import") << "import orders.csv --force -o old.toml" << "old.toml";
        QTest::newRow("search") << "search s.toml -o old.toml" << "old.toml";
        QTest::newRow("calibrate in place") << "calibrate s.toml day.csv --write" << "s.toml";
        QTest::newRow("a small report") << "report s.toml --sections summary -o old.csv" << "old.csv";
        QTest::newRow("a large report") << "report s.toml --sections balance -o old.pdf" << "old.pdf";
    }

private slots:
    void init()
    {
        save("s.toml", scenario);
        save("orders.csv", orders());
        save("day.csv", "get,utilization\n400,10%\n800,20%\n1600,40%\n1200,30%\n");
        for (const char* name : {"old.toml", "old.csv", "old.pdf"})
            save(name, "# Precious\n");
    }

    void aFullDiskKeepsTheOldFile_data() { addWriters(); }
    void aFullDiskKeepsTheOldFile()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, file);
        const QByteArray before = load(file);
        const QStringList filesBefore = files();
        const ProgramOutcome outcome = callAfter(fillDisk, command);
        QCOMPARE(outcome.status, 4);
        QVERIFY2(outcome.err.contains("cannot write " + file + ": File too large"), qPrintable(outcome.err));
        QCOMPARE(load(file), before);
        QCOMPARE(files(), filesBefore);
    }

    void aKillInTheMiddleOfASaveKeepsTheOldFile_data() { addWriters(); }
    void aKillInTheMiddleOfASaveKeepsTheOldFile()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, file);
        const QByteArray before = load(file);
        QCOMPARE(callAfter([] { limitFiles(100); }, command).status, -1);
        QCOMPARE(load(file), before);
    }

    void aReadOnlyFolderKeepsTheOldFile_data() { addWriters(); }
    void aReadOnlyFolderKeepsTheOldFile()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, file);
        const QByteArray before = load(file);
        const QFile::Permissions usual = QFile::permissions(m_folder.path());
        QVERIFY(QFile::setPermissions(m_folder.path(), QFile::ReadOwner | QFile::ExeOwner));
        // Root, too, is to mind the permissions.
        const ProgramOutcome outcome = callAfter([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); }, command);
        QVERIFY(QFile::setPermissions(m_folder.path(), usual));
        QCOMPARE(outcome.status, 4);
        QVERIFY2(outcome.err.contains("cannot write " + file + ": Permission denied"), qPrintable(outcome.err));
        QCOMPARE(load(file), before);
    }

    void aFileThatCannotBeWrittenIsRefusedBeforeTheWork()
    {
        const ProgramOutcome outcome = call("report s.toml --set run.duration=100d -o nowhere/r.pdf");
        QCOMPARE(outcome.status, 4);
        QVERIFY2(outcome.err.contains("cannot write nowhere/r.pdf"), qPrintable(outcome.err));
    }

    void aPipeIsNotReplacedByAFile()
    {
        const std::string pipe = m_folder.filePath("pipe.toml").toStdString();
        QCOMPARE(mkfifo(pipe.c_str(), S_IRWXU), 0);
        QCOMPARE(call("import orders.csv -o pipe.toml").status, 4);
        QVERIFY(std::filesystem::is_fifo(pipe));
    }

    void aClosedPipeStillGetsTheFileWritten_data() { addWriters(); }
    void aClosedPipeStillGetsTheFileWritten()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, file);
        const QByteArray before = load(file);
        QCOMPARE(callAfter(closePipes, command).status, command.startsWith("report") ? 0 : 141);
        QVERIFY(load(file).size() > before.size());
    }

    void aSweepNeedsNoDiskUnlessItSaves()
    {
        const QString sweep = "sweep s.toml --vary design.by_client.nodes=3,4 --json";
        const ProgramOutcome outcome = callAfter(fillDisk, sweep);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(callAfter(fillDisk, sweep + " --save cut.sweep").status, 4);
        QCOMPARE(call(sweep + " --save cut.sweep").out, outcome.out);
    }

    void theLocaleAndTheZoneChangeNothing()
    {
        // Turkish has a decimal comma, and its I is no capital i. Egypt has digits of its own.
        const QTemporaryDir locales;
        QCOMPARE(QProcess::execute("localedef", {"-i", "tr_TR", "-f", "ISO-8859-9", locales.filePath("tr_TR")}), 0);
        const std::array<QStringList, 2> countries{{
            {"LOCPATH=" + locales.path(), "LC_ALL=tr_TR", "TZ=CET-1CEST,M3.5.0,M10.5.0/3",
             "LSAN_OPTIONS=detect_leaks=0"}, // glibc leaks its copy of LOCPATH.
            {"LANG=ar_EG.UTF-8", "TZ=<+0545>-5:45"},
        }};
        const auto answers = [this](const QStringList& environment) {
            QStringList all;
            for (const char* command :
                 {"run s.toml --details", "run s.toml --json --series", "analyze orders.csv --json",
                  "import orders.csv --force -o old.toml", "report s.toml -o r.html -o r.md -o r.csv"}) {
                const ProgramOutcome outcome = call(command, environment);
                all << QString::number(outcome.status) + outcome.out;
            }
            return all << load("old.toml") << load("r.html") << load("r.md") << load("r.csv");
        };
        const QStringList usual = answers({"LC_ALL=C.UTF-8", "TZ=UTC0"});
        QCOMPARE(usual.at(4), "0");
        for (const QStringList& country : countries)
            QCOMPARE(answers(country).join('\n').split('\n'), usual.join('\n').split('\n'));
    }
};

QTEST_GUILESS_MAIN(SurroundingsTest)
#include "tst_surroundings.moc"
