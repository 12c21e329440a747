#include "ui/document/refinement.h"

#include "models/workload/workload.h"
#include "sim/study/compare.h"
#include "sim/study/not_modelled.h"

#include <algorithm>
#include <numeric>

namespace shardlab::ui {
namespace {

using Basis = Standing::Basis;
using Clock = std::chrono::steady_clock;

constexpr double firstOperations = 100'000; ///< Some tens of milliseconds.
constexpr double growth = 15;               ///< From one short run to the next.
constexpr double mostForFirst = 0.2;        ///< Of the whole. Beyond it, the full run is soon enough.
constexpr double mostForLater = 0.06;       ///< So that the short runs delay the last result but little.
constexpr std::chrono::milliseconds leastBetweenPictures{200};

class Refinement {
public:
    Refinement(Picture picture, const Scenario& scenario, const RunKeys& keys, ResultCache& cache,
               const RefinementControl& control)
        : m_picture(std::move(picture)), m_scenario(scenario), m_keys(keys), m_cache(cache), m_control(control)
    {
        for (std::size_t design = 0; design < scenario.designs.size(); ++design) {
            m_slots.push_back(recall(design));
            if (m_slots.back().standing.basis != Basis::Final)
                m_pending.push_back(design);
        }
    }

    Picture run()
    {
        if (!m_pending.empty()) {
            publish();
            const std::vector<double> shares = sharesOfShortRuns(estimate());
            m_totalShare = std::accumulate(shares.begin(), shares.end(), 1.0 * m_scenario.run.replications);
            for (const double share : shares)
                runShort(share);
            runInFull();
        }
        if (!m_control.stop.stop_requested())
            compose();
        return std::move(m_picture);
    }

private:
    struct Slot {
        Picture::Source source;
        Standing standing;
    };

    /// The design's final result if that is known, or else its last one if that can stand beside the others.
    Slot recall(std::size_t design)
    {
        const std::string& key = m_keys.designs[design];
        const std::vector<Picture::Source>& shown = m_picture.sources;
        const auto same = std::ranges::find(shown, key, &Picture::Source::key);
        if (ResultCache::Result known = same != shown.end() ? same->result : m_cache.find(key))
            return {{key, std::move(known)}, {Basis::Final}};
        const auto namesake = std::ranges::find(shown, m_scenario.designs[design].name,
                                                [](const Picture::Source& source) { return source.result->name; });
        return namesake != shown.end() && m_picture.facts == m_keys.facts ? Slot{*namesake} : Slot{};
    }

    /// Returns how many operations the full runs will take.
    double estimate()
    {
        const Workload workload{m_scenario};
        double operations = 0;
        for (const std::size_t design : m_pending) {
            if (m_control.stop.stop_requested())
                break;
            const Glance glance = glanceAt(workload, m_scenario.designs[design]);
            m_slots[design].standing.glance = glance;
            operations += glance.operations;
            publish();
        }
        return operations;
    }

    std::vector<double> sharesOfShortRuns(double operations) const
    {
        const double whole = m_scenario.run.replications;
        std::vector<double> shares;
        for (double share = std::min(1.0, whole * firstOperations / operations);
             share <= whole * (shares.empty() ? mostForFirst : mostForLater) && share <= 1; share *= growth)
            shares.push_back(share);
        return shares;
    }

    void runShort(double share)
    {
        if (m_control.stop.stop_requested())
            return;
        const Scenario scenario = shortened(m_scenario, share);
        const auto take = [&](std::size_t design, DesignResult result) {
            result.timeline.start = m_scenario.run.warmup;
            result.timeline.end = m_scenario.run.duration;
            std::erase_if(result.events, [&](const EventResult& event) { return event.at >= scenario.run.duration; });
            fill(design, {{{}, std::make_shared<const DesignResult>(std::move(result))},
                          {Basis::Partial, scenario.run.duration}});
        };
        simulate(scenario, share, take);
        if (!m_control.stop.stop_requested())
            publish();
    }

    void runInFull()
    {
        if (m_control.stop.stop_requested())
            return;
        simulate(m_scenario, m_scenario.run.replications, [this](std::size_t design, const DesignResult& result) {
            const auto kept = std::make_shared<const DesignResult>(result);
            m_cache.keep(m_keys.designs[design], kept);
            fill(design, {{m_keys.designs[design], kept}, {Basis::Final}});
        });
    }

    void simulate(const Scenario& scenario, double share, std::function<void(std::size_t, const DesignResult&)> take)
    {
        const auto progress = [&](double done) {
            m_control.progress((m_shareDone + (done * share)) / m_totalShare);
            if (m_hasNews && Clock::now() - m_published >= leastBetweenPictures)
                publish();
        };
        std::ignore = compare(scenario, {.designs = m_pending,
                                         .stop = m_control.stop,
                                         .progress = progress,
                                         .detail = true,
                                         .finished = std::move(take)});
        m_shareDone += share;
    }

    void fill(std::size_t design, Slot slot)
    {
        const std::scoped_lock lock{m_mutex};
        if (slot.standing.basis == Basis::Partial)
            slot.standing.glance = m_slots[design].standing.glance;
        m_slots[design] = std::move(slot);
        m_hasNews = true;
    }

    void publish()
    {
        compose();
        m_published = Clock::now();
        m_control.publish(m_picture);
    }

    /// The old results stay until every design has some to put in their place.
    void compose()
    {
        const std::scoped_lock lock{m_mutex};
        m_hasNews = false;
        if (std::ranges::all_of(m_slots, [](const Slot& slot) { return slot.source.result != nullptr; }) && !isShown())
            replaceResults();
        m_picture.standings.clear();
        for (std::size_t design = 0; design < m_slots.size(); ++design) {
            const Slot& slot = m_slots[design];
            const auto& shown = m_picture.sources;
            m_picture.standings[m_scenario.designs[design].name] =
                std::ranges::count(shown, slot.source.result, &Picture::Source::result) > 0
                    ? slot.standing
                    : Standing{.glance = slot.standing.glance};
        }
    }

    bool isShown() const
    {
        return m_picture.results && m_picture.results->title == m_scenario.title &&
               m_picture.results->notModelled == listNotModelled(m_scenario) &&
               std::ranges::equal(m_slots, m_picture.sources, [](const Slot& slot, const Picture::Source& source) {
                   return slot.source.result == source.result;
               });
    }

    void replaceResults()
    {
        std::vector<DesignResult> designs;
        m_picture.sources.clear();
        for (const Slot& slot : m_slots) {
            designs.push_back(*slot.source.result);
            m_picture.sources.push_back(slot.source);
        }
        m_picture.results = std::make_shared<const Results>(gather(m_scenario, std::move(designs)));
        m_picture.facts = m_keys.facts;
    }

    Picture m_picture;
    const Scenario& m_scenario;
    const RunKeys& m_keys;
    ResultCache& m_cache;
    const RefinementControl& m_control;
    std::vector<std::size_t> m_pending;
    double m_totalShare = 1; ///< Of all runs together, in replications.
    double m_shareDone = 0;
    Clock::time_point m_published;
    std::mutex m_mutex; ///< Guards the slots, which the simulating threads fill.
    std::vector<Slot> m_slots;
    std::atomic<bool> m_hasNews = false;
};

} // namespace

Picture refine(Picture picture, const Scenario& scenario, const RunKeys& keys, ResultCache& cache,
               const RefinementControl& control)
{
    return Refinement(std::move(picture), scenario, keys, cache, control).run();
}

} // namespace shardlab::ui
