#include "models/core/diagnostic.h"
#include "models/scenario/document.h"
#include "models/scenario/edit.h"

#include <QTest>

#include <algorithm>
#include <map>
#include <random>

using namespace shardlab;

namespace {

std::string crlf(const QString& text)
{
    return "\xEF\xBB\xBF" + QString{text}.replace('\n', "\r\n").toStdString();
}

KeyPath keys(const QString& dotted)
{
    return parseKeyPath(dotted.toStdString());
}

void addColumns()
{
    for (const char* name : {"before", "path", "after"})
        QTest::addColumn<QString>(name);
}

void row(const char* name, const QString& before, const QString& path, const QString& after)
{
    QTest::newRow(name) << before << path << after;
}

/// Every scalar and list of a text by its path, as the parser sees them. The editor does not rely on its positions.
using Leaves = std::map<KeyPath, std::string>;

void gather(const Item& item, const KeyPath& path, Leaves& leaves)
{
    if (!item.isTable()) {
        for (const Item& entry : item.asList())
            leaves[path] += entry.text + ';';
        return;
    }
    for (const Item& entry : item.items) {
        KeyPath longer = path;
        longer.push_back(entry.key);
        gather(entry, longer, leaves);
    }
}

Leaves leavesOf(const std::string& text)
{
    Leaves leaves;
    gather(parseDocument(text, "edited"), {}, leaves);
    return leaves;
}

bool startsWith(const KeyPath& path, const KeyPath& prefix)
{
    return std::ranges::mismatch(path, prefix).in2 == prefix.end();
}

} // namespace

class EditTest : public QObject {
    Q_OBJECT

private slots:
    void setsAValue_data()
    {
        addColumns();
        row("keeps a trailing comment", "[a]\nx = 1   # one\n", "a.x", "[a]\nx = 9   # one\n");
        row("on the first line", "x = 1\ny = 2\n", "x", "x = 9\ny = 2\n");
        row("after wide letters", "t = { \"é𝄞\" = \"片\", x = 1 }\n", "t.x", "t = { \"é𝄞\" = \"片\", x = 9 }\n");
        row("under a dotted key", "[t]\nc.id = { k = 1 }\n", "t.c.id.k", "[t]\nc.id = { k = 9 }\n");
        row("a list of several lines", "x = [\n 1, # ]\n 2,\n] # end\ny = 1\n", "x", "x = 9 # end\ny = 1\n");
        row("a string that looks like a section", "s = '''\n[a]\nx = 1''''\n[a]\nx = 1\n", "a.x",
            "s = '''\n[a]\nx = 1''''\n[a]\nx = 9\n");
        row("a date with a space", "x = 2025-01-01 10:00:00 # c\n", "x", "x = 9 # c\n");
        row("a quoted key", "[ d . \"a]b\" ]\n'x=' = 1\n", "d.'a]b'.'x='", "[ d . \"a]b\" ]\n'x=' = 9\n");
        row("the second event", "[[e]]\nx = 1\n[[e]]\nx = 1\n", "e.1.x", "[[e]]\nx = 1\n[[e]]\nx = 9\n");
        row("inside a list", "s = [{ x = 1 }, { x = 1 }]\n", "s.1.x", "s = [{ x = 1 }, { x = 9 }]\n");
        row("a new key precedes the next section's comment", "[a]\n  y = 1 # c\n\n# About b\n[b]\n", "a.x",
            "[a]\n  y = 1 # c\n  x = 9\n\n# About b\n[b]\n");
        row("a new key in an empty section", "[a] # c\n[b]\n", "a.x", "[a] # c\nx = 9\n[b]\n");
        row("a new key with no final line break", "y = 0\n[a]\ny = 1", "a.x", "y = 0\n[a]\ny = 1\nx = 9");
        row("a new key at the top", "y = 1\n\n[a]\n", "x", "y = 1\nx = 9\n\n[a]\n");
        row("a new key in braces", "t = { y = 1 }\n", "t.x", "t = { y = 1, x = 9 }\n");
        row("a new key in empty braces", "t = {}\n", "t.u.x", "t = { u.x = 9 }\n");
        row("a new dotted key joins its kin", "[t]\nc.a = 1\nz = 1\n", "t.c.b", "[t]\nc.a = 1\nc.b = 9\nz = 1\n");
        row("a new table in a section is one line", "[d.a]\ny = 1\n", "d.a.l.x", "[d.a]\ny = 1\nl.x = 9\n");
        row("a new section joins its kin", "[d.a]\ny = 1\n\n[g]\n", "d.b.x", "[d.a]\ny = 1\n\n[d.b]\nx = 9\n\n[g]\n");
        row("a new section at the end", "y = 1\n", "run.x", "y = 1\n\n[run]\nx = 9\n");
        row("a section after a comment alone", "# c\n", "run.x", "# c\n[run]\nx = 9\n");
        row("a header inside an event", "[[e]]\n[e.k.a]\n[[e]]\n", "e.0.k.x",
            "[[e]]\n[e.k.a]\n\n[e.k]\nx = 9\n[[e]]\n");
        row("a section becomes a value", "[d]\ny = 1\n\n[d.n]\neu = 2\n", "d.n", "[d]\ny = 1\nn = 9\n");
    }

    void setsAValue()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withValue(before.toStdString(), keys(path), "9")), after);
        QCOMPARE(withValue(crlf(before), keys(path), "9"), crlf(after));
    }

    void anEventThatIsSetKeepsItsPlace()
    {
        const std::string text = "[[e]]\nx = 1\n[[e]]\nx = 2\n";
        QCOMPARE(withValue(text, {"e", "0"}, "{ y = 3 }"), "[[e]]\ny = 3\n[[e]]\nx = 2\n");
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withValue(text, {"e", "0"}, "3"));
    }

    void removesAKey_data()
    {
        addColumns();
        row("a line with its comment", "x = 1 # c\ny = 2\n", "x", "y = 2\n");
        row("a list of several lines", "[a]\nx = [\n 1,\n]\ny = 2\n", "a.x", "[a]\ny = 2\n");
        row("what is not there", "[a]\ny = 2\n", "a.y.z", "[a]\ny = 2\n");
        row("first in braces", "t = { x = 1, y = 2 }\n", "t.x", "t = { y = 2 }\n");
        row("last in braces", "t = { y = 2, x = 1 }\n", "t.x", "t = { y = 2 }\n");
        row("alone in braces", "t = { x = 1 }\n", "t.x", "t = {}\n");
        row("dotted keys", "c.a = 1\ny = 2\nc.b = 1\n", "c", "y = 2\n");
        row("dotted keys in braces", "t = { c.a = 1, y = 2, c.b = 1 }\n", "t.c", "t = { y = 2 }\n");
        row("a line of a list", "s = [\n 1, # one\n 2, # two\n]\n", "s.1", "s = [\n 1, # one\n]\n");
        row("after a neighbour's comment", "s = [\n 1, # one\n 2]\n", "s.1", "s = [\n 1, # one\n ]\n");
        row("before a neighbour's comment", "s = [1,\n# two\n2]\n", "s.0", "s = [\n# two\n2]\n");
        row("a comma on the next line", "s = [1,\n2\n,]\n", "s.1", "s = [1\n,]\n");
        row("one event", "[[e]]\nx = 1\n\n[[e]]\nx = 2\n\n[[e]]\nx = 3\n", "e.1", "[[e]]\nx = 1\n\n[[e]]\nx = 3\n");
        row("a section with its comment and its parts",
            "f = 1\n\n# About a\n[d.a]\nx = 1\n\n# About b\n[d.b]\n\n[d.a.t]\ny = 1\n", "d.a",
            "f = 1\n\n# About b\n[d.b]\n");
    }

    void removesAKey()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withoutKey(before.toStdString(), keys(path))), after);
        QCOMPARE(withoutKey(crlf(before), keys(path)), crlf(after));
    }

    void appends_data()
    {
        addColumns();
        row("to a list on one line", "s = [1, 2] # c\n", "s", "s = [1, 2, { x = 1_000 }] # c\n");
        row("to an empty list", "s = []\n", "s", "s = [{ x = 1_000 }]\n");
        row("to a list of lines", "s = [\n  1, # one\n]\n", "s", "s = [\n  1, # one\n  { x = 1_000 },\n]\n");
        row("to lines with no last comma", "s = [\n  1 # one\n]\n", "s", "s = [\n  1, # one\n  { x = 1_000 },\n]\n");
        row("after a comma that follows a comment", "s = [\n1 # one\n,\n]\n", "s",
            "s = [\n1 # one\n,\n{ x = 1_000 },\n]\n");
        row("to a list inside an event", "[[e]]\n[[e.s]]\n[[e]]\n", "e.0.s",
            "[[e]]\n[[e.s]]\n\n[[e.s]]\nx = 1_000\n[[e]]\n");
        row("to a missing list in a section", "[a]\n", "a.s", "[a]\ns = [{ x = 1_000 }]\n");
        row("the first event", "[a]\n", "e", "[a]\n\n[[e]]\nx = 1_000\n");
        row("after the last event and its parts", "[[e]]\n[e.k]\ny = 1\n\n[g]\n", "e",
            "[[e]]\n[e.k]\ny = 1\n\n[[e]]\nx = 1_000\n\n[g]\n");
    }

    void appends()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withAppended(before.toStdString(), keys(path), "{ x = 1_000 }")), after);
        QCOMPARE(withAppended(crlf(before), keys(path), "{ x = 1_000 }"), crlf(after));
    }

    void renamesAKey_data()
    {
        addColumns();
        row("a line", "[a]\nx = 1 # c\n", "a.x", "[a]\n\"n 1\" = 1 # c\n");
        row("every header", "[d.a]\n[d.b]\na = 1\n[ d . 'a' . t ]\n", "d.a",
            "[d.\"n 1\"]\n[d.b]\na = 1\n[ d . \"n 1\" . t ]\n");
        row("dotted keys", "[t]\nc.a.x = 1\nc.a.y = 2\n", "t.c.a", "[t]\nc.\"n 1\".x = 1\nc.\"n 1\".y = 2\n");
        row("in braces in a list", "s = [{ x = 1 }, { x = 1 }]\n", "s.1.x", "s = [{ x = 1 }, { \"n 1\" = 1 }]\n");
        row("under an event", "[[e]]\n[e.k]\n[[e]]\n[e.k]\n", "e.1.k", "[[e]]\n[e.k]\n[[e]]\n[e.\"n 1\"]\n");
    }

    void renamesAKey()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withRenamedKey(before.toStdString(), keys(path), "n 1")), after);
        QCOMPARE(withRenamedKey(crlf(before), keys(path), "n 1"), crlf(after));
    }

    void refusesANameThatIsTaken()
    {
        // The two tables would merge without a word from the parser.
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withRenamedKey("a.x = 1\nb.y = 1", {"a"}, "b"));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withSection("[d.a.t]", {"d", "a"}, ""));
    }

    void addsASection()
    {
        QCOMPARE(withSection("[d.a]\n\n[g]\n", {"d", "b"}, "x = 1 # c\n", "Why\nso"),
                 "[d.a]\n\n# Why so\n[d.b]\nx = 1 # c\n\n[g]\n");
        QCOMPARE(withSection("d = { a = {} }\n", {"d", "b"}, "x = 1"), "d = { a = {}, b = { x = 1 } }\n");
    }

    void aChangedMeasurementBecomesAnAssumption()
    {
        const std::string text = "c = { n = 1_000, s = '#' } # measured: in a.csv\n";
        QCOMPARE(withValue(text, {"c", "n"}, "5"), "c = { n = 5, s = '#' } # assumed\n");
        QCOMPARE(withValue(text, {"c", "n"}, "1000"), "c = { n = 1000, s = '#' } # measured: in a.csv\n");
        QCOMPARE(withComment(text, {"c", "n"}, ""), "c = { n = 1_000, s = '#' }\n");
        QCOMPARE(withComment("x = 1\ny = 2  # old\n", {"x"}, "measured"), "x = 1 # measured\ny = 2  # old\n");
        QCOMPARE(withComment("y = 2  # old", {"y"}, "new"), "y = 2  # new");
    }

    void givesValuesAsWritten()
    {
        const std::string text = "[d]\nrows = 1_000 # c\nkey = [ 'a' ]\n[d.nodes]\nus = 2\neu = 3\n";
        QCOMPARE(valueAt(text, {"d", "rows"}), "1_000");
        QCOMPARE(valueAt(text, {"d", "key"}), "[ 'a' ]");
        QCOMPARE(valueAt(text, {"d", "nodes"}), "{ us = 2, eu = 3 }");
        QCOMPARE(valueAt(text, {"d", "shards"}), std::nullopt);
    }

    void refusesWhatIsNotToml()
    {
        for (const char* value : {"", "hash", "1 # c", "1\nz = 2", "1, z = 2", "[1"})
            QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withValue("t = { x = 1 }", {"t", "x"}, value));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withValue("x = ", {"x"}, "1"));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withValue("x = 1", {"x", "y"}, "1"));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withValue("[[e]]", {"e", "1", "x"}, "1"));
    }

    void anyTextSurvivesQuoting()
    {
        const std::vector<std::string> texts{"a\"b\\c", "tab\tbreak\r\n\x7f", "片'#", ""};
        const Item list = *parseOneValue(tomlStrings(texts));
        QVERIFY(std::ranges::equal(list.items, texts, {}, &Item::text));
    }

    /// After any run of edits the text means what a plain map says it should, and what was there on its own is kept.
    void randomEditsChangeOnlyWhatTheyName()
    {
        const QString start =
            "# Top\n\nkept = 0 # stays\nb.a = 1\nb.\"é .\" = { a = 1, b.c = 'x#' }\n\n[a.b.c] # deep\n"
            "a = [\n  1, # ]\n  2,\n]\n\n[a]\n  a.a = \"\"\"\n[c]\"\"\"\n\n[b.b.a]\nc = {}\n[c]";
        const std::vector<std::string> names{"a", "b", "c", "é ."};
        const std::vector<std::string> values{"7", "\"} # ]\"", "[1, 2]", "{ a = 1, b.c = 2 }", "[\n 3,\n]", "{}"};
        std::mt19937 dice{1};
        for (int round = 0; round < 400; ++round) {
            const bool windows = round % 2 == 1;
            std::string text = windows ? crlf(start) : start.toStdString();
            Leaves expected = leavesOf(text);
            for (int step = 0; step < 10; ++step) {
                KeyPath path(1 + dice() % 4);
                std::ranges::generate(path, [&] { return names[dice() % names.size()]; });
                if (std::ranges::any_of(expected,
                                        [&](auto& leaf) { return leaf.first != path && startsWith(path, leaf.first); }))
                    continue;
                std::erase_if(expected, [&](const auto& leaf) { return startsWith(leaf.first, path); });
                const std::string& value = values[dice() % values.size()];
                if (dice() % 3 == 0) {
                    text = withoutKey(text, path);
                } else {
                    text = withValue(text, path, value);
                    gather(*parseOneValue(value), path, expected);
                    QVERIFY(valueAt(text, path));
                }
                QVERIFY2(leavesOf(text) == expected, text.c_str());
                QVERIFY2(text.find("# Top") == (windows ? 3 : 0) && text.find("0 # stays") != std::string::npos,
                         text.c_str());
                QCOMPARE(std::ranges::count(text, '\r'), windows ? std::ranges::count(text, '\n') : 0);
            }
        }
    }
};

QTEST_APPLESS_MAIN(EditTest)
#include "tst_edit.moc"
