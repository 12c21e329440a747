#include "tests/ui/window_driver.h"
#include "ui/report/preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

using namespace shardlab::ui;

class ExportTest : public WindowDriver {
    Q_OBJECT

    QDialog* m_dialog = nullptr;

    template <class Widget>
    Widget* part(const QString& name)
    {
        return m_dialog->findChild<Widget*>(name);
    }

    void toggle(const QString& name) { QTest::keyClick(part<QCheckBox>(name), Qt::Key_Space); }
    void awaitPreview() { QTRY_VERIFY_WITH_TIMEOUT(part<QPushButton>("write")->isEnabled(), patience); }

private slots:
    void theReportFollowsTheChoicesAndTheScenarioKeepsTheWords()
    {
        std::filesystem::copy_file(SHARDLAB_SOURCE_DIR "/tests/ui/report/review.toml", m_folder / "review.toml");
        startWindow();
        document().open(m_folder / "review.toml");
        settle();
        press(Qt::CTRL | Qt::Key_E);
        m_dialog = m_window->findChild<QDialog*>("export");
        QVERIFY(m_dialog != nullptr);
        awaitPreview();
        QVERIFY(part<QLabel>("keyValues")->text().contains("48127"));
        QTRY_VERIFY_WITH_TIMEOUT(named<report::Preview>("Preview")->pageCount() > 4, patience);

        part<QLineEdit>("title")->selectAll();
        QTest::keyClicks(part<QLineEdit>("title"), "Shard key review");
        toggle("mask");
        toggle("section latency");
        toggle("design by_tenant");
        QVERIFY(!part<QPushButton>("write")->isEnabled());
        awaitPreview();
        QTest::keyClick(part<QComboBox>("format"), Qt::Key_Down);
        chooseFile(m_folder / "out.html");
        QTest::mouseClick(part<QPushButton>("write"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(part<QLabel>("status")->text().startsWith("Wrote"), patience);

        QFile file(m_folder / "out.html");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray html = file.readAll();
        QVERIFY(html.contains("<h1>Shard key review</h1>") && html.contains("id=\"balance\""));
        QVERIFY(!html.contains("id=\"latency\"") && !html.contains("by_tenant") && !html.contains("corp.test"));

        QTest::keyClick(m_dialog, Qt::Key_Escape);
        QCOMPARE(document().outline()["report"]["title"].text, "Shard key review");
        QCOMPARE(document().outline()["report"]["mask_keys"].text, "true");
        document().history().undo();
        QVERIFY(!document().isModified());
    }
};

QTEST_MAIN(ExportTest)
#include "tst_export.moc"
