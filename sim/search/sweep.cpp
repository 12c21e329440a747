#include "sim/search/sweep.h"

#include "models/core/format.h"
#include "models/scenario/mistakes.h"
#include "sim/search/fingerprint.h"
#include "sim/search/inputs.h"
#include "sim/search/journal.h"
#include "sim/study/chosen_designs.h"
#include "sim/study/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace shardlab {
namespace {

constexpr std::size_t maxAxes = 2;

std::size_t countPoints(std::span<const SweepAxis> axes)
{
    const Origin origin{"--vary", 0, {}};
    if (axes.empty() || axes.size() > maxAxes)
        throw InputError(origin, fmt::format("is given {} times", axes.size()), "A sweep has one axis or two");
    if (axes.size() == maxAxes && axes[0].path == axes[1].path)
        throw InputError(origin, quote(axes[0].path) + " is on both axes", "List all its values on one");
    std::size_t points = 1;
    for (const SweepAxis& axis : axes)
        points *= axis.values.size();
    if (points > maxSweepPoints) {
        throw InputError(
            origin,
            fmt::format("makes {}, and a sweep may have {}", counted(points, "point"), formatCount(maxSweepPoints)),
            "Take larger steps");
    }
    return points;
}

/// A mistake in an override is the sweep's, whatever the reader calls it.
Diagnostic asVaried(Diagnostic diagnostic)
{
    constexpr std::string_view set = "--set";
    if (diagnostic.origin.file.starts_with(set))
        diagnostic.origin.file.replace(0, set.size(), "--vary");
    return diagnostic;
}

class Grid {
public:
    Grid(const ScenarioSource& source, const SweepRequest& request) : m_source(source), m_request(request)
    {
        const std::size_t points = countPoints(request.axes);
        m_scenario = readVariant(source);
        const Item root = treeOf(source);
        std::vector<std::string> everyOverride;
        for (const SweepAxis& axis : request.axes) {
            auto& byValue = m_overrides.emplace_back();
            for (std::size_t value = 0; value < axis.values.size(); ++value)
                std::ranges::copy(byValue.emplace_back(overridesFor(axis, value, root)),
                                  std::back_inserter(everyOverride));
        }
        m_sweep = {.title = m_scenario.title, .axes = request.axes};
        m_sweep.points.resize(points);
        for (const std::size_t index : chosenOrAll(m_scenario, request.designs))
            m_sweep.designs.push_back(m_scenario.designs[index].name);
        m_sweep.fingerprint = fingerprintOf(source, everyOverride);
    }

    [[nodiscard]] Sweep& sweep() { return m_sweep; }

    /// Two values may clash, such as three copies and two nodes. One that goes with no other is a slip.
    void check(std::size_t axis, std::size_t value) const
    {
        std::optional<Diagnostic> first;
        for (std::size_t point = 0; point < m_sweep.points.size(); ++point) {
            if (m_sweep.valueAt(point, axis) != value)
                continue;
            try {
                std::ignore = read(point);
                return;
            } catch (const InputError& error) {
                first = first.value_or(error.diagnostics().front());
            }
        }
        throw InputError({asVaried(*first)});
    }

    /// Nothing if it was stopped.
    [[nodiscard]] std::optional<SweepPoint> simulate(std::size_t index, unsigned threads,
                                                     const std::stop_token& stop) const
    {
        try {
            const auto results = compare(read(index), {m_request.designs, threads, stop});
            if (!results)
                return std::nullopt;
            SweepPoint point{.best = results->verdict.best};
            for (const DesignResult& design : results->designs)
                point.designs.push_back(
                    {design.headline, design.overloaded, design.missedGoals(), design.rebalance.bytesMoved});
            return point;
        } catch (const InputError& error) {
            // Without the file's name, which differs from machine to machine.
            const Diagnostic& first = error.diagnostics().front();
            return SweepPoint{.problem = first.origin.key + (first.origin.key.empty() ? "" : ": ") + first.problem};
        }
    }

private:
    [[nodiscard]] Scenario read(std::size_t point) const
    {
        std::vector<std::string> overrides;
        for (std::size_t axis = 0; axis < m_overrides.size(); ++axis)
            std::ranges::copy(m_overrides[axis][m_sweep.valueAt(point, axis)], std::back_inserter(overrides));
        Scenario scenario = readVariant(m_source, overrides);
        if (!std::ranges::equal(scenario.designs, m_scenario.designs, {}, &Design::name, &Design::name))
            throw InputError({"--vary", 0, {}}, "changes which designs there are", "Vary a setting of a design");
        return scenario;
    }

    const ScenarioSource& m_source;
    const SweepRequest& m_request;
    Scenario m_scenario;                                            ///< It also keeps the samples in memory.
    std::vector<std::vector<std::vector<std::string>>> m_overrides; ///< By axis and value.
    Sweep m_sweep;
};

bool checkValues(const Grid& grid, std::span<const SweepAxis> axes, JobOptions control)
{
    control.threads = 1; // So that the first mistake is the one reported.
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (!runStage(axes[axis].values.size(), control,
                      [&](std::size_t value, const std::stop_token&) { grid.check(axis, value); }))
            return false;
    }
    return true;
}

} // namespace

std::optional<double> SweepCell::figure(Metric metric) const
{
    const auto& estimate = headline.at(indexOf(metric));
    return !estimate || (overloaded && metric < Metric::Errors) ? std::nullopt : std::optional{estimate->value};
}

std::size_t Sweep::valueAt(std::size_t point, std::size_t axis) const
{
    for (std::size_t later = axes.size() - 1; later > axis; --later)
        point /= axes[later].values.size();
    return point % axes[axis].values.size();
}

std::size_t Sweep::doneCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(points, [](const auto& point) { return point.has_value(); }));
}

SweepPart SweepPart::parse(const std::string& text)
{
    SweepPart part{0, 0};
    const char* end = text.data() + text.size();
    const char* slash = std::from_chars(text.data(), end, part.number).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, part.count).ptr != end || part.number < 1 ||
        part.number > part.count || part.count > maxSweepPoints) {
        throw InputError({"--part " + text, 0, {}}, "names no part",
                         fmt::format("Write 3/16 for the third of sixteen; they count from 1, to at most {}",
                                     formatCount(maxSweepPoints)));
    }
    return part;
}

std::optional<Sweep> runSweep(const ScenarioSource& source, const SweepRequest& request, const JobOptions& control)
{
    Grid grid{source, request};
    if (!checkValues(grid, request.axes, stageOf(control, 0, 0)))
        return std::nullopt;
    Sweep& sweep = grid.sweep();
    const bool scratch = request.journal.empty() && !request.scratchFolder.empty();
    const std::filesystem::path file = scratch ? scratchJournal(request.scratchFolder, sweep) : request.journal;
    std::optional<SweepJournal> journal;
    if (!file.empty())
        journal.emplace(file, sweep, scratch ? SweepJournal::Writing::IfPossible : SweepJournal::Writing::Required);
    if (sweep.doneCount() > 0 && request.resumed)
        request.resumed(sweep.doneCount());

    std::vector<std::size_t> left;
    for (std::size_t point = request.part.number - 1; point < sweep.points.size(); point += request.part.count) {
        if (!sweep.points[point])
            left.push_back(point);
    }
    const std::size_t threads = threadsOf(control);
    const bool finished = runStage(left.size(), control, [&](std::size_t job, const std::stop_token& stop) {
        // The last few points share out the cores that would fall idle.
        const std::size_t remaining = left.size() - job;
        auto& point = sweep.points[left[job]];
        point = grid.simulate(left[job], static_cast<unsigned>((threads + remaining - 1) / remaining), stop);
        if (point && journal)
            journal->add(left[job], *point);
    });
    if (!finished)
        return std::nullopt;
    if (std::error_code harmless; scratch && sweep.doneCount() == sweep.points.size())
        std::filesystem::remove(file, harmless);
    return std::move(sweep);
}

} // namespace shardlab
