#include "models/data/byte_source.h"

#include "models/core/format.h"

#include <QFile>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <span>

namespace shardlab {
namespace {

constexpr std::size_t chunkBytes = 1 << 17;
/// Rows that differ do not pack so well. Past the size that any archive may have, it is a small file that takes hours.
constexpr qint64 maxUnpackingFactor = 1'000;
constexpr qint64 freelyUnpackedBytes = 120'000'000;

class Unpacker {
public:
    Unpacker() = default;
    virtual ~Unpacker() = default;
    Q_DISABLE_COPY_MOVE(Unpacker)

    /// Takes from the front of `packed`, and returns the number of bytes that it wrote.
    virtual std::size_t unpack(std::string_view& packed, std::span<char> out) = 0;

    bool complete = false; ///< What it has taken so far ends where an archive may end.
};

[[noreturn]] void failDamaged(const std::string& format, const char* cause)
{
    throw UnreadableFile("the " + format + " archive is damaged (" + cause + ")", "Copy or export it again");
}

class Gzip final : public Unpacker {
public:
    Gzip() { inflateInit2(&m_stream, MAX_WBITS + 16); }
    ~Gzip() override { inflateEnd(&m_stream); }

    std::size_t unpack(std::string_view& packed, std::span<char> out) override
    {
        if (complete && packed.empty())
            return 0;
        // Archives may be joined end to end.
        if (complete)
            inflateReset(&m_stream);
        m_stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
        m_stream.avail_in = static_cast<uInt>(packed.size());
        m_stream.next_out = reinterpret_cast<Bytef*>(out.data());
        m_stream.avail_out = static_cast<uInt>(out.size());
        const int status = inflate(&m_stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            failDamaged("gzip", m_stream.msg != nullptr ? m_stream.msg : zError(status));
        complete = status == Z_STREAM_END;
        packed.remove_prefix(packed.size() - m_stream.avail_in);
        return out.size() - m_stream.avail_out;
    }

private:
    z_stream m_stream{};
};

class Zstd final : public Unpacker {
public:
    ~Zstd() override { ZSTD_freeDStream(m_stream); }

    std::size_t unpack(std::string_view& packed, std::span<char> out) override
    {
        if (complete && packed.empty())
            return 0;
        ZSTD_inBuffer input{packed.data(), packed.size(), 0};
        ZSTD_outBuffer output{out.data(), out.size(), 0};
        const std::size_t status = ZSTD_decompressStream(m_stream, &output, &input);
        if (ZSTD_isError(status))
            failDamaged("zstd", ZSTD_getErrorName(status));
        complete = status == 0;
        packed.remove_prefix(input.pos);
        return output.pos;
    }

private:
    ZSTD_DStream* m_stream = ZSTD_createDStream();
};

} // namespace

struct ByteSource::State {
    QFile file;
    qint64 size = 0;
    std::string stored = std::string(chunkBytes, '\0');
    std::string_view unused; ///< The end of `stored`.
    std::unique_ptr<Unpacker> unpacker;
    std::string unpacked;
    qint64 unpackedBytes = 0;

    [[nodiscard]] qint64 usedBytes() const { return file.pos() - std::ssize(unused); }

    std::string_view takeUnpacked(std::size_t count)
    {
        unpackedBytes += static_cast<qint64>(count);
        if (unpackedBytes > std::max(freelyUnpackedBytes, maxUnpackingFactor * usedBytes())) {
            throw UnreadableFile("the archive unpacks past the limit of " + formatCount(maxUnpackingFactor) +
                                     " times its size",
                                 "If it really holds a table, unpack it first");
        }
        return {unpacked.data(), count};
    }

    std::string_view read()
    {
        const qint64 count = file.read(stored.data(), std::ssize(stored));
        if (count < 0)
            throw UnreadableFile("cannot read the data file: " + file.errorString().toStdString(), "");
        return {stored.data(), static_cast<std::size_t>(count)};
    }
};

ByteSource::ByteSource(const std::filesystem::path& file) : m_state(std::make_unique<State>())
{
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        throw UnreadableFile(error ? "cannot read the data file: " + error.message() : "this is not a regular file",
                             "Give the path of a CSV or JSON Lines file");
    }
    State& state = *m_state;
    state.file.setFileName(file);
    if (!state.file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw UnreadableFile("cannot read the data file: " + state.file.errorString().toStdString(),
                             "Check its permissions");
    state.size = state.file.size();
    state.unused = state.read();
    if (state.unused.starts_with("\x1f\x8b"))
        state.unpacker = std::make_unique<Gzip>();
    // The second is the frame with which pzstd starts.
    else if (state.unused.starts_with("\x28\xb5\x2f\xfd") || state.unused.starts_with("\x50\x2a\x4d\x18"))
        state.unpacker = std::make_unique<Zstd>();
    state.unpacked.resize(state.unpacker ? chunkBytes : 0);
}

ByteSource::~ByteSource() = default;

std::string_view ByteSource::next()
{
    State& state = *m_state;
    for (;;) {
        if (state.unused.empty())
            state.unused = state.read();
        if (!state.unpacker)
            return std::exchange(state.unused, {});
        const bool ended = state.unused.empty();
        if (const std::size_t count = state.unpacker->unpack(state.unused, state.unpacked); count > 0)
            return state.takeUnpacked(count);
        if (ended && !state.unpacker->complete)
            throw UnreadableFile("the archive is cut off here", "Copy or export it again");
        if (ended)
            return {};
    }
}

double ByteSource::shareRead() const
{
    return std::min(1.0, static_cast<double>(m_state->usedBytes()) /
                             static_cast<double>(std::max<qint64>(m_state->size, 1)));
}

} // namespace shardlab
