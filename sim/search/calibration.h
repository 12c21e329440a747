#pragma once

#include "models/scenario/edit.h"
#include "sim/plan/capacity.h"
#include "sim/search/stages.h"

/// Fits a scenario's service times to measurements of a real system.
namespace shardlab {

struct FittedQuery {
    std::string name;
    double stated = 0; ///< The sum of its `service`, `scan` and joins in the scenario, in milliseconds.
    Estimate fitted;   ///< The same as fitted.
    /// Why the measurements do not settle it, in a few words. If they do it is empty, and the settings are its new
    /// times.
    std::string doubt;
    std::vector<std::pair<KeyPath, std::string>> settings;
};

struct FitPoint {
    int line = 0; ///< Of the measurements.
    double measured = 0;
    double fitted = 0;
};

/// One column of the measurements.
struct FitSeries {
    std::string name;
    Metric metric = Metric::Utilization; ///< Or Mean, for a latency.
    std::vector<FitPoint> points;
    double error = 0; ///< The root mean square of the residuals, as a share of the mean measurement.
};

struct Calibration {
    std::string design;
    std::string source; ///< "48 rows of monday.csv".
    std::vector<FittedQuery> queries;
    double background = 0; ///< The utilization that no measured query explains.
    std::vector<FitSeries> series;
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t settledCount() const;
};

/// `design` is the one that the measured system has. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<Calibration> calibrate(const ScenarioSource& source, std::size_t design,
                                                   const std::filesystem::path& measurements,
                                                   const JobOptions& options = {});

/// The text with the times that are settled, each marked `# measured`. Throws InputError.
[[nodiscard]] std::string withCalibration(std::string text, const Calibration& calibration);

} // namespace shardlab
