#include "models/data/line_reader.h"

#include "models/core/diagnostic.h"
#include "models/core/format.h"
#include "models/data/byte_source.h"

#include <QString>
#include <QStringConverter>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace shardlab {
namespace {

using namespace std::string_view_literals;

constexpr int maxLines = 2'000'000'000;

struct ForeignFormat {
    std::string_view signature;
    const char* name;
    const char* remedy;
};

constexpr const char* repack = "Unpack it, or pack it with gzip or zstd";
constexpr const char* splitArray = "Write one document a line, as mongoexport does by default and `jq -c '.[]'` can";
constexpr auto foreignFormats = std::to_array<ForeignFormat>({
    {"PK\x03\x04", "a workbook (xlsx, ods) or a zip archive", "Save the sheet as CSV, or unpack the archive"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook (xls)", "Save the sheet as CSV"},
    {"PAR1\x15", "in Parquet format", "Convert it to CSV"},
    {"SQLite format 3\0"sv, "an SQLite database", "Export the table as CSV"},
    {"\xfd\x37zXZ", "compressed with xz", repack},
    {"BZh91AY", "compressed with bzip2", repack},
    {"[{", "one JSON array", splitArray},
    {"[ {", "one JSON array", splitArray},
    {"[\n", "one JSON array", splitArray},
    {"[\r\n", "one JSON array", splitArray},
});

} // namespace

struct LineReader::Source {
    explicit Source(const std::filesystem::path& file) : bytes(file) {}

    ByteSource bytes;
    QStringDecoder decoder; ///< Invalid until the first bytes are seen.
    QStringEncoder encoder{QStringConverter::Utf8};
    QString decoded;
};

LineReader::LineReader(const std::filesystem::path& file) : m_name(file.string())
{
    try {
        m_source = std::make_unique<Source>(file);
    } catch (const UnreadableFile& error) {
        fail(0, error.what(), error.remedy);
    }
}

LineReader::~LineReader() = default;

void LineReader::fail(int line, std::string problem, std::string remedy) const
{
    throw InputError({.file = m_name, .line = line}, std::move(problem), std::move(remedy));
}

double LineReader::shareRead() const
{
    return m_source->bytes.shareRead();
}

int LineReader::lineAt(std::size_t offset) const
{
    return m_line + 1 + static_cast<int>(std::count(m_text.data() + m_start, m_text.data() + offset, '\n'));
}

std::string_view LineReader::nextBytes()
{
    std::string_view bytes;
    try {
        bytes = m_source->bytes.next();
    } catch (const UnreadableFile& error) {
        fail(lineAt(m_end), error.what(), error.remedy);
    }
    if (!m_source->decoder.isValid()) {
        for (const ForeignFormat& format : foreignFormats) {
            if (bytes.substr(bytes.starts_with("\ufeff") ? 3 : 0).starts_with(format.signature))
                fail(0, std::string("the file is ") + format.name + ", not CSV or JSON Lines", format.remedy);
        }
        m_source->decoder =
            QStringDecoder(QStringConverter::encodingForData(QByteArrayView(bytes)).value_or(QStringConverter::Utf8));
    }
    return bytes;
}

void LineReader::append(std::string_view bytes)
{
    Source& source = *m_source;
    source.decoded.resize(source.decoder.requiredSpace(std::ssize(bytes)));
    const QStringView decoded(source.decoded.data(),
                              source.decoder.appendToBuffer(source.decoded.data(), QByteArrayView(bytes)));
    m_text.resize(
        std::max<std::size_t>(m_text.size(), m_end + source.encoder.requiredSpace(decoded.size() + 1) + padding));
    const std::size_t from = m_end;
    m_end = source.encoder.appendToBuffer(m_text.data() + from, decoded) - m_text.data();
    unifyLineEnds(from);

    const std::string_view added(m_text.data() + from, m_end - from);
    m_metUndecodable = m_metUndecodable || added.find("\ufffd") != std::string_view::npos;
    if (const std::size_t zero = added.find('\0'); zero != std::string_view::npos) {
        fail(lineAt(from + zero),
             "the line holds a zero byte, so the file is binary, or UTF-16 without a byte-order mark",
             "Save it as CSV in UTF-8");
    }
    if (from + std::min(added.find('\n'), added.size()) - m_wholeEnd > maxRowBytes) {
        fail(lineAt(from), "the line is longer than the limit of " + formatBytes({maxRowBytes}),
             "Export the table without its largest columns");
    }
    if (const std::size_t last = added.rfind('\n'); last != std::string_view::npos)
        m_wholeEnd = from + last + 1;
}

void LineReader::unifyLineEnds(std::size_t from)
{
    std::string_view rest(m_text.data() + from, m_end - from);
    char* out = m_text.data() + from;
    while (!rest.empty()) {
        if (std::exchange(m_afterReturn, false) && rest.front() == '\n')
            rest.remove_prefix(1);
        const std::size_t length = std::min(rest.find('\r'), rest.size());
        std::memmove(out, rest.data(), length);
        out += length;
        m_afterReturn = length < rest.size();
        if (m_afterReturn)
            *out++ = '\n';
        rest.remove_prefix(length + (m_afterReturn ? 1 : 0));
    }
    m_end = out - m_text.data();
}

bool LineReader::readMore()
{
    if (m_line > maxLines)
        fail(m_line, "the file has more lines than the limit of " + formatCount(maxLines), "Export a part of it");
    std::memmove(m_text.data(), m_text.data() + m_start, m_end - m_start);
    m_wholeEnd -= m_start;
    m_end -= std::exchange(m_start, 0);
    for (const std::size_t before = m_wholeEnd; m_wholeEnd == before;) {
        if (const std::string_view bytes = nextBytes(); !bytes.empty()) {
            append(bytes);
        } else if (m_end > m_wholeEnd) {
            m_text[m_end] = '\n';
            m_wholeEnd = ++m_end;
        } else {
            return false;
        }
    }
    return true;
}

std::optional<std::string_view> LineReader::next()
{
    if (buffered().empty() && !readMore())
        return std::nullopt;
    const std::string_view line = buffered().substr(0, buffered().find('\n') + 1);
    take(line.size(), 1);
    return line;
}

} // namespace shardlab
