#include "models/scenario/shared_sample.h"

#include "models/data/read_options.h"

#include <mutex>

namespace shardlab {
namespace {

std::shared_ptr<const Sample> heldSample(const std::filesystem::path& file, const ReadOptions& options)
{
    using Version = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t, ReadOptions>;
    static std::mutex mutex;
    static std::map<Version, std::weak_ptr<const Sample>> held;

    std::error_code leftToReadSample;
    const Version version{canonical(file, leftToReadSample), last_write_time(file, leftToReadSample),
                          file_size(file, leftToReadSample), options};
    const std::scoped_lock lock{mutex};
    std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
    auto sample = held[version].lock();
    if (!sample)
        held[version] = sample = std::make_shared<const Sample>(readSample(file, options));
    return sample;
}

} // namespace

std::shared_ptr<const Sample> sharedSample(const Item& name, const Fields& fields, Draft& draft)
{
    ReadOptions options;
    if (fields.item("dates") != nullptr)
        options.dates = fields.choice<DateOrder>("dates");
    if (fields.item("decimal_mark") != nullptr)
        options.decimalMark = fields.choice<DecimalMark>("decimal_mark");
    if (fields.item("header") != nullptr)
        options.header = fields.flag("header");
    try {
        return heldSample(draft.folder / name.text, options);
    } catch (const InputError& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) {
            if (diagnostic.origin.line > 0)
                draft.mistakes.add(diagnostic);
            else
                draft.mistakes.add(name, quote(diagnostic.origin.file) + ": " + diagnostic.problem, diagnostic.remedy);
        }
        return nullptr;
    }
}

} // namespace shardlab
