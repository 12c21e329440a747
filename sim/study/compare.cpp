#include "sim/study/compare.h"

#include "sim/cluster/simulate.h"
#include "sim/rebalance/plan.h"
#include "sim/study/events.h"
#include "sim/study/not_modelled.h"
#include "sim/study/summarize.h"
#include "sim/study/verdict.h"

#include <future>
#include <mutex>
#include <numeric>
#include <thread>

namespace shardlab {
namespace {

/// The replications of one design. They may finish in any order, but are added up in their own, so that rounding
/// cannot depend on the threads.
class DesignRuns {
public:
    DesignRuns(const Workload& workload, const Design& design) : m_workload(workload), m_design(design) {}

    void run(std::uint32_t replication, const RunControl& control, const CompareOptions& options)
    {
        std::unique_lock lock{m_mutex};
        if (!m_plan)
            m_plan = planRebalancing(m_workload, m_design, control.stop);
        const History& history = m_plan->history;
        lock.unlock();
        if (control.stop.stop_requested())
            return;
        std::unique_ptr<Tally> tally = simulate(history, replication, control);
        if (!tally)
            return;

        lock.lock();
        m_waiting.emplace(replication, std::move(tally));
        while (auto next = m_waiting.extract(m_sum ? m_sum->runs : 0)) {
            if (m_sum)
                *m_sum += *next.mapped();
            else
                m_sum = std::move(next.mapped());
        }
        if (m_sum && m_sum->runs == m_workload.scenario().run.replications) {
            m_result = summarize(history, *m_sum, std::move(m_plan->result));
            m_result.events = listEvents(m_workload.scenario(), m_design);
            m_result.intervalsHold = m_result.events.empty() || m_sum->runs >= replicationsForIntervals;
            m_sum.reset();
            m_plan.reset();
            if (options.finished)
                options.finished(&m_design - m_workload.scenario().designs.data(), m_result);
        }
    }

    [[nodiscard]] DesignResult takeResult() { return std::move(m_result); }

private:
    const Workload& m_workload;
    const Design& m_design;
    std::mutex m_mutex;
    std::optional<RebalancePlan> m_plan;
    std::map<std::uint32_t, std::unique_ptr<Tally>> m_waiting;
    std::unique_ptr<Tally> m_sum;
    DesignResult m_result;
};

/// Runs every replication of every design on a few threads. The first failure stops the rest, and is thrown.
void runAll(std::deque<DesignRuns>& designs, std::uint32_t replications, const CompareOptions& options)
{
    std::stop_source stop;
    const std::stop_callback passOn{options.stop, [&] { stop.request_stop(); }};
    std::vector<std::atomic<double>> progress(designs.size() * replications);
    std::atomic<std::size_t> nextJob = 0;
    const auto work = [&] {
        try {
            for (std::size_t job = nextJob++; job < progress.size() && !stop.stop_requested(); job = nextJob++) {
                designs[job / replications].run(
                    static_cast<std::uint32_t>(job % replications),
                    {.stop = stop.get_token(), .progress = &progress[job], .detail = options.detail}, options);
                progress[job] = 1;
            }
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };

    const std::size_t threads =
        options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::future<void>> workers;
    while (workers.size() < std::min(threads, progress.size()))
        workers.push_back(std::async(std::launch::async, work));
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds{50}) == std::future_status::timeout) {
            if (options.progress)
                options.progress(std::accumulate(progress.begin(), progress.end(), 0.0) /
                                 static_cast<double>(progress.size()));
        }
        worker.get();
    }
}

} // namespace

std::optional<Results> compare(const Scenario& scenario, const CompareOptions& options)
{
    const Workload workload{scenario};
    std::deque<DesignRuns> designs;
    for (std::size_t index = 0; index < scenario.designs.size(); ++index) {
        if (options.designs.empty() || std::ranges::count(options.designs, index) > 0)
            designs.emplace_back(workload, scenario.designs[index]);
    }
    runAll(designs, scenario.run.replications, options);
    if (options.stop.stop_requested())
        return std::nullopt;

    std::vector<DesignResult> results;
    std::ranges::transform(designs, std::back_inserter(results), &DesignRuns::takeResult);
    return gather(scenario, std::move(results));
}

Results gather(const Scenario& scenario, std::vector<DesignResult> designs)
{
    Results results{scenario.title, scenario.run, std::move(designs)};
    results.verdict = judge(results.designs);
    results.notModelled = listNotModelled(scenario);
    return results;
}

} // namespace shardlab
