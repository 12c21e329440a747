#include "models/scenario/read.h"
#include "tests/ui/full_disk.h"
#include "tests/ui/window_driver.h"
#include "ui/document/files.h"
#include "ui/pages/figure_export.h"
#include "ui/pages/figure_view.h"
#include "ui/report/write.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace shardlab;
using namespace shardlab::ui;
namespace fs = std::filesystem;

namespace {

/// Room for a lock file, and for nothing that matters.
constexpr rlim_t littleRoom = 200;

QByteArray contentsOf(const fs::path& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

std::map<fs::path, QByteArray> filesIn(const fs::path& folder)
{
    std::map<fs::path, QByteArray> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[entry.path()] = contentsOf(entry.path());
    }
    return files;
}

} // namespace

/// Whatever the window fails to write, the old file stays whole, the user is told why, and no work is lost.
class FailedWritesTest : public WindowDriver {
    Q_OBJECT

    QString m_told;

    void openChangedScenario()
    {
        openSmallScenario();
        change("# Changed\n");
    }

    void change(const std::string& more)
    {
        document().edit("more", [&](const std::string& text) { return text + more; });
    }

    void expectMessage()
    {
        m_told.clear();
        whenShown<QMessageBox>([this](QMessageBox& box) {
            m_told = box.text();
            box.accept();
        });
    }

    void verifyWorkIsKept()
    {
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), smallScenario);
        QCOMPARE(document().file(), m_folder / "shop.toml");
        QCOMPARE(document().text(), smallScenario + "# Changed\n");
        QVERIFY(m_window->isVisible() && m_window->isWindowModified());
    }

    QString recoveryFolder() { return QString::fromStdString((m_folder / "recovery").string()); }

    QByteArray recoveryCopies()
    {
        QByteArray all;
        for (const QFileInfo& copy : QDir(recoveryFolder()).entryInfoList({"*.toml"}))
            all += contentsOf(copy.filesystemFilePath());
        return all;
    }

private slots:
    void cleanup() { m_window.reset(); }

    /// First, while the process has one thread to fork.
    void aKillInTheMiddleOfASave()
    {
        const fs::path file = m_folder.write("killed.toml", smallScenario);
        const pid_t child = fork();
        if (child == 0) {
            const FullDisk disk(littleRoom);
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            writeAtomically(file, smallScenario + "# Changed\n");
            std::_Exit(0);
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QCOMPARE(WTERMSIG(status), SIGKILL);
        QCOMPARE(loadScenarioText(file), smallScenario);
    }

    void aFullDisk_data()
    {
        QTest::addColumn<int>("bytes");
        QTest::newRow("within Qt's buffer") << 1'000;
        QTest::newRow("past it") << 100'000;
    }

    void aFullDisk()
    {
        QFETCH(int, bytes);
        const fs::path file = m_folder.write("old.txt", "old");
        const auto before = filesIn(file.parent_path());
        bool refused = false;
        try {
            const FullDisk disk(bytes - 1);
            writeAtomically(file, std::string(bytes, 'x'));
        } catch (const std::system_error& error) {
            refused = QString(error.what()).contains("old.txt: File too large");
        }
        QVERIFY(refused);
        QVERIFY(filesIn(file.parent_path()) == before);
    }

    void saving()
    {
        openChangedScenario();
        {
            const FullDisk disk(littleRoom);
            expectMessage();
            press(QKeySequence::Save);
        }
        QVERIFY2(m_told.contains("shop.toml could not be saved") && m_told.contains("too large"), qPrintable(m_told));
        verifyWorkIsKept();
        press(QKeySequence::Save);
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), document().text());
    }

    void savingOnTheWayOut()
    {
        openChangedScenario();
        whenShown<QMessageBox>([this](QMessageBox& question) {
            question.button(QMessageBox::Save)->click();
            expectMessage();
        });
        {
            const FullDisk disk(littleRoom);
            m_window->close();
        }
        QVERIFY(m_told.contains("could not be saved"));
        verifyWorkIsKept();
    }

    void savingWhereNothingCanBeWritten()
    {
        openChangedScenario();
        QCOMPARE(document().saveAs(m_folder.write("plain", "") / "shop.toml").value_or(""), "Not a directory");
        verifyWorkIsKept();
    }

    void theRecoveryCopy()
    {
        openSmallScenario();
        m_window->keepRecoveryCopies(recoveryFolder());
        change("# Once\n");
        QTRY_VERIFY_WITH_TIMEOUT(recoveryCopies().endsWith("# Once\n"), patience);
        {
            const FullDisk disk(littleRoom);
            change("# Twice\n");
            std::ignore = QTest::qWaitFor([this] { return !notices().isEmpty(); }, patience);
        }
        QVERIFY(notices().contains("No recovery copy") && notices().contains("too large"));
        QVERIFY(recoveryCopies().endsWith("# Once\n"));

        // What a crash left stays until the window that recovers it has a copy of its own.
        startWindow();
        m_window->keepRecoveryCopies(recoveryFolder());
        {
            const FullDisk disk(littleRoom);
            click("Recover");
            std::ignore = QTest::qWaitFor([this] { return notices().contains("No recovery copy"); }, patience);
        }
        QCOMPARE(document().text(), smallScenario + "# Once\n");
        QVERIFY(recoveryCopies().endsWith("# Once\n"));
    }

    void theSettings()
    {
        openSmallScenario();
        const fs::path settings = QSettings().fileName().toStdString();
        const QByteArray before = contentsOf(settings);
        QVERIFY(before.contains("shop.toml"));
        const fs::path other = m_folder.write((std::string(littleRoom, 'n') + ".toml").c_str(), smallScenario);
        {
            const FullDisk disk(littleRoom);
            document().open(other);
            m_window->close();
        }
        QVERIFY(notices().contains("cannot be remembered") && notices().contains("too large"));
        QCOMPARE(contentsOf(settings), before);
    }

    void aChart()
    {
        openSmallScenario();
        const fs::path file = m_folder.write("chart", "old");
        FigureExport& exports = named<FigureView>("Latency by percentile")->exports();
        for (const FigureFormat format : {FigureFormat::Png, FigureFormat::Svg, FigureFormat::Csv}) {
            {
                const FullDisk disk(10);
                expectMessage();
                exports.save(format, file);
                std::ignore = QTest::qWaitFor([this] { return !m_told.isEmpty(); }, patience);
            }
            QVERIFY(m_told.contains("too large"));
            QCOMPARE(contentsOf(file), "old");
        }
    }

    void aReport_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"report.pdf", "report.html", "report.md", "report.csv", "report.json"})
            QTest::newRow(name) << name;
    }

    void aReport()
    {
        QFETCH(QString, name);
        const Folder folder;
        const auto write = [&](const std::string& text) {
            const report::Study study = report::study({text, m_folder / "shop.toml"}, {}, false).value();
            report::write(study,
                          std::make_shared<report::Report>(report::compose(study, {"balance", "latency"}).report),
                          folder / qPrintable(name));
        };
        write(smallScenario);
        const auto before = filesIn(folder / ".");
        qsizetype largest = 0;
        for (const auto& [file, bytes] : before)
            largest = std::max(largest, bytes.size());
        bool refused = false;
        try {
            const FullDisk disk(largest * 3 / 4); // The smaller images of the Markdown fit.
            write(replaced(smallScenario, "rate = 200", "rate = 300"));
        } catch (const std::system_error& error) {
            refused = QString(error.what()).contains("too large");
        }
        QVERIFY(refused);
        QVERIFY(filesIn(folder / ".") == before);
    }
};

QTEST_MAIN(FailedWritesTest)
#include "tst_failed_writes.moc"
