#include "ui/document/document.h"
#include "ui/window/fit_action.h"

#include <QAction>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;

class TracedDocumentTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;
    static constexpr const char* example = SHARDLAB_SOURCE_DIR "/scenarios/replayed-trace.toml";

private slots:
    void aCopyElsewhereNamesTheSameTrace()
    {
        const QTemporaryDir folder;
        Document document;
        document.open(example);
        QVERIFY(!document.saveAs(folder.filePath("copy.toml").toStdString()));
        const std::string named = document.outline()["clients"]["shop"]["trace"]["file"].text;
        QVERIFY(
            equivalent(document.file().parent_path() / named, SHARDLAB_SOURCE_DIR "/scenarios/data/shop-trace.csv"));
    }

    void fittingIsOneEdit()
    {
        Document document;
        QAction* fit = makeFitAction(document, &document);
        QVERIFY(!fit->isEnabled());
        document.open(example);
        const std::string before = document.text();
        fit->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!fit->isEnabled(), patience);
        QVERIFY(document.text().find("rate = 266.667") != std::string::npos); // 8,000 requests in 30 s.
        QVERIFY(document.outline()["query"]["view"]["pick"]["heavy"]["4812"]);
        document.history().undo();
        QCOMPARE(document.text(), before);

        QSignalSpy refusals{&document, &Document::editRefused};
        document.type(before + "[clients.other]\nrate = 1\n");
        fit->trigger();
        QTRY_COMPARE_WITH_TIMEOUT(refusals.size(), 1, patience);
        QVERIFY(refusals.front().front().toString().contains("\"other\" sends query \"view\" too"));
    }
};

QTEST_MAIN(TracedDocumentTest)
#include "tst_traced_document.moc"
