#pragma once

#include "sim/search/measurements.h"
#include "sim/search/nnls.h"
#include "sim/search/stages.h"

namespace shardlab {

/// What one equation is about.
struct FitObservation {
    std::size_t row = 0;
    std::optional<std::size_t> latency; ///< Which of the row's; nothing for its utilization.
    double measured = 0;
    double fitted = 0;
};

/// The unknowns are a factor on the work of each measured query, and last the utilization that none of them causes.
struct ServiceFit {
    LeastSquares squares;
    std::vector<FitObservation> observations;
    std::vector<double> shares;    ///< The utilization that each query causes on average, by the scenario's times.
    std::size_t saturatedRows = 0; ///< Their latencies say too little of service times to be used.
};

/// Utilization is linear in the factors. Latency is made so around the last fit, which is repeated until it settles.
/// Nothing if it was stopped.
[[nodiscard]] std::optional<ServiceFit> fitServices(const Scenario& scenario, std::size_t design,
                                                    const Measurements& data, const JobOptions& options);

} // namespace shardlab
