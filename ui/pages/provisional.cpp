#include "ui/pages/provisional.h"

#include "models/core/format.h"
#include "ui/controls/wording.h"

namespace shardlab::ui {

bool markProvisional(Score& score, const Standing& standing)
{
    if (standing.basis == Standing::Basis::Partial) {
        score.status = Ui::tr("Preview");
        score.details = Ui::tr("Only the first %1 of the run have been simulated so far.")
                            .arg(qt(formatDuration(standing.covered)));
        return true;
    }
    if (!standing.glance)
        return false;
    const Glance& glance = *standing.glance;
    score.status = Ui::tr("Estimate");
    score.details = Ui::tr("By the analytic model, for the cluster before anything moves. The simulation follows.");
    for (Score::Entry& entry : score.entries)
        entry = {"–", entry.label};
    Score::Entry& latency = score.entries.at(0);
    if (glance.overloaded)
        latency = {Ui::tr("overloaded"), latency.label, true};
    else if (glance.p99)
        latency.value = qt(formatMilliseconds(*glance.p99));
    score.entries.at(1).value = qt(formatShare(glance.utilization));
    return true;
}

} // namespace shardlab::ui
