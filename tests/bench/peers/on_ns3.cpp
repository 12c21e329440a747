// The model on ns-3's scheduler alone, with none of its network stack.

#include "tests/bench/peers/model.h"

#include <ns3/object-factory.h>
#include <ns3/simulator.h>

namespace {

struct Engine {
    explicit Engine(const peers::Workload& workload) : model(workload, *this) {}

    void push(const peers::Event& event)
    {
        // In whole nanoseconds, which spares ns-3 its 128-bit conversions.
        const ns3::Time due(static_cast<std::int64_t>(event.time * 1e6));
        ns3::Simulator::Schedule(due - ns3::Simulator::Now(), &peers::Model<Engine>::handle, &model, event);
    }

    peers::Model<Engine> model;
};

} // namespace

int main(int argc, char** argv)
{
    ns3::Simulator::SetScheduler(ns3::ObjectFactory("ns3::PriorityQueueScheduler")); // Faster here than the default.
    Engine engine(peers::chosenWorkload(argc, argv));
    engine.push({});
    ns3::Simulator::Run();
    engine.model.print();
    ns3::Simulator::Destroy();
}
