#include "sim/search/journal.h"

#include "models/core/format.h"
#include "models/core/read_line.h"
#include "models/scenario/syntax.h"
#include "models/workload/dice.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace shardlab {
namespace {

using Json = nlohmann::json;

constexpr std::string_view extension = ".sweep";
constexpr std::size_t maxLineBytes = 4'000'000;
constexpr int maxLines = 100'000;

std::string lineOf(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string headerOf(const Sweep& sweep)
{
    Json axes = Json::array();
    for (const SweepAxis& axis : sweep.axes)
        axes.push_back({{"path", axis.path}, {"values", axis.values}});
    return lineOf({{"shardlab_sweep", 1},
                   {"title", sweep.title},
                   {"fingerprint", sweep.fingerprint},
                   {"axes", axes},
                   {"designs", sweep.designs}});
}

/// With no point done. Nothing if the line is no header.
std::optional<Sweep> readHeader(const std::string& line)
{
    try {
        const Json json = Json::parse(line);
        Sweep sweep{.title = json.at("title"), .fingerprint = json.at("fingerprint"), .designs = json.at("designs")};
        std::size_t points = 1;
        for (const Json& axis : json.at("axes")) {
            sweep.axes.push_back({axis.at("path"), axis.at("values")});
            points = std::min(points * sweep.axes.back().values.size(), maxSweepPoints + 1);
        }
        if (headerOf(sweep) != line || sweep.axes.empty() || sweep.axes.size() > 2 || points == 0 ||
            points > maxSweepPoints)
            return std::nullopt;
        sweep.points.resize(points);
        return sweep;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

Json toJson(const SweepCell& cell)
{
    Json headline = Json::array();
    for (const auto& figure : cell.headline)
        headline.push_back(figure ? Json{figure->value, figure->low, figure->high} : Json{});
    return {{"headline", headline},
            {"overloaded", cell.overloaded},
            {"missed", cell.missedGoals},
            {"moved", cell.bytesMoved.count}};
}

SweepCell readCell(const Json& json)
{
    // JSON has no infinity, which the top of an interval may be.
    const auto number = [](const Json& value) { return value.is_null() ? HUGE_VAL : value.get<double>(); };
    SweepCell cell{
        .overloaded = json.at("overloaded"), .missedGoals = json.at("missed"), .bytesMoved = {json.at("moved")}};
    for (std::size_t index = 0; index < cell.headline.size(); ++index) {
        if (const Json& figure = json.at("headline").at(index); !figure.is_null())
            cell.headline[index] = Estimate{number(figure.at(0)), number(figure.at(1)), number(figure.at(2))};
    }
    return cell;
}

/// The point of a damaged line is simply not done.
void readPoint(const std::string& line, Sweep& sweep)
{
    try {
        const Json json = Json::parse(line);
        SweepPoint point{.problem = json.at("problem")};
        for (const Json& cell : json.at("designs"))
            point.designs.push_back(readCell(cell));
        if (!json.at("best").is_null())
            point.best = json.at("best").get<std::size_t>();
        const std::size_t index = json.at("point");
        if (index >= sweep.points.size() ||
            point.designs.size() != (point.problem.empty() ? sweep.designs.size() : 0) ||
            point.best >= point.designs.size())
            return;
        sweep.points[index] = std::move(point);
    } catch (const Json::exception&) {
        return;
    }
}

void readPoints(std::istream& in, const std::filesystem::path& file, Sweep& sweep)
{
    int number = 1;
    for (std::string line; readLine(in, line, maxLineBytes); readPoint(line, sweep)) {
        if (++number > maxLines || line.size() > maxLineBytes) {
            throw InputError({file.string(), number, {}},
                             number > maxLines ? "the file has more than the limit of " + counted(maxLines, "line")
                                               : "the line is longer than the limit of " + formatBytes({maxLineBytes}),
                             "Give the files that sweep --save wrote");
        }
    }
}

std::string firstLine(std::istream& in)
{
    std::string line;
    std::ignore = readLine(in, line, maxLineBytes);
    return line.starts_with(byteOrderMark) ? line.substr(byteOrderMark.size()) : line;
}

} // namespace

SweepJournal::SweepJournal(std::filesystem::path file, Sweep& sweep, Writing writing)
    : m_file(std::move(file)), m_writing(writing)
{
    const std::string header = headerOf(sweep);
    std::ifstream in{m_file, std::ios::binary};
    const std::string line = firstLine(in);
    const bool cutShort = !in.good() && header.starts_with(line);
    if (line != header && !cutShort) {
        if (!readHeader(line))
            throw InputError({m_file.string(), 0, {}}, "exists, and holds no sweep", "Name another file to save to");
        throw InputError({m_file.string(), 0, {}},
                         "holds another sweep: the scenario, a data file, the options or the program have changed",
                         "Delete it, or name another file to save to");
    }
    readPoints(in, m_file, sweep);
    m_out.open(m_file, std::ios::binary | std::ios::app);
    // The line break ends whatever a kill has left unfinished.
    append(header.substr(line.size()) + '\n');
}

void SweepJournal::add(std::size_t index, const SweepPoint& point)
{
    Json json{{"point", index},
              {"problem", point.problem},
              {"best", point.best ? Json(*point.best) : Json()},
              {"designs", Json::array()}};
    for (const SweepCell& cell : point.designs)
        json["designs"].push_back(toJson(cell));
    append(lineOf(json) + '\n');
}

void SweepJournal::append(const std::string& text)
{
    const std::scoped_lock lock{m_mutex};
    if (!(m_out << text << std::flush) && m_writing == Writing::Required)
        throw std::system_error(errno, std::generic_category(), "cannot write " + m_file.string());
}

std::filesystem::path scratchJournal(const std::filesystem::path& folder, const Sweep& sweep)
{
    std::error_code unwritable;
    create_directories(folder, unwritable);
    const auto old = std::filesystem::file_time_type::clock::now() - std::chrono::days{30};
    for (const auto& entry : std::filesystem::directory_iterator{folder, unwritable}) {
        if (entry.path().extension() == extension && entry.last_write_time(unwritable) < old)
            remove(entry.path(), unwritable);
    }
    return folder / fmt::format("{:016x}{}", hashText(headerOf(sweep)), extension);
}

Sweep mergeJournals(std::span<const std::filesystem::path> files)
{
    std::optional<Sweep> whole;
    for (const std::filesystem::path& file : files) {
        std::ifstream in{file, std::ios::binary};
        const Origin origin{file.string(), 0, {}};
        if (!in)
            throw InputError(origin, "cannot be read: " + std::generic_category().message(errno),
                             "Give the files that sweep --save wrote");
        const std::string line = firstLine(in);
        auto part = readHeader(line);
        if (!part)
            throw InputError(origin, "holds no sweep", "Give the files that sweep --save wrote");
        if (!whole)
            whole = std::move(part);
        if (line != headerOf(*whole)) {
            throw InputError(origin, "is of another sweep than " + files.front().string(),
                             "Run every part with the same program, scenario, data files and options");
        }
        readPoints(in, file, *whole);
    }
    if (const std::size_t missing = whole->points.size() - whole->doneCount(); missing > 0) {
        const auto first = std::ranges::find_if(whole->points, [](const auto& point) { return !point; });
        throw InputError(
            {files.front().string(), 0, {}},
            fmt::format("the parts lack {} of {}, starting with number {}", formatCount(static_cast<double>(missing)),
                        counted(whole->points.size(), "point"), first - whole->points.begin() + 1),
            "Give every part, and run again any that was cut short; part k of n has points k, k + n and so on");
    }
    return std::move(*whole);
}

} // namespace shardlab
