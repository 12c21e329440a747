#include "models/data/column_type.h"
#include "models/data/sample.h"
#include "models/data/table_reader.h"
#include "tests/models/data/data_files.h"

#include <QStringEncoder>
#include <QTest>

#include <zlib.h>
#include <zstd.h>

#include <algorithm>

using namespace shardlab;

namespace {

/// "name:type=cell|cell", or what is wrong with the column.
QString describe(const SampleColumn& column)
{
    if (column.problem)
        return QString::fromStdString(column.problem->text());
    QStringList cells;
    for (const std::uint32_t cell : column.cells)
        cells << QString::fromStdString(formatValue(column.values.at(cell), column.type));
    return QString::fromStdString(column.name + ":" + std::string(nameOf(column.type)) + "=") + cells.join('|');
}

QByteArray clean()
{
    return "id,city,day\n1,Köln,2025-03-01\n2,,2025-03-02\n3,東京,\n";
}

QByteArray encoded(QStringConverter::Encoding encoding, const QByteArray& text)
{
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
}

QByteArray gzipped(QByteArray bytes)
{
    QByteArray packed(bytes.size() + 100, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return packed.chopped(stream.avail_out);
}

QByteArray zstdPacked(const QByteArray& bytes)
{
    QByteArray packed(bytes.size() + 100, '\0');
    return packed.first(
        static_cast<qsizetype>(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1)));
}

QByteArray cleanJson()
{
    return "{\"id\":1,\"city\":\"K\\u00f6ln\",\"day\":\"2025-03-01\"}\n"
           "{\"day\": \"2025-03-02\", \"id\": 2 , \"city\": null }\n\n{\"id\":3,\"city\":\"東京\"}\n";
}

} // namespace

class SampleTest : public QObject {
    Q_OBJECT

    DataFiles m_files;

    std::filesystem::path save(const QByteArray& bytes) const { return m_files.save(bytes); }

    /// One line for each column, or the error.
    QStringList read(const std::filesystem::path& file, const ReadOptions& options = {}) const
    {
        QStringList lines;
        try {
            for (const SampleColumn& column : readSample(file, options).columns)
                lines << describe(column);
        } catch (const InputError& error) {
            lines << error.what();
        }
        return lines.replaceInStrings(m_files.folder.path() + "/", "");
    }

private slots:
    void savedFilesReadAsCleanOnes_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("clean") << clean();
        QTest::newRow("semicolons") << clean().replace(',', ';');
        QTest::newRow("tabs") << clean().replace(',', '\t');
        QTest::newRow("bars") << clean().replace(',', '|');
        QTest::newRow("declared separator") << "sep=:\n" + clean().replace(',', ':');
        QTest::newRow("byte-order mark") << encoded(QStringConverter::Utf8, clean());
        QTest::newRow("UTF-16") << encoded(QStringConverter::Utf16LE, clean().replace(',', '\t').replace("\n", "\r\n"));
        QTest::newRow("UTF-16, big-endian") << encoded(QStringConverter::Utf16BE, clean());
        QTest::newRow("CR") << clean().replace('\n', '\r');
        QTest::newRow("no last line break") << clean().chopped(1);
        QTest::newRow("blank rows") << "\n" + clean().replace("\n", "\n,,\n\n");
        QTest::newRow("title") << "Orders\nExported, by hand\n\n" + clean();
        QTest::newRow("title padded by a spreadsheet") << "Orders,,\nDate,2025-03-04,\n,,\n" + clean();
        QTest::newRow("title with commas over semicolons") << "Orders, all, sorted\n" + clean().replace(',', ';');
        QTest::newRow("title as wide as the table") << "Orders, all, sorted\n\n" + clean();
        QTest::newRow("padded cells") << clean().replace(",", " ,\u00a0 ");
        QTest::newRow("all quoted") << ('"' + clean().replace(",", "\",\"").replace("\n", "\"\n\"")).chopped(1);
        QTest::newRow("nulls") << clean().replace(",,", ",NULL,").replace(",\n", ",\\N\n");
        QTest::newRow("trailing separators") << clean().replace("\n", ",\n");
        QTest::newRow("trailing separators on rows only") << clean().replace("\n", ",\n").replace("day,", "day");
        QTest::newRow("rule under the header") << clean().replace("day\n", "day\n--,----,---\n");
        QTest::newRow("two files joined") << clean().replace("\n3", "\nid,city,day\n3");
        QTest::newRow("units") << clean().replace("day\n", "day\n-,,(UTC)\n");
        QTest::newRow("psql") << clean().replace(",", " | ").replace("day\n", "day\n----+----+---\n") + "(3 rows)\n";
        QTest::newRow("gzip") << gzipped(clean());
        QTest::newRow("gzip archives joined") << gzipped(clean().first(20)) + gzipped(clean().sliced(20));
        QTest::newRow("zstd") << zstdPacked(clean());
        QTest::newRow("UTF-16 in zstd") << zstdPacked(encoded(QStringConverter::Utf16LE, clean()));
        QTest::newRow("JSON Lines") << cleanJson();
        QTest::newRow("JSON Lines from Windows") << encoded(QStringConverter::Utf8, cleanJson().replace("\n", "\r\n"));
        QTest::newRow("JSON Lines in gzip") << gzipped(cleanJson());
    }

    void savedFilesReadAsCleanOnes()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(read(save(bytes)),
                 QStringList({"id:integer=1|2|3", "city:text=Köln||東京", "day:time=2025-03-01|2025-03-02|"}));
    }

    void cellsKeepTheirMeaning_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* cells, const char* expected) {
            QTest::newRow(name) << cells << expected;
        };
        row("floats that are whole", "17850.0|17850|-3.00", "integer=17850|17850|-3");
        row("whole with commas", "17850,0|-3,00", "integer=17850|-3");
        row("64 bits", "9223372036854775807|1", "integer=9223372036854775807|1");
        row("past 64 bits", "18446744073709551615|1", "text=18446744073709551615|1");
        row("leading zeros", "0439023483|12", "text=0439023483|12");
        row("guarded zeros", "=\"007\"|12", "text=007|12");
        row("telephones", "+4930123|+1555", "text=+4930123|+1555");
        row("decimals", "2.55|3", "decimal=2.55|3");
        row("decimal commas", "2,550|3|-1.234,5|0,125", "decimal=2.55|3|-1234.5|0.125");
        row("spellings of a decimal", "0.000015|1.5e-05|.0000150|1,000.25", "decimal=1.5e-05|1.5e-05|1.5e-05|1000.25");
        row("exponents that lose nothing", "9.780439023481E+12|1.200E+02|7", "integer=9780439023481|120|7");
        row("a spreadsheet's errors", "#DIV/0!|1.10076e+03", "decimal=|1100.76");
        row("noise of a double", "0.30000000000000004|139.12", "decimal=0.3|139.12");
        row("ids with a point", "1355517523.000005|1.5", "text=1355517523.000005|1.5");
        row("long ids beside a fraction", "1|9007199254740993|1.5", "text=1|9007199254740993|1.5");
        row("thousands", "1,234,567|1,234|12", "integer=1234567|1234|12");
        row("addresses", "192.168.100.200|172.116.254.101", "text=192.168.100.200|172.116.254.101");
        row("versions", "1.2.10|1.3.11", "text=1.2.10|1.3.11");
        row("hexadecimal", "12e34|2a", "text=12e34|2a");
        row("NA among numbers", "NA|4", "integer=|4");
        row("NA among countries", "NA|DE", "text=NA|DE");
        row("years are numbers", "2024|2025", "integer=2024|2025");
        row("stray quote", "12\" ruler|b", "text=12\" ruler|b");
        row("quoted", "\"a;\r\n\"\"b\"\"\"|c", "text=a;\n\"b\"|c");
        row("offsets", "2025-03-01 12:00:00+02|2025-03-01 12:00:00 UTC",
            "time=2025-03-01T10:00:00|2025-03-01T12:00:00");
        row("day first", "01/02/2025|13/02/2025 8:26", "time=2025-02-01|2025-02-13T08:26:00");
        row("month first", "1/2/25 12:05 AM|2/13/25 1:00 PM", "time=2025-01-02T00:05:00|2025-02-13T13:00:00");
        row("dots", "01.02.2025|3.4.2025", "time=2025-02-01|2025-04-03");
        row("year first", "2025/2/1|2025.04.03", "time=2025-02-01|2025-04-03");
        row("month names", "01-Feb-25|March 3, 2025|Tue, 4 Mar 2025 10:00:00 GMT",
            "time=2025-02-01|2025-03-03|2025-03-04T10:00:00");
    }

    void cellsKeepTheirMeaning()
    {
        QFETCH(QString, cells);
        QFETCH(QString, expected);
        QCOMPARE(read(save("n;x\n1;" + cells.toUtf8().replace("|", "\n1;"))).last(), "x:" + expected);
    }

    void aSingleColumnIsNotSplit() { QCOMPARE(read(save("tag\na\nb;c\nd\ne\n")), QStringList{"tag:text=a|b;c|d|e"}); }

    void aBlankNameIsNumbered() { QCOMPARE(read(save(",a\n0,x\n1,y\n")).first(), "column_1:integer=0|1"); }

    void aFileNeedsNoHeader()
    {
        QCOMPARE(read(save("1,x,\n2,y,z\n")),
                 QStringList({"column_1:integer=1|2", "column_2:text=x|y", "column_3:text=|z"}));
        QCOMPARE(read(save("DE,a\nUS,b\nDE,c\n")).first(), "column_1:text=DE|US|DE");
        QCOMPARE(TableReader(save("1,x\n2,y\n")).notes().size(), 1U);
        QCOMPARE(read(save("name,FY2024\nBonn,good\n")).last(), "FY2024:text=good");
        QCOMPARE(read(save("id,2024\n1,7\n")).last(), "2024:integer=7");
    }

    void optionsSettleWhatIsAmbiguous()
    {
        QCOMPARE(read(save("x\n01/02/2025\n"), {.dates = DateOrder::MonthFirst}).first(), "x:time=2025-01-02");
        QCOMPARE(read(save("x\n01/02/03\n"), {.dates = DateOrder::YearFirst}).first(), "x:time=2001-02-03");
        QCOMPARE(read(save("x\n1.234\n"), {.decimalMark = DecimalMark::Comma}).first(), "x:integer=1234");
        QCOMPARE(read(save("x\n1.234\n"), {.decimalMark = DecimalMark::Point}).first(), "x:decimal=1.234");
        QCOMPARE(read(save("a\nb\n"), {.header = false}).first(), "column_1:text=a|b");
        QCOMPARE(read(save("2024\n7\n"), {.header = true}).first(), "2024:integer=7");
    }

    void otherColumnsSettleWhatIsAmbiguous()
    {
        QCOMPARE(read(save("a;b\n2,5;1.234\n")).last(), "b:integer=1234");
        QCOMPARE(read(save("a,b\n01/13/2025,01/02/2025\n")).last(), "b:time=2025-01-02");
        QVERIFY(read(save("a;b;c\n2,5;2.5;1.234\n")).last().contains("no row settles"));
    }

    void mongoExportsAreUnwrapped()
    {
        const QByteArray lines =
            R"({"_id":{"$oid":"507f1f77bcf86cd799439011"},"at":{"$date":"2025-03-01T12:00:00.5Z"},)"
            R"("n":{"$numberLong":"9223372036854775807"},"to":{"city":"Bonn","tags":[1, 2]},"p":1.234})"
            "\n"
            R"({"at":{"$date":{"$numberLong":"86400000"}},"n":{"$numberInt":"7"},"to":null,"p":{"$numberDecimal":"2.50"},)"
            R"("u":{"$binary":{"base64":"AAE=","subType":"04"}},"big":18446744073709551616})";
        QCOMPARE(read(save(lines)),
                 QStringList({"_id:text=507f1f77bcf86cd799439011|", "at:time=2025-03-01T12:00:00.5|1970-01-02",
                              "n:integer=9223372036854775807|7", "to.city:text=Bonn|", "to.tags:text=[1, 2]|",
                              "p:decimal=1.234|2.5", "u:text=|AAE=", "big:text=|18446744073709551616"}));
    }

    void aFieldMayAppearLate()
    {
        const Sample sample = readSample(save(QByteArray("{\"a\":\"x\"}\n").repeated(50'000) + "{\"b\":2}"));
        QCOMPARE(sample.rows, 50'001);
        QCOMPARE(sample.columns.at(1).values, (std::vector<Value>{emptyNumber, 2}));
        QCOMPARE(std::ranges::count(sample.columns[1].cells, 0U), 50'000);
    }

    void decimalsSortAsNumbers()
    {
        QCOMPARE(readSample(save("x\n10.5\n9.25\n-2.5\n-11\n9.250\n")).columns[0].cells,
                 (std::vector<std::uint32_t>{3, 2, 1, 0, 2}));
    }

    void anArchiveIsHeldToTheLimitUnpacked()
    {
        const QByteArray megabyte = zstdPacked((QByteArray(999, 'x') + '\n').repeated(1'000));
        QVERIFY(read(save(zstdPacked("a\n") + megabyte.repeated(101))).first().contains("limit of 100 MB"));
    }

    void valuesAreDistinctAndAscending()
    {
        const Sample sample = readSample(save("n,t\n10,é\n9,z\n,Z\n9.0,z\n"));
        QCOMPARE(sample.rows, 4);
        QCOMPARE(sample.columns[0].values, (std::vector<Value>{emptyNumber, 9, 10}));
        QCOMPARE(sample.columns[1].values, (std::vector<Value>{"Z", "z", "é"}));
    }

    /// Rows of an odd length put every character, and the middle of a CRLF, at the edge of some buffer.
    void longFilesKeepTheirTextAndLineNumbers()
    {
        const QByteArray rows = "n,t\r\n" + QByteArray("1,😀é\r\n\r\n1,\"é\r\n\"\r\n").repeated(70'000);
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            QCOMPARE(readSample(save(encoded(encoding, rows))).columns[1].values.size(), 2U);
            QVERIFY(read(save(encoded(encoding, rows + "1"))).first().startsWith("data.csv:280002: "));
        }
    }

    void damageIsNamedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& bytes, int line, const char* cause) {
            QTest::newRow(name) << bytes << (line > 0 ? QString("data.csv:%1: ").arg(line) : "data.csv: ") << cause;
        };
        row("empty", "\n\n", 0, "empty");
        row("only a header", "a,b\n", 1, "no rows");
        row("too many fields", clean() + "4,Rome, Italy,2025-03-04\n", 5, "4 fields");
        row("cells slipped into an empty one", clean() + "4,Rome, Italy,\n", 5, "4 fields");
        row("cut short", clean() + "4,Ro", 5, "2 fields");
        row("unclosed quote", clean() + "4,\"Rome,\n5,Oslo,\n", 5, "not closed");
        row("unclosed quote that meets another", clean() + "4,\"Rome,\n5,\"Oslo\",\n", 5, "not closed");
        row("two headers", "a,b\nkg,cm\n" + QByteArray("1,2\n").repeated(9), 2, "second header");
        row("totals", clean() + "Total,,\n", 5, "totals");
        row("gzip cut off", gzipped(clean()).chopped(4), 5, "cut off");
        row("gzip damaged", gzipped(clean()).chopped(8) + "12345678", 1, "damaged");
        row("zstd cut off", zstdPacked(clean() + QByteArray("4,,\n").repeated(40'000)).chopped(1), 32'759, "cut off");
        row("JSON array", "[{\"a\":1}]", 0, "one JSON array");
        row("JSON array from Windows", "\ufeff[{\"a\":1},\r\n{\"a\":2}]", 0, "one JSON array");
        row("JSON cut short", cleanJson() + R"({"id":4,"city")", 5, "does not end in }");
        row("JSON over several lines", "{\n  \"a\": 1\n}\n", 1, "a line of its own");
        row("two documents on a line", cleanJson() + R"({"id":4} {"id":5})", 5, "more follows");
        row("misspelt JSON", cleanJson() + "{\"id\":nul}", 5, "not a value");
        row("ruined id in JSON", "{\"x\":9.78E+12}", 1, "digits are lost");
        row("xlsx", "PK\x03\x04", 0, "xlsx");
        row("UTF-16 without a mark", encoded(QStringConverter::Utf16LE, clean()).mid(2), 1, "UTF-16");
        row("long line", clean() + QByteArray(maxRowBytes + 1, 'x'), 5, "limit of 1 MB");
        row("many columns", QByteArray("a,").repeated(maxColumns) + "a\n", 1, "limit of 2,000 columns");
        row("day or month", "n,x\n1,01/01/2025\n2,01/02/2025\n", 3, "2025-02-01 or 2025-01-02");
        row("both orders", "n,x\n1,13/01/2025\n2,01/13/2025\n", 3, "another order");
        row("no such day", clean() + "4,,2025-03-04\n5,,2025-02-30\n", 6, "not a date");
        row("thousands or decimals", "n;x\n1;12\n2;1.000\n", 3, "thousands separator");
        row("ruined id", "n,x\n1,9780439023481\n2,9.78E+12\n", 3, "digits are lost");
        row("Latin-1", "n,x\n1,Bonn\n2,K\xf6ln\n", 3, "not valid UTF-8");
        row("repeated name", "x,x\n1,2\n", 1, "several columns");
    }

    void damageIsNamedWithItsLine()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, start);
        QFETCH(QString, cause);
        const QString message = read(save(bytes)).last();
        QVERIFY2(message.startsWith(start) && message.contains(cause), qPrintable(message));
    }

    void aDamagedColumnSparesTheOthers() { QCOMPARE(read(save("n,x\n1,9.78e+12\n")).first(), "n:integer=1"); }

    void unreadableFilesAreRefused()
    {
        const std::filesystem::path file = save(clean());
        QVERIFY(read(file.parent_path()).first().contains("not a regular file"));
        QVERIFY(read(file.parent_path() / "absent.csv").first().startsWith("absent.csv: cannot read"));
        std::filesystem::resize_file(file, maxSampleBytes + 1);
        QVERIFY(read(file).first().contains("limit of 100 MB"));
    }
};

QTEST_APPLESS_MAIN(SampleTest)
#include "tst_sample.moc"
