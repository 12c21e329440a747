#include "models/placement/key_router.h"
#include "models/placement/layout.h"
#include "models/placement/real_hash.h"
#include "tests/support/draft.h"

#include <QFile>

using namespace shardlab;

namespace {

struct Vector {
    QString type;
    QString key;
    std::size_t shards = 0;
    std::string hash;
    std::uint32_t shard = 0;
};

std::vector<Vector> vectorsOf(const QString& system)
{
    QFile file{SHARDLAB_SOURCE_DIR "/tests/models/placement/vectors/" + system + ".tsv"};
    std::vector<Vector> vectors;
    if (!file.open(QIODevice::ReadOnly))
        return vectors;
    for (const QString& line : QString::fromUtf8(file.readAll()).split('\n', Qt::SkipEmptyParts).mid(1)) {
        const QStringList cells = line.split('\t');
        vectors.push_back({cells[0], cells[1], cells[2].toUInt(), cells[3].toStdString(), cells[4].toUInt()});
    }
    return vectors;
}

/// Where a design puts a vector's key. An integer is a value of a sequence, and anything else a category.
std::size_t simulatedShard(const QString& system, const Vector& vector)
{
    const QStringList types = vector.type.split('|');
    const QStringList texts = types.size() > 1 ? vector.key.split('|') : QStringList{vector.key};
    std::string columns;
    std::vector<std::string> names;
    std::vector<std::string> typeNames;
    KeyValue values;
    for (qsizetype part = 0; part < types.size(); ++part) {
        const std::string text = texts[part].toStdString();
        const auto number = types[part].startsWith("int") ? parseValue(text, ValueType::Integer) : std::nullopt;
        values.push_back(number.value_or(text));
        typeNames.push_back(types[part].toStdString());
        columns += fmt::format(", {} = {{ kind = {} }}", names.emplace_back(fmt::format("k{}", part)),
                               number ? "'sequence'" : fmt::format("'category', values = [{}]", tomlString(text)));
    }
    const Scenario scenario = readScenario(
        fmt::format(
            "format = 1\ntable.t = {{ rows = 1, columns = {{ {} }} }}\nquery.q.table = 't'\nclients.c.rate = 1\n"
            "node_type.n = {{}}\ndesign.d = {{ nodes = 1, shards = {}, hash = '{}', key = {}, key_type = {} }}",
            columns.substr(1), vector.shards, system.toStdString(), tomlStrings(names), tomlStrings(typeNames)),
        "vectors.toml");
    const Workload workload{scenario};
    const Layout layout{workload, scenario.designs.front()};
    const auto key = encodeKey({.data = &workload.data()}, values);
    return indexOf(layout.table({}).placement->shardFor(key.value()));
}

std::string refusalOf(const char* system, std::size_t shards, const char* type, const char* key)
{
    try {
        return KeyRouter{system, shards, type}.route(key, {"keys", 3}).hash;
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace

class RealHashesTest : public QObject {
    Q_OBJECT

private slots:
    void keysLandWhereRealSystemsPutThem_data()
    {
        QTest::addColumn<QString>("system");
        for (const char* system : {"cassandra", "citus", "elasticsearch", "jump", "kafka", "ketama", "librdkafka",
                                   "mongodb", "postgres", "redis", "vitess-hash", "vitess-xxhash"})
            QTest::newRow(system) << system;
    }

    void keysLandWhereRealSystemsPutThem()
    {
        QFETCH(QString, system);
        const std::vector<Vector> vectors = vectorsOf(system);
        QCOMPARE(vectors.size(), 150U);
        for (const Vector& vector : vectors) {
            const RoutedKey routed = KeyRouter{system.toStdString(), vector.shards, vector.type.toStdString()}.route(
                vector.key.toStdString(), {});
            QCOMPARE(routed.hash.c_str(), vector.hash.c_str());
            QCOMPARE(routed.shard, vector.shard);
            QCOMPARE(simulatedShard(system, vector), vector.shard);
        }
    }

    /// From the tests of Azure's JavaScript SDK, hashing/v2.spec.ts.
    void cosmosKeysAreTheSdks()
    {
        const auto keyOf = [](const KeyCell& cell) { return showHash(HashKind::CosmosDb, {&cell, 1}); };
        QCOMPARE(keyOf({.text = "redmond"}), "22E342F38A486A088463DFF7838A5963");
        QCOMPARE(keyOf({.text = ""}), "32E9366E637A71B4E710384B2F4970A0");
        QCOMPARE(keyOf({.text = "aa"}), "05033626483AE80D00E44FBD35362B19");
        QCOMPARE(keyOf({.isNull = true}), "378867E4430E67857ACE5C908374FE16");
        QCOMPARE(keyOf({.type = KeyType::Int64, .number = 123456789}), "1F56D2538088EBA82CCF988F36E16760");
        QCOMPARE(keyOf({.decimal = 5.5}), "0E2EE47829D1AF775EEFB6540FD1D0ED");
        const RoutedKey nested = KeyRouter{"cosmosdb", 4, "text|int32"}.route("redmond|5", {});
        QCOMPARE(nested.hash, "22E342F38A486A088463DFF7838A596319C08621B135968252FB34B4CF66F811");
        QCOMPARE(nested.shard, 2U); // 0x22 of 0x40.
    }

    void elasticsearchHasTwoRules()
    {
        QCOMPARE(KeyRouter("elasticsearch", 6, "text").route("654321", {}).shard, 4U);
        QCOMPARE(KeyRouter("elasticsearch-modulo", 6, "int64").route("654321", {}).shard, 2U);
        for (const Vector& vector : vectorsOf("elasticsearch")) {
            const auto shards = static_cast<std::int64_t>(vector.shards);
            QCOMPARE(KeyRouter("elasticsearch-modulo", vector.shards, "text").route(vector.key.toStdString(), {}).shard,
                     (std::stoll(vector.hash) % shards + shards) % shards);
        }
    }

    void badInputIsExplained()
    {
        QCOMPARE(refusalOf("mongo", 2, "text", "a"), R"(--engine: cannot be "mongo". Did you mean "mongodb"?)");
        QVERIFY(refusalOf("dynamodb", 2, "text", "a").starts_with("--engine: dynamodb does not publish its hash"));
        QVERIFY(refusalOf("cockroachdb", 2, "text", "a").starts_with("--engine: cockroachdb places keys by range"));
        QVERIFY(refusalOf("redis", 16'385, "text", "a").starts_with("--shards: redis has at most 16,384 shards"));
        QVERIFY(refusalOf("citus", 2, "text|text", "a|b").starts_with("--type: citus takes a key of at most 1 part"));
        QVERIFY(refusalOf("vitess-hash", 2, "text", "a").starts_with("--type: vitess-hash takes only integers"));
        QVERIFY(refusalOf("kafka", 2, "int32", "2147483648")
                    .starts_with(R"(keys:3: "2147483648" is not of the type int32)"));
        QVERIFY(refusalOf("postgres", 2, "uuid", "57c665dd").starts_with("keys:3: "));
        QVERIFY(refusalOf("postgres", 2, "text|text", "a").starts_with(R"(keys:3: "a" has too few parts)"));
    }
};

QTEST_APPLESS_MAIN(RealHashesTest)
#include "tst_real_hashes.moc"
