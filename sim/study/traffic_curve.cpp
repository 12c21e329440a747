#include "sim/study/traffic_curve.h"

#include "sim/cluster/schedule.h"

namespace shardlab {

std::vector<double> trafficCurve(const Scenario& scenario, int steps)
{
    std::vector<double> rates(steps);
    const Duration step = scenario.run.duration / steps;
    for (std::size_t group = 0; group < scenario.clients.size(); ++group) {
        const Clients& clients = scenario.clients[group];
        const double rate = clients.users > 0 ? clients.users / std::max(toSeconds(clients.think), 1e-3) : clients.rate;
        const Pace pace = clientPace(scenario, idAt<ClientId>(group));
        for (int index = 0; index < steps; ++index)
            rates[index] += rate * pace.progress(index * step, (index + 1) * step) / toSeconds(step);
    }
    return rates;
}

} // namespace shardlab
