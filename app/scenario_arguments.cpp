#include "app/scenario_arguments.h"

#include "models/scenario/mistakes.h"
#include "models/scenario/read.h"

#include <algorithm>
#include <set>

namespace shardlab::app {

std::vector<Option> ScenarioArguments::options(const std::vector<Option>& own)
{
    std::vector<Option> all{
        {.name = "FILE", .help = "The scenario", .target = &file, .required = true},
        {"--design", "NAME", "Take only this design; may repeat", &designs},
        {"--set", "PATH=VALUE", "Change a setting, as in design.by_date.nodes=12; may repeat", &overrides},
        {.name = "--threads",
         .value = "N",
         .help = "Threads to use; the default is one a core",
         .target = &threads,
         .most = 1024}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

ScenarioSource ScenarioArguments::source() const
{
    return {loadScenarioText(file), file, overrides};
}

Scenario ScenarioArguments::read() const
{
    return readScenario(loadScenarioText(file), file, overrides);
}

std::vector<std::size_t> ScenarioArguments::chosenDesigns(const Scenario& scenario) const
{
    std::vector<std::string> names(scenario.designs.size());
    std::ranges::transform(scenario.designs, names.begin(), &Design::name);
    std::set<std::size_t> chosen;
    for (const std::string& name : designs) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            throw InputError({.file = file, .key = "--design"}, "no design is named " + quote(name),
                             suggest(name, names));
        }
        chosen.insert(found - names.begin());
    }
    return {chosen.begin(), chosen.end()};
}

} // namespace shardlab::app
