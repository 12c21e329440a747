// The model on a binary heap of events.

#include "tests/bench/peers/model.h"

int main(int argc, char** argv)
{
    std::priority_queue<peers::Event, std::vector<peers::Event>, std::greater<>> events;
    peers::Model model(peers::chosenWorkload(argc, argv), events);
    events.emplace();
    while (!events.empty()) {
        const peers::Event event = events.top();
        events.pop();
        model.handle(event);
    }
    model.print();
}
