#include "models/scenario/fields.h"
#include "models/scenario/overrides.h"
#include "models/scenario/scenario.h"

#include <QFile>
#include <QTest>

#include <cmath>

using namespace shardlab;

namespace {

QString text(std::string_view view)
{
    return QString::fromUtf8(QByteArrayView{view});
}

QString referenceRow(const Setting& setting)
{
    QString takes = text(setting.accepts());
    for (const std::string_view toml : {setting.example, setting.otherForm}) {
        if (!toml.empty())
            takes.replace(text(toml), '`' + text(toml) + '`');
    }
    if (setting.element && setting.element != setting.type)
        takes += "; each " + text(setting.entry().accepts());
    if (setting.maxEntries > 0)
        takes +=
            QString{"; at most %1 entries"}.arg(QLocale{QLocale::English}.toString(qulonglong{setting.maxEntries}));

    QString fallback = setting.fallback.empty() ? text(setting.fallbackNote) : '`' + text(setting.fallback) + '`';
    QString meaning = text(setting.help);
    if (!setting.onlyWhen.key.empty())
        meaning += ". Only with `" + text(setting.onlyWhen.text()) + '`';
    return QString{"| `%1` | %2 | %3 | %4 |\n"}.arg(text(setting.key), meaning, takes,
                                                    setting.required ? "required" : fallback);
}

QString referencePage()
{
    QString page = "# Settings\n\n"
                   "Every key of a scenario file. [scenario.md](scenario.md) shows how they go together.\n\n"
                   "This page is generated from the declarations in `models/scenario`. To write it again, run\n"
                   "`SHARDLAB_UPDATE_DOCS=1 ctest --preset release -R tst_settings`.\n";
    for (const SectionInfo& section : sections()) {
        page += QString{"\n## %1\n\n%2."}.arg(text(section.path), text(section.help));
        if (section.includes)
            page += QString{" It also takes the keys under \"%1\"."}.arg(text(infoOf(*section.includes).path));
        page += "\n\n| Key | Meaning | Takes | Default |\n|---|---|---|---|\n";
        for (const Setting& setting : section.settings)
            page += referenceRow(setting);
    }
    return page;
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void declarationsAreConsistent()
    {
        Mistakes mistakes{"declarations"};
        for (const SectionInfo& section : sections()) {
            for (const Setting& setting : section.settings) {
                const std::string key{setting.key};
                QVERIFY2(findSetting(section.section, key) == &setting && !setting.help.empty(), key.c_str());
                QCOMPARE(std::isfinite(setting.maximum()), !setting.most.empty());
                QCOMPARE(std::isfinite(setting.minimum()), !setting.most.empty());
                QVERIFY2(setting.onlyWhen.key.empty() || findSetting(section.section, setting.onlyWhen.key),
                         key.c_str());
                for (const std::string_view value : setting.onlyWhen.values)
                    QCOMPARE(std::ranges::count(findSetting(section.section, setting.onlyWhen.key)->choices, value), 1);
                if (setting.fallback.empty())
                    continue;
                Item table;
                applyOverride(table, key + '=' + std::string{setting.fallback}, mistakes);
                QVERIFY2(checkValue(table.items.at(0), setting, setting.type, mistakes), key.c_str());
            }
        }
    }

    void choicesFollowTheirEnums()
    {
        const auto last = [](Section section, const char* key, auto value) {
            const auto& choices = findSetting(section, key)->choices;
            return choices.size() == indexOf(value) + 1 ? choices.back() : "";
        };
        QCOMPARE(last(Section::Column, "kind", ColumnKind::Reference), "reference");
        QCOMPARE(last(Section::Column, "largest", Order::Scattered), "scattered");
        QCOMPARE(last(Section::Query, "kind", StatementKind::Delete), "delete");
        QCOMPARE(last(Section::Query, "distribution", ServiceShape::Pareto), "pareto");
        QCOMPARE(last(Section::Design, "strategy", StrategyKind::Geo), "geo");
        QCOMPARE(last(Section::Design, "placement", HashPlacement::Rendezvous), "rendezvous");
        QCOMPARE(last(Section::Design, "write", WritePolicy::All), "all");
        QCOMPARE(last(Section::Design, "read", ReadPolicy::Any), "any");
        QCOMPARE(last(Section::Design, "commit", CommitProtocol::Eventual), "eventual");
        QCOMPARE(last(Section::Rebalance, "mode", MoveMode::Shutdown), "shutdown");
        QCOMPARE(last(Section::Rebalance, "by", Evenness::Load), "load");
        QCOMPARE(findSetting(Section::Event, "action")->choices.at(indexOf(ReshapeKind::Reshard)), "reshard");
    }

    void conditionsChain()
    {
        const Setting& points = *findSetting(Section::Design, "points");
        QVERIFY(hasUseWhen(Section::Design, points, "strategy", "hash"));
        QVERIFY(!hasUseWhen(Section::Design, points, "strategy", "range"));
        QVERIFY(!hasUseWhen(Section::Design, points, "placement", "jump"));
    }

    void theReferencePageIsCurrent()
    {
        QFile file{SHARDLAB_SOURCE_DIR "/docs/settings.md"};
        if (qEnvironmentVariableIsSet("SHARDLAB_UPDATE_DOCS")) {
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(referencePage().toUtf8());
            file.close();
        }
        QVERIFY(file.open(QIODevice::ReadOnly | QIODevice::Text));
        QVERIFY2(file.readAll() == referencePage().toUtf8(), "Run this test with SHARDLAB_UPDATE_DOCS=1");
    }
};

QTEST_APPLESS_MAIN(SettingsTest)
#include "tst_settings.moc"
