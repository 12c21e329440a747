#include "sim/estimate/equilibrium.h"

#include "sim/cluster/schedule.h"

namespace shardlab {
namespace {

/// A client group at one moment. Growth adds users to a closed loop, and a pace shortens their thinking.
struct Crowd {
    double users = 0;
    double think = 0;
    double rate = 0;
    double step = 1; ///< How far the logarithm of a closed loop's rate may move in one round.
    double lastMove = 0;

    /// Moves the rate towards the one that this response time allows. Returns whether it is there.
    bool approach(double response)
    {
        if (users <= 0 || rate <= 0)
            return true;
        const double gap = std::log(users / (think + response) / rate);
        step *= gap * lastMove < 0 ? 0.5 : 1;
        lastMove = std::clamp(gap, -step, step);
        rate *= std::exp(lastMove);
        return std::abs(gap) < 1e-3 || step < 1e-5;
    }
};

std::vector<Crowd> crowdsAt(const Scenario& scenario, Duration at, Demand demand)
{
    constexpr std::chrono::microseconds moment{1};
    const Duration time = std::min(at, scenario.run.duration - moment);
    const double growth = demand.traffic * std::pow(1 + scenario.growth.value_or(Growth{}).traffic, demand.months);
    std::vector<Crowd> crowds;
    for (std::size_t index = 0; index < scenario.clients.size(); ++index) {
        const Clients& clients = scenario.clients[index];
        const double pace =
            clientPace(scenario, idAt<ClientId>(index)).progress(time, time + moment) / toSeconds(moment);
        if (clients.users == 0 || pace <= 0) {
            crowds.push_back({0, 0, clients.rate * pace * growth});
            continue;
        }
        const double think = toSeconds(clients.think) / pace;
        crowds.push_back({clients.users * growth, think, clients.users * growth / (think + 1e-3)});
    }
    return crowds;
}

std::vector<double> ratesOf(const Flows& flows, std::span<const Crowd> crowds, Duration at)
{
    std::vector<double> rates;
    for (const Flow& flow : flows.all())
        rates.push_back(crowds[indexOf(flow.stream->clients)].rate *
                        flow.shareAt(std::min(at, flows.scenario().run.duration - Duration{1})));
    return rates;
}

/// A request through its time-out and retries, if each attempt fares alike and on its own.
struct Retried {
    Retried(const Clients& clients, const Fate& attempt)
    {
        const double limit = clients.timeout ? toSeconds(*clients.timeout) : 0;
        const double late = clients.timeout ? (1 - attempt.failure) * attempt.delay.chanceOver(limit) : 0;
        const double failure = attempt.failure + late;
        const Delay answer = clients.timeout ? attempt.delay.within(limit) : attempt.delay;
        const double lost = failure > 0 ? (late * limit + attempt.failure * answer.quantile(0)) / failure : 0;

        Delay::Weighted answers;
        double spent = 0;
        double backoff = toSeconds(clients.backoff) * (1 - clients.backoffJitter / 2);
        outcome.failure = 1;
        for (std::uint32_t retry = 0; retry <= clients.retries && outcome.failure > 1e-9; ++retry) {
            spent += retry > 0 ? std::exchange(backoff, backoff * clients.backoffFactor) : 0;
            attempts += outcome.failure;
            answers.emplace_back(outcome.failure * (1 - failure), answer + Delay{spent});
            outcome.failure *= failure;
            spent += lost;
        }
        outcome.delay = Delay::mixture(answers);
        response = std::lerp(outcome.delay.mean(), spent, outcome.failure);
    }

    Fate outcome;
    double attempts = 0;
    double response = 0; ///< The mean time until its client has an answer or gives up.
};

} // namespace

std::vector<double> offeredRates(const Flows& flows, Duration at)
{
    return ratesOf(flows, crowdsAt(flows.scenario(), at, {}), at);
}

Equilibrium settle(const NodeLoads& cluster)
{
    const Flows& flows = cluster.flows();
    std::vector<Crowd> crowds =
        crowdsAt(flows.scenario(), cluster.state().at, {cluster.state().months, cluster.state().traffic});
    double users = 0;
    for (const Crowd& crowd : crowds)
        users += crowd.users;
    std::vector<double> tries(flows.all().size(), 1);
    Equilibrium result;
    bool settled = false;
    for (int round = 0; round < 60 && !settled; ++round) {
        result = {ratesOf(flows, crowds, cluster.state().at)};
        // A user never queues behind itself (Schweitzer's approximation to mean value analysis).
        std::vector<double> met;
        for (std::size_t index = 0; index < tries.size(); ++index) {
            result.attempts.push_back(result.requests[index] * tries[index]);
            const bool closed = crowds[indexOf(flows.all()[index].stream->clients)].users > 0;
            met.push_back(result.attempts.back() * (closed ? std::max(1 - 1 / users, 1e-9) : 1));
        }
        const std::vector<Fate> attempts = attemptOutcomes(cluster, cluster.under(met), met);

        settled = true;
        std::vector<double> responses(crowds.size());
        for (std::size_t index = 0; index < tries.size(); ++index) {
            const std::size_t group = indexOf(flows.all()[index].stream->clients);
            const Retried retried{flows.scenario().clients[group], attempts[index]};
            result.outcomes.push_back(retried.outcome);
            responses[group] += retried.response * result.requests[index] / std::max(crowds[group].rate, 1e-300);
            settled &= std::abs(retried.attempts - std::exchange(tries[index], retried.attempts)) < 2e-3;
        }
        for (std::size_t group = 0; group < crowds.size(); ++group)
            settled &= crowds[group].approach(std::max(responses[group], 1e-6));
    }
    result.loads = cluster.under(result.attempts);
    return result;
}

} // namespace shardlab
