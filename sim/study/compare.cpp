#include "sim/study/compare.h"

#include "sim/cluster/simulate.h"
#include "sim/rebalance/plan.h"
#include "sim/study/chosen_designs.h"
#include "sim/study/jobs.h"
#include "sim/study/not_modelled.h"
#include "sim/study/summarize.h"
#include "sim/study/verdict.h"

#include <mutex>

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

} // namespace

std::optional<Results> compare(const Scenario& scenario, const CompareOptions& options)
{
    const Workload workload{scenario};
    std::deque<DesignRuns> designs;
    for (const std::size_t index : chosenOrAll(scenario, options.designs))
        designs.emplace_back(workload, scenario.designs[index]);
    const std::uint32_t replications = scenario.run.replications;
    runInParallel(designs.size() * replications, {options.threads, options.stop, options.progress},
                  [&](std::size_t job, const RunControl& control) {
                      designs[job / replications].run(
                          static_cast<std::uint32_t>(job % replications),
                          {.stop = control.stop, .progress = control.progress, .detail = options.detail}, options);
                  });
    if (options.stop.stop_requested())
        return std::nullopt;

    std::vector<DesignResult> results;
    std::ranges::transform(designs, std::back_inserter(results), &DesignRuns::takeResult);
    return gather(scenario, std::move(results));
}

Results gather(const Scenario& scenario, std::vector<DesignResult> designs)
{
    Results results{scenario.title, scenario.run, std::move(designs)};
    results.verdict = judge(scenario, results.designs);
    results.notModelled = listNotModelled(scenario);
    return results;
}

} // namespace shardlab
