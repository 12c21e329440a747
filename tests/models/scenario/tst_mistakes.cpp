#include "tests/models/scenario/fixture.h"

#include <QTest>

using namespace shardlab;
using namespace shardlab::testing;

// Declared first, since moc loses its way in raw strings.
class MistakesTest : public QObject {
    Q_OBJECT

private slots:
    void oneMistakeGetsOneMessage_data();
    void oneMistakeGetsOneMessage();
    void allComeInOnePassByLine();
    void syntaxErrorsHaveALineAndARemedy();
    void anOverrideIsBlamedForItself();
    void messagesKeepControlCharactersOut();
    void excessIsRefused();
    void onlyFilesCanBeLoaded();
};

namespace {

/// `line` is some text of the line that is at fault, and `words` some of the message.
void row(const QString& edits, const char* line, const char* words)
{
    QTest::addRow("%s: %s", line, words) << edits << QString{line} << QString{words};
}

// clang-format off
void addValueRows()
{
    row("-format", "", "format is missing");
    row("format = 2; future = 1", "format", "A newer Shardlab is needed");
    row("design.d.shrads = 4", "shrads", R"(design.d.shrads: is not a setting. Did you mean "shards"?)");
    row("-design.d.nodes; design.d.ndoes = 4", "ndoes", R"(Did you mean "nodes"?)");
    row("design.d.workers = 4", "workers", "It belongs under node_type.NAME");
    row("design.d.engine = \"citrus\"", "engine", "Did you mean \"citus\"?");
    row("design.d.nodes = 1000000000000", "nodes", "from 1 to 100_000");
    row("design.d.nodes = 2.5", "nodes", "a whole number");
    row("design.d.nodes = \"4\"", "nodes", "without quotes");
    row("clients.c.rate = -5", "rate", "cannot be -5");
    row("clients.c.rate = nan", "rate", "cannot be nan");
    row("clients.c.rate = inf", "rate", "cannot be inf");
    row("table.orders.rows = 1e300", "1e300", "cannot be 1e+300");
    row("query.q.service = \"1parsec\"", "service", "the units are ns, us, ms");
    row("query.q.service = 5", "service", "a duration");
    row("run.duration = \"1e308y\"", "duration", "cannot be");
    row(R"(run.duration = "5m"; run.warmup = "2min")", "duration", "min, h");
    row("run.warmup = \"1min\"", "warmup", "leaves nothing of a run of 60s");
    row("run.now = \"yesterday\"", "now", "a date");
    row("run.now = 0001-01-01", "now", "from 1900");
    row("goals.errors = 0.01", "errors", "a share");
    row("query.q = 5", "q = 5", "Give a table");
    row("-node_type", "format", "node_type is missing");
    row("-table; tabel.orders.rows = 1", "tabel", R"(Did you mean "table"?)");
}

void addTableRows()
{
    const QString tenant = "table.orders.columns.tenant_id.";
    row("-table.tenants.rows", "[table.tenants]", "rows is missing");
    row("-table.orders.columns", "[table.orders]", "has no columns");
    row("table.orders.sample = \"x.csv\"", "sample", "cannot go with columns");
    row("-table.orders.columns; table.orders.sample = \"none.csv\"", "sample", "none.csv");
    row("table.orders.columns.id.kind = \"sequense\"", "sequense", R"(Did you mean "sequence"?)");
    row("table.orders.columns.id.skew = 1", "skew", R"(no use without kind = "integer" or "reference")");
    row(tenant + R"(table = "tenant"; query.q.knows = ["tenant_id.country"])", "reference", R"(Did you mean "tenants"?)");
    row(tenant + "table = \"orders\"", "reference", "its own ancestor");
    row(R"(table.tenants.columns.last = { kind = "reference", table = "orders" })", "\"tenants\"", "its own ancestor");
    row(tenant + "follows = \"tenant_id.country\"", "follows", "follow itself");
    row(tenant + R"(skew = { top = "10%", share = "5%" })", "skew", "at least their even share, 10%");
    row(tenant + R"(heavy = { 1001 = {} }; goals.tenant.1001.p99 = "1s")", "heavy", "from 1 to 1,000");
    row(tenant + R"(heavy = { 1 = { rows = "60%" }, 2 = { rows = "40%" } })", "heavy", "under 100%");
    row(tenant + R"(heavy = { 1 = { name = "a" }, 2 = { name = "a" } })", "heavy", "names two tenants");
    row(tenant + R"(heavy = { 1 = { traffic = "60%" } }; )" +
        R"(table.tenants.columns.plan = { kind = "integer", distinct = 3, heavy = { 2 = { traffic = "50%" } } })",
        "60%", "and its ancestors sum to 110%");
    row(R"(table.tenants.columns.country.values = ["DE", "DE"])", "values", "listed twice");
}

void addTrafficRows()
{
    row("query.q.table = \"order\"", "\"order\"", R"(Did you mean "orders"?)");
    row("query.q.where = [\n  \"id\",\n  \"att\",\n]", "att", R"(Did you mean "at"?)");
    row("query.q.where = [\"country\"]", "where", R"(Did you mean "tenant_id.country")");
    row("query.q.where = [\"id.x\"]", "where", "is not a reference");
    row("query.q.where = [\"mnth(at)\"]", "where", R"(Did you mean "month"?)");
    row("query.q.where = [\"month(id)\"]", "where", "month takes times");
    row("query.q.where = [\"mod(id, 0)\"]", "where", "needs a number from 1");
    row("query.q.where = [\"hash(day(at), 4)\"]", "where", "cannot be nested");
    row("query.q.where = [\"suffix(id, 5)\"]", "where", "at most 4 characters");
    row("query.q.where = [\"prefix(at, 2)\"]", "where", "generated time");
    row("query.q.kind = \"insert\"", "where", "has no use without kind");
    row("query.q.cv = 2", "cv", R"(no use without distribution = "lognormal")");
    row("query.q.distribution = \"lognorml\"; query.q.cv = 2", "lognorml", R"(Did you mean "lognormal"?)");
    row("query.q.distribution = \"pareto\"; query.q.tail_index = 1", "tail_index", "above 1");
    row(R"(query.q.service = { p50 = "8ms", p99 = "1ms" })", "p99", "times p50");
    row(R"(query.q.range = { column = "at", width = "3y" })", "width", "wider than the values");
    row(R"(query.q.range = { column = "at", width = 30 })", "width", "a duration");
    row(R"(query.q.pick = { by = "day(at) " })", "pick", "cannot be a function");
    row(R"(-query.q.where; query.q.steps = [{ table = "orders" }])", "table = \"orders\"", "no use beside steps");
    row("clients.c.users = 5", "users", "cannot go with rate");
    row("-clients.c.rate", "[clients.c]", "has no load");
    row("clients.c.think = \"1s\"", "think", "no use without users");
    row("clients.c.mix = { qq = 1 }", "mix", R"(Did you mean "q"?)");
    row("clients.c.mix = { q = 0 }", "mix", "no weight above 0");
    row("clients.c.only = { country = [\"de\"] }", "only", R"(Did you mean "DE"?)");
    row("clients.c.only = { tenant_id = [1001] }", "only", "from 1 to 1,000");
    row("clients.c.only = { colour = [1] }", "only", R"(no column "colour")");
}

void addDesignRows()
{
    const QString heirs = R"(; design.e.extends = "d"; design.f.extends = "e")";
    const QString range = "design.d.strategy = \"range\"; design.d.";
    const QString lookup = "design.d.strategy = \"lookup\"; design.d.";
    row("design.d.key = [\"tenant_idd\"]" + heirs, "tenant_idd", R"(Did you mean "tenant_id"?)");
    row("design.d.key = [\"country\"]" + heirs, "[\"country\"]", R"(table.orders.key = ["tenant_id.country"])");
    row(R"(design.d.key = ["id"]; design.d.table.tenant.key = "tenant_id")", "table.tenant.", R"(Did you mean "tenants"?)");
    row("-design.d.key" + heirs, "[design.d]", "key is missing");
    row("design.d.extends = \"f\"" + heirs, "\"e\"", "extend itself");
    row("design.e.extends = \"dd\"", "dd", R"(Did you mean "d"?)");
    row("design.e.extend = \"d\"", "extend", R"(Did you mean "extends"?)");
    row("design.d.boundaries = [1]" + heirs, "boundaries", R"(no use without strategy = "range")");
    row(range + "points = 5", "points", R"(no use without strategy = "hash")");
    row(range + "boundaries = [5, 5]" + heirs, "boundaries", "not above the boundary before");
    row(range + "boundaries = [\"x\"]", "boundaries", "Give a whole number");
    row(range + "boundaries = [5]" + heirs + "; design.e.shards = 3", "shards = 3", "make 2 shards, not 3 shards");
    row("design.d.placement = \"rendezvous\"; design.d.shards = 1025", "rendezvous", "at most 1024");
    row("design.d.placement = \"ring\"; design.d.shards = 200_000", "ring", "20,000,000 points");
    row("design.d.shard_nodes = [0, 4]" + heirs, "shard_nodes", "names node 4");
    row("design.d.shard_nodes = [0, 1]; design.d.shards = 3", "shard_nodes", "shard_nodes lists 2");
    row(lookup + "directory = { 1 = 4 }" + heirs, "directory", "Use shards 0 to 3");
    row(lookup + "directory = { 1 = 3 }; design.d.pin = { 2 = \"shard\" }", "directory", "which is pinned");
    row(lookup + "directory = { 1 = 0 }; design.d.pin = { 01 = \"shard\" }", "pin", "already has a shard");
    row(lookup + "pin = { 1 = \"nod\" }", "pin", R"(Did you mean "node"?)");
    row(lookup + "pin = { 1 = \"shard\" }; design.d.shards = 1", "pin", "no shard for the other keys");
    row(lookup + "pin = { 1 = \"node\" }; design.d.nodes = 1; design.d.shards = 4", "pin", "no node for the other keys");
    row(lookup + "pin = { 1 = \"node\" }; design.d.shard_nodes = [0, 1, 1]", "shard_nodes", "shares node 1");
    row("node_type.big.workers = 64" + heirs, "nodes = 4", "Add node_type");
    row("design.d.node_type = [\"n\"]", "node_type = ", "and their types 1");
    row(geo("design.d.zones.eu = [\"DE\"]"), "zones", R"(no zone lists "FR")");
    row(geo(R"(design.d.zones.us = ["US", "DE"])"), "zones", "listed twice");
    row(geo("design.d.shards = 1"), "zones", R"(no shard starts in region "eu")");
    row(geo("design.e = { extends = \"d\", nodes = { eu = 2 } }"), "extends", R"(no shard starts in region "us")");
    row(geo("design.d.within.strategy = \"geo\""), "within", "zones cannot have zones");
    row(geo("design.d.table.orders = { key = \"id\", zones = { eu = [1] } }"), "eu = [1]", "Add default_zone");
    row(geo("clients.c.region = \"EU\""), "region = ", R"(Did you mean "eu"?)");
    row(geo("clients.c.region = \"asia\""), "region = ", "to network.between");
}

void addEventAndGoalRows()
{
    row(R"(event = [{ at = "1s", action = "fail_node", node = 4 }])", "event", R"(event.0.node: design "d" has no node 4)");
    row(R"(event = [{ at = "1s", action = "fail_node" }])", "event", "node is missing");
    row(R"(event = [{ at = "1s", action = "slow_node", node = 0, factor = 0 }])", "event", "above 0");
    row(R"(event = [{ at = "1min", action = "scale_traffic", factor = 2 }])", "event", "not before the end");
    row("goals.storage = \"80%\"", "storage", "has no storage");
    row("goals.query.z.p99 = \"1s\"", "goals", "there is no query");
    row("goals.query.q.cost = 5", "cost", "It belongs under goals");
}

void addLimitAndTrafficRows()
{
    const QString write = "query.q.kind = 'update'; ";
    const QString acme = "table.orders.columns.tenant_id.heavy = { 7 = { name = 'Acme' } }; ";
    row("node_type.n.preset = 'meduim'; goals.storage = '80%'", "preset", R"(Did you mean "medium"?)");
    row("node_type.n.preset = 'router'; goals.storage = '80%'", "storage", "has no storage");
    row("node_type.n.bandwidth = '10GB'", "bandwidth", "Gbit/s");
    row("node_type.n.disk_read = '1ms'", "disk_read", "has no use without memory");
    row("query.q.lock = true", "lock", "has no use without kind");
    row("query.q.transaction = true", "transaction", "writes nothing");
    row("query.q.join = ['orders']", "join", "already reads");
    row("query.q.join = [{ service = '1ms' }]", "join", "table is missing");
    row("table.logs = { rows = 5, columns.tenant_id.kind = 'sequence' }; query.q.join = ['logs']", "join", "no reference links");
    row(write + "query.q.sets = ['tenant_id.country']", "sets", "column of another table");
    row("clients.c.retries = 1; clients.c.backoff_factor = 2", "backoff_factor", "has no use without backoff");
    row("clients.c.cycle = { period = '5ms' }", "cycle", "more than 10,000 periods");
    row("growth.rows = 4", "rows", "a share");
    row("goals.residency = [{ rows = { country = ['ES'] }, regions = ['default'] }]", "residency", "no row has");
    row(regions("goals.residency = [{ rows = { country = ['DE'] }, regions = ['ue'] }]"), "residency", R"(Did you mean "eu"?)");
    row(acme + "goals.isolation = ['Acme']", "isolation", "must hold lists");
    row(acme + "goals.isolation = [['Acme', 7]]", "isolation", "twice");
    row(acme + "goals.isolation = [['Acne']]", "isolation", R"(Did you mean "Acme"?)");
    row(events({"action = 'scale_traffic'"}), "event", "factor is missing");
    row(events({"action = 'scale_traffic', factor = 2, ramp = '5s', for = '4s'"}), "event", "ramp is longer");
    row(events({"action = 'scale_traffic', factor = 2, designs = ['d']"}), "event", "has no use");
    row(events({"action = 'heat_key', key = 7, share = '9%'"}), "event", "one column and one value");
    row(events({"action = 'heat_key', key = { tenant = 7 }, share = '9%'"}), "event", R"(Did you mean "tenant_id"?)");
    row(events(QStringList(17, "action = 'heat_key', key = { id = 7 }, share = '1%'")), "event", "at most 16");
    row("design.d.cache = { hit = '9%' }; " + events({"action = 'cold_cache'"}), "event", "for is missing");
    row(events({"action = 'cold_cache', for = '1s'"}), "event", "no design has a cache");
}

void addClusterRows()
{
    const QString range = "design.d.strategy = 'range'; ";
    const QString view = "design.d.view.v = { table = 'orders', queries = ['q'] }; ";
    const QString third = "network.between = [{ regions = ['eu', 'us'], rtt = '9ms' }, { regions = ['eu', 'ap'], rtt = '9ms' }]; ";
    row("design.d.replicas = 5", "replicas", "5 copies need as many nodes, and there are only 4");
    row("design.d.write = 'all'", "write", "has no use without replicas");
    row(geo("design.d.replicas = 2"), "replicas", R"(only 1 in zone "us")");
    row(geo("design.d.primary_region = 'eu'"), "primary_region", "its own primaries");
    row(regions("design.d.primary_region = 'usa'"), "primary_region", R"(Did you mean "us"?)");
    row(regions("design.d.primary_region = 'us'; design.d.shard_nodes = [0]"), "primary_region", "cannot go with shard_nodes");
    row(regions(third + "design.d.primary_region = 'ap'"), "primary_region", "for the primaries");
    row(regions(third + "design.d.replicas = 2; design.d.replica_regions = ['ap']"), "replica_regions", "for replicas");
    row(regions("design.d.replicas = 3; design.d.replica_regions = ['us']"), "replicas", "with these replica_regions");
    row(regions(third + "design.d.nodes = { us = 1, ap = 1 }; design.d.replicas = 2"), "nodes", "no round trip");
    row(regions(third + "design.d.coordinator = { nodes = { ap = 1 } }"), "nodes", "no round trip");
    row("design.d.rebalance = { split_size = '1GB' }", "rebalance", "only ranges split");
    row(range + "design.d.rebalance = { split_load = 5, merge_load = 5 }", "rebalance", "not below split_load");
    row("design.d.rebalance = { mode = 'offline', freeze = '1s' }", "rebalance", "has no use without mode");
    row("design.d.quota = { burst = '2s' }", "quota", "limits nothing");
    row("design.d.coordinator = { service = '1ms' }", "coordinator", "nodes is missing");
    row("design.d.coordinator = { nodes = 99_999 }", "coordinator", "comes to 100,003 nodes");
    row("query.q.kind = 'update'; design.d.cache = { hit = '9%', queries = ['q'] }", "cache", "reads nothing");
    row("design.d.salt = { ways = 5 }", "salt", "5 ways over 4 shards");
    row("design.d.salt = { ways = 2, keys = [[1, 2]] }", "salt", "a value for each of");
    row(range + "design.d.salt = { ways = 2 }", "salt", "has no use without strategy");
    row(geo("design.d.within = { salt = { ways = 2 } }"), "within", "within a zone");
    row("design.d.table.orders = { strategy = 'lookup', lookup = { nodes = 1 } }", "lookup", "one directory");
    row("design.d.table.tenants = { copied = true, key = ['country'] }", "copied", "copied whole");
    row("design.d.table.tenants = { shards = 2 }", "shards", "has no use without nodes");
    row(geo("design.d.table.tenants = { nodes = 2 }"), "tenants", "cannot have zones");
    row("design.d.index.i = { table = 'orders' }", "index", "key is missing");
    row("design.d.index.i = { table = 'orders', key = ['idd'] }", "index", R"(Did you mean "id"?)");
    row("design.d.table.tenants.copied = true; design.d.index.i = { table = 'tenants', key = 'country' }", "index", "copies");
    row("design.d.view.v = { table = 'tenants', queries = ['q'] }", "view", R"(does not read "tenants")");
    row(view + "design.d.view.w = { table = 'orders', queries = ['q'] }", "w =", "another view");
    row("design.d.fragment.f = { table = 'orders', share = '70%' }", "fragment", "nodes is missing");
    row("design.d.fragment.f = { table = 'orders', share = '70%', nodes = 1 }; "
        "design.d.fragment.g = { table = 'orders', share = '30%', nodes = 1 }", "30%", "take 100%");
}

void addClusterEventRows()
{
    const QString heir = "design.e = { extends = 'd', strategy = 'lookup' }; ";
    const QString pool = "design.d.table.tenants.nodes = 1; ";
    const QString failNew = "action = 'fail_node', node = 4";
    const auto event = [](const QString& edits, const QStringList& settings, const char* words) {
        row(edits + events(settings), "event", words);
    };
    event("", {"action = 'add_nodes'", failNew}, "count is missing");
    event("", {"action = 'add_node', count = 1", failNew}, R"(Did you mean "add_nodes"?)");
    event("", {"action = 'add_nodes', count = 1, node_type = 'x'"}, "there is no node type");
    event("", {"action = 'add_nodes', count = 100_000"}, "comes to 100,004 nodes");
    event("", {"action = 'add_nodes', count = 1, for = '1s'"}, R"(has no use with action = "add_nodes")");
    event(regions(), {"action = 'add_nodes', count = 1, region = 'usa'"}, R"(Did you mean "us"?)");
    event("", {failNew, "action = 'add_nodes', count = 1"}, "has no node 4 yet");
    event("", {"action = 'balance', designs = ['x']"}, "there is no design");
    event("", {"action = 'remove_nodes'"}, "removes nothing");
    event("", {"action = 'remove_nodes', count = 1, nodes = [1]"}, "cannot go with nodes");
    event("", {"action = 'remove_nodes', count = 4"}, "no node for the shards");
    event("", {"action = 'remove_nodes', count = 5"}, "lacks that many nodes");
    event("design.d.replicas = 3; ", {"action = 'remove_nodes', count = 2"}, "3 copies need as many nodes");
    event(geo(), {"action = 'remove_nodes', nodes = [0]"}, R"(no node in "us" for its zone)");
    event(pool, {"action = 'remove_nodes', nodes = [4]"}, "keeps node 4");
    event("", {"action = 'remove_nodes', count = 1", "action = 'move_shard', shard = 0, node = 3"}, "no node 3 at that time");
    event("", {"action = 'move_shard', shard = 4, node = 0"}, "has no shard 4");
    event(pool, {"action = 'move_shard', shard = 4, node = 0"}, "keeps shard 4");
    event(heir, {"action = 'move_key', key = 7, node = 0"}, "only a lookup can move a single key");
    event(heir, {"action = 'move_key', key = 'x', node = 0, designs = 'e'"}, "is not a value of");
    event(heir, {"action = 'split_shard', shard = 0"}, "designs = [...]");
    event("", {"action = 'reshard', to = 'd'"}, "is already sharded as");
    event(heir + "design.e.index.i = { table = 'orders', key = 'id' }; ", {"action = 'reshard', to = 'e'"}, "side stores");
    event(geo("design.e = { extends = 'd', strategy = 'hash', nodes = { eu = 2 } }; "), {"action = 'reshard', to = 'd'"}, "for its zone");
    event("", {"action = 'fail_node', tier = 'coordinator', node = 0"}, "has nodes in that tier");
    event("design.d.coordinator.nodes = 2; ", {"action = 'fail_node', tier = 'coordinator', node = 2"}, "from 0 to 1");
    event(regions(), {"action = 'fail_region'"}, "region is missing");
    event(regions("design.d.nodes = { eu = 2 }; "), {"action = 'fail_region', region = 'us'"}, "has nodes in that region");
}
// clang-format on

} // namespace

void MistakesTest::oneMistakeGetsOneMessage_data()
{
    QTest::addColumn<QString>("edits");
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("words");
    addValueRows();
    addTableRows();
    addTrafficRows();
    addDesignRows();
    addEventAndGoalRows();
    addLimitAndTrafficRows();
    addClusterRows();
    addClusterEventRows();
}

void MistakesTest::oneMistakeGetsOneMessage()
{
    QFETCH(QString, edits);
    QFETCH(QString, line);
    QFETCH(QString, words);
    const std::string text = edited(edits);
    const auto mistakes = mistakesIn(text);
    const QString all = InputError{mistakes}.what();
    QVERIFY2(mistakes.size() == 1 && all.contains(words), qPrintable(all));
    QVERIFY(!mistakes.front().remedy.empty());
    QCOMPARE(mistakes.front().origin.file, "shop.toml");
    const QString blamed = QString::fromStdString(text).split('\n').value(mistakes.front().origin.line - 1);
    QVERIFY2(blamed.contains(line), qPrintable(blamed));
}

void MistakesTest::allComeInOnePassByLine()
{
    const std::string text = edited(R"(design.d.nodes = 0; query.q.where = "idd"; table.orders.rows = -1; title = [])");
    std::vector<std::string> keys;
    for (const Diagnostic& mistake : mistakesIn(text))
        keys.push_back(mistake.origin.key);
    QCOMPARE(keys, (std::vector<std::string>{"title", "table.orders.rows", "query.q.where", "design.d.nodes"}));
}

void MistakesTest::syntaxErrorsHaveALineAndARemedy()
{
    for (const auto& [text, words] : {std::pair{"format = 1\nrtt = 5ms", "in quotes"},
                                      {"format = 1\nformat = 1", "once"},
                                      {"format = 1\na = 1\rb = 1", "line breaks"},
                                      {"format = 1\na\u00a0= 1", "no-break space"},
                                      {"format = 1\n```", "Markdown"},
                                      {"format = 1\ntitle = “a”", "straight quotes"},
                                      {"format = 1\nsample = \"C:\\data\"", "backslash"},
                                      {"format = 1\ntitle = \"caf\xe9 au lait\"", "UTF-8"}}) {
        const Diagnostic mistake = mistakesIn(text).at(0);
        QVERIFY2(mistake.text().starts_with("shop.toml:2: ") && mistake.remedy.find(words) != std::string::npos,
                 mistake.text().c_str());
    }
}

void MistakesTest::anOverrideIsBlamedForItself()
{
    for (const auto& [argument, words] : {std::pair{"design.dd.nodes=3", R"(Did you mean "d"?)"},
                                          {"design.d.node=3", R"(Did you mean "nodes"?)"},
                                          {"desing.d.nodes=3", R"(Did you mean "design"?)"},
                                          {"table.orders.columns.idd.kind=uuid", R"(Did you mean "id"?)"},
                                          {"design.d.nodes=many", "a whole number"},
                                          {"design.d.nodes.eu=1", "not a table"},
                                          {"design.d.key=[id]", "from the shell"},
                                          {"design.d.nodes", "a dotted key and a value"}}) {
        const QString all = InputError{mistakesIn(soundScenario, {argument})}.what();
        QVERIFY2(all.startsWith(QString{"--set %1: "}.arg(argument)) && all.contains(words) && !all.contains('\n'),
                 qPrintable(all));
    }
}

void MistakesTest::messagesKeepControlCharactersOut()
{
    const QString all = InputError{mistakesIn(edited(R"(design.d."\u001b[2J" = 1; query.q.table = "a\nb")"))}.what();
    QVERIFY2(!all.contains('\x1b') && all.count('\n') == 1, qPrintable(all));
}

void MistakesTest::excessIsRefused()
{
    const auto repeated = [](const char* text, int count) { return QString{text}.repeated(count).toStdString(); };
    for (const std::string& text :
         {repeated("a.", 500'000) + "a = 1", "a = " + repeated("[", 500'000), "[" + repeated("\",\".", 500'000) + "a]"})
        QVERIFY(mistakesIn(text).at(0).problem.starts_with("nests more than"));
    QVERIFY(mistakesIn(repeated("# sixteen bytes\n", 1'000'001)).at(0).problem.starts_with("is larger than"));

    std::string flood;
    for (int key = 0; key < 5000; ++key)
        flood += "key" + std::to_string(key) + " = 1\n";
    QCOMPARE(mistakesIn(flood).size(), 101U);
}

void MistakesTest::onlyFilesCanBeLoaded()
{
    QCOMPARE(mistakesIn("# Nothing\n").at(0).problem, "is empty");
    QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = loadScenarioText(SHARDLAB_SOURCE_DIR));
    QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = loadScenarioText(SHARDLAB_SOURCE_DIR "/none.toml"));
}

QTEST_APPLESS_MAIN(MistakesTest)
#include "tst_mistakes.moc"
