#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "tests/support/program.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTextDocument>
#include <QXmlStreamReader>

using namespace shardlab;

namespace {

const QString oddName = "=1+1 <b>分片</b> [x](y)";
const QRegularExpression drawing("<svg.*?</svg>", QRegularExpression::DotMatchesEverythingOption);

bool isXml(const QByteArray& text)
{
    QXmlStreamReader reader(text);
    while (!reader.atEnd())
        reader.readNext();
    return !text.isEmpty() && !reader.hasError();
}

} // namespace

class ReportTest : public ProgramDriver {
    Q_OBJECT

    QJsonDocument m_run;

    /// What a reader sees of a report, on one line.
    QString textOf(const QString& name)
    {
        QTextDocument document;
        if (name.endsWith(".html")) {
            document.setHtml(QString(load(name)).remove(drawing));
        } else if (name.endsWith(".md")) {
            document.setMarkdown(QString(load(name)).replace("<br>", " "));
        } else if (name.endsWith(".pdf")) {
            QProcess reader;
            reader.start("pdftotext", {"-raw", m_folder.filePath(name), "-"});
            document.setPlainText(finish(reader).out);
        } else {
            document.setPlainText(load(name));
        }
        return document.toPlainText().simplified();
    }

    static void addFormats(const QStringList& suffixes)
    {
        QTest::addColumn<QString>("suffix");
        for (const QString& suffix : suffixes)
            QTest::newRow(qPrintable(suffix)) << suffix;
    }

private slots:
    void initTestCase()
    {
        save("review.toml", contentsOf(SHARDLAB_SOURCE_DIR "/tests/ui/report/review.toml"));
        m_run = call("run review.toml --json").json();
        QCOMPARE(m_run["designs"].toArray().size(), 2);
        const QString outputs = "-o %1.pdf -o %1.html -o %1.md -o %1.csv -o %1.json";
        const ProgramOutcome plain = call("report review.toml " + outputs.arg("plain"));
        QCOMPARE(plain.status, 0);
        QVERIFY2(plain.err.contains("--mask"), qPrintable(plain.err));
        QCOMPARE(call("report review.toml --mask " + outputs.arg("masked")).status, 0);
    }

    void documentsHaveTheFiguresOfTheRun_data() { addFormats({"pdf", "html", "md"}); }

    void documentsHaveTheFiguresOfTheRun()
    {
        QFETCH(QString, suffix);
        const QString text = textOf("plain." + suffix);
        QVERIFY(text.contains(m_run["verdict"]["text"].toString().left(40)));
        const QString intervals = text.section("95% intervals", 1);
        for (const QJsonValue design : m_run["designs"].toArray()) {
            // The whole row, so that no figure can stand in for another.
            QString row = design["name"].toString();
            for (const Metric metric : {Metric::P50, Metric::P99, Metric::P999, Metric::Errors, Metric::Utilization}) {
                const double value =
                    design["headline"][QString::fromStdString(std::string{infoOf(metric).key})]["value"].toDouble();
                row += ' ' + QString::fromStdString(formatMetric(metric, value));
            }
            QVERIFY2(intervals.contains(row), qPrintable(row + " is not in " + intervals.left(400)));
            QVERIFY(
                text.contains(QString::fromStdString(formatBytes({design["rebalance"]["bytes_moved"].toDouble()}))));
        }
    }

    void theJsonIsTheRunAndThePlan()
    {
        QJsonObject report = QJsonDocument::fromJson(load("plain.json")).object();
        const QJsonArray plans = call("plan review.toml --json").json()["designs"].toArray();
        QJsonArray designs = report["designs"].toArray();
        for (qsizetype index = 0; index < designs.size(); ++index) {
            QJsonObject design = designs[index].toObject();
            QCOMPARE(design.take("capacity"), plans[index]);
            designs[index] = design;
        }
        report["designs"] = designs;
        QCOMPARE(report, m_run.object());
    }

    void theCsvHasTheFiguresOfTheRun()
    {
        QMap<QString, double> figures;
        for (const QString& line : QString(load("plain.csv")).split("\r\n"))
            figures[line.section(',', 0, -2)] = line.section(',', -1).toDouble();
        const QJsonValue design = m_run["designs"][0];
        QCOMPARE(figures["by_tenant,overall,,latency_ms.p99"], design["latency_ms"]["p99"].toDouble());
        QCOMPARE(figures["by_tenant,overall,,rebalance.bytes_moved"], design["rebalance"]["bytes_moved"].toDouble());
        QCOMPARE(figures["by_tenant,queries,get,requests.offered"],
                 design["queries"]["get"]["requests"]["offered"].toDouble());
        QCOMPARE(figures["by_tenant,nodes,3,utilization"], design["nodes"][3]["utilization"].toDouble());
        QCOMPARE(figures["by_tenant,shards,11,bytes"], design["shards"][11]["bytes"].toDouble());
        QVERIFY(figures.contains("\"'" + oddName + "\",overall,,latency_ms.p99"));
        QVERIFY(std::ranges::none_of(figures.keys(), [](const QString& key) { return key.startsWith('='); }));
    }

    void textStaysText_data() { addFormats({"pdf", "html", "md"}); }

    void textStaysText()
    {
        QFETCH(QString, suffix);
        const QString text = textOf("plain." + suffix).section("To reproduce it", 0, -2);
        for (const QString& words : {oddName, QString("Orders <i>&amp;</i> 訂單"), QString("*sum* | all"),
                                     QString("Storage team"), QString("<script>alert(1)</script> # not a heading")})
            QVERIFY2(text.contains(words), qPrintable(words));
    }

    void thePageIsSelfContained()
    {
        const QString html = load("plain.html");
        QVERIFY(!html.contains("<script") && !html.contains("<b>分片"));
        QVERIFY(!html.contains(QRegularExpression("(src|href)=\"(?!#|data:)|url\\((?!#)|@import")));
        int drawings = 0;
        for (const QRegularExpressionMatch& svg : drawing.globalMatch(html))
            drawings += isXml(svg.captured().toUtf8()) ? 1 : 0;
        QCOMPARE(drawings, html.count("<figcaption>"));
        QCOMPARE_GE(drawings, 8);
    }

    void markdownFindsItsImages()
    {
        int images = 0;
        for (const auto& link : QRegularExpression("^![[].*][(](.*)[)]$", QRegularExpression::MultilineOption)
                                    .globalMatch(QString(load("plain.md"))))
            images += isXml(load(link.captured(1))) ? 1 : 0;
        QCOMPARE(images, load("plain.html").count("<figcaption>"));
    }

    void maskingLeavesNoValue_data() { addFormats({"pdf", "html", "md", "csv", "json"}); }

    void maskingLeavesNoValue()
    {
        QFETCH(QString, suffix);
        // Not as digits of a longer number.
        for (const char* value : {R"((?<![\d.])48127(?!\d))", "boss@", R"(tenant (= )?7\b)"}) {
            QVERIFY2(textOf("plain." + suffix).contains(QRegularExpression(value)), value);
            QVERIFY2(!textOf("masked." + suffix).contains(QRegularExpression(value)), value);
        }
        QVERIFY(!load("masked." + suffix).contains("corp.test"));
        QVERIFY(textOf("masked." + suffix).contains("tenant = «"));
    }

    void aKeyThatOnlyAMoveNamesIsMasked()
    {
        save("heavy.toml",
             "format = 1\nrun.duration = '5s'\nquery.q = { table = 't', where = 'k' }\nclients.c.rate = 5\n"
             "table.t = { rows = 90_000_000, columns.k.kind = 'category', "
             "columns.k.values = { 'Big Co. Ltd' = 27, b = 1, c = 1, e = 1 } }\n"
             "node_type.n.workers = 1\nevent = [{ at = '1s', action = 'add_nodes', count = 1 }]\n"
             "design.d = { key = 'k', nodes = 2, shards = 4 }\n");
        QCOMPARE(call("report heavy.toml --sections rebalance --mask -o heavy.md").status, 0);
        QVERIFY2(textOf("heavy.md").contains("one key, k = «1», has 90%"), load("heavy.md"));
    }

    void assumptionsSayWhereTheyCameFrom()
    {
        const QString text = textOf("plain.html");
        QVERIFY(text.contains(QRegularExpression("rows 1,000,000 ?counted in production measured")));
        QVERIFY(text.contains(QRegularExpression("rate 900; mix .*? assumed")));
        QVERIFY(text.contains(QRegularExpression("working_set 20%[^ ]* default")));
        QCOMPARE(call("report review.toml --sections assumptions --set table.orders.rows=5000 -o set.html").status, 0);
        QVERIFY(textOf("set.html").contains(QRegularExpression("rows 5,000; .*? assumed")));
    }

    void itsOwnCommandGivesTheSameReport()
    {
        QCOMPARE(call("report review.toml --design by_tenant --set \"run.seed=9\" --sections "
                      "reproduce,latency,failures -o part.md")
                     .status,
                 0);
        const QString first = load("part.md");
        QCOMPARE(first.count("\n## "), 2); // Nothing fails.
        QVERIFY(!first.section("To reproduce it", 0, 0).contains("分片"));
        const QString command = QRegularExpression("shardlab (report .*) -o ").match(first).captured(1);
        QCOMPARE(call(command + " --threads 1 -o part.md").status, 0);
        QCOMPARE(QString(load("part.md")), first);
    }

    void badTargetsLoseNothing()
    {
        save("rows.csv", "id,tenant,mail\n1,7,a\n");
        save("sampled.toml", "format = 1\ntable.t.sample = 'rows.csv'\nquery.q.table = 't'\nclients.c.rate = 1\n"
                             "node_type.n.workers = 1\ndesign.d = { key = 'id', nodes = 1 }\n");
        QCOMPARE(call("report sampled.toml -o ./rows.csv").status, 2);
        QCOMPARE(load("rows.csv"), "id,tenant,mail\n1,7,a\n");
        QCOMPARE(call("report review.toml -o review.docx").status, 2);
        QVERIFY(call("report review.toml -o r.pdf --sections latncy").err.contains("Did you mean \"latency\""));
        const ProgramOutcome nowhere = call("report sampled.toml --sections limits -o absent/r.pdf");
        QVERIFY2(nowhere.status == 4 && nowhere.err.contains("absent/r.pdf"), qPrintable(nowhere.err));
    }
};

QTEST_MAIN(ReportTest)
#include "tst_report.moc"
