#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <queue>
#include <random>
#include <string_view>
#include <vector>

/// Three of the benchmark's scenarios as one would write them first: four events an operation, an explicit queue at
/// each node, and <random>. It shares no code with Shardlab, so it also checks Shardlab's answers.
namespace peers {

/// The same figures as in scenarios/NAME.toml. Times are in milliseconds.
struct Workload {
    std::string_view name;
    std::uint32_t nodes;
    std::uint32_t shards;
    int workers;
    double service;
    double roundTrip;
    double keys;
    double skew; ///< Not 1.
    double perSecond;
    double fanOutShare;
    double seconds;
};

inline constexpr std::array<Workload, 3> workloads{{
    {"point", 64, 64, 4, 1, 0.5, 1e7, 0.8, 120'000, 0, 75},
    {"fanout", 32, 32, 4, 1, 0.5, 1e7, 0.8, 20'000, 0.1, 120},
    {"large", 1024, 16'384, 8, 2, 40, 1e8, 0.6, 2'000'000, 0, 5},
}};

inline std::uint64_t splitMix64(std::uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

enum class Kind : std::uint8_t { Send, Arrive, Finish, Reply };

struct Event {
    double time = 0;
    Kind kind = Kind::Send;
    std::uint32_t request = 0;
    std::uint32_t node = 0;
    bool operator>(const Event& other) const { return time > other.time; }
};

/// An engine has `push(event)`, and hands each event back to `handle` when its time has come.
template <typename Engine>
class Model {
public:
    Model(const Workload& workload, Engine& engine)
        : m_workload(workload),
          m_nodes(workload.nodes),
          m_keyArea(area(0.5), area(workload.keys + 0.5)),
          m_events(engine)
    {
    }

    void handle(const Event& event)
    {
        switch (event.kind) {
        case Kind::Send: send(event.time); break;
        case Kind::Arrive: arrive(event); break;
        case Kind::Finish: finish(event); break;
        case Kind::Reply: reply(event); break;
        }
    }

    void print() const
    {
        std::size_t bucket = 0;
        for (std::uint64_t below = 0; (below += m_histogram[bucket]) < m_finished - m_finished / 100;)
            ++bucket;
        fmt::print("{{\"requests\": {}, \"p99_ms\": {}}}\n", m_finished,
                   std::expm1((static_cast<double>(bucket) + 0.5) / bucketsPerE));
    }

private:
    struct Request {
        double sent = 0;
        std::uint32_t awaited = 0;
    };

    struct Node {
        int busy = 0;
        std::queue<std::uint32_t> waiting;
    };

    static constexpr double bucketsPerE = 200;

    [[nodiscard]] double area(double x) const { return std::pow(x, 1 - m_workload.skew); }

    /// Inverts the continuous power law, then rejects the little by which it exceeds the discrete one.
    std::uint64_t drawKey()
    {
        const double rise = 1 - m_workload.skew;
        while (true) {
            const double drawn = m_keyArea(m_random);
            const double x = std::pow(drawn, 1 / rise);
            const double key = std::round(x);
            // Only the far left of a key's interval can be in excess.
            if (key - x < 0.25 || area(key + 0.5) - drawn <= rise * std::pow(key, -m_workload.skew))
                return static_cast<std::uint64_t>(key);
        }
    }

    double drawExponential(double mean) { return std::exponential_distribution<>(1 / mean)(m_random); }

    void send(double now)
    {
        if (m_unused.empty()) {
            m_unused.push_back(static_cast<std::uint32_t>(m_requests.size()));
            m_requests.emplace_back();
        }
        const std::uint32_t request = m_unused.back();
        m_unused.pop_back();
        const bool fansOut = std::bernoulli_distribution(m_workload.fanOutShare)(m_random);
        const auto first = static_cast<std::uint32_t>(fansOut ? 0 : splitMix64(drawKey()) % m_workload.shards);
        const std::uint32_t count = fansOut ? m_workload.shards : 1;
        m_requests[request] = {now, count};
        for (std::uint32_t shard = first; shard < first + count; ++shard)
            m_events.push({now + m_workload.roundTrip / 2, Kind::Arrive, request, shard % m_workload.nodes});
        if (const double next = now + drawExponential(1e3 / m_workload.perSecond); next < 1e3 * m_workload.seconds)
            m_events.push({next, Kind::Send});
    }

    void serve(double now, std::uint32_t request, std::uint32_t node)
    {
        ++m_nodes[node].busy;
        m_events.push({now + drawExponential(m_workload.service), Kind::Finish, request, node});
    }

    void arrive(const Event& event)
    {
        Node& node = m_nodes[event.node];
        if (node.busy < m_workload.workers)
            serve(event.time, event.request, event.node);
        else
            node.waiting.push(event.request);
    }

    void finish(const Event& event)
    {
        m_events.push({event.time + m_workload.roundTrip / 2, Kind::Reply, event.request});
        Node& node = m_nodes[event.node];
        --node.busy;
        if (!node.waiting.empty()) {
            serve(event.time, node.waiting.front(), event.node);
            node.waiting.pop();
        }
    }

    void reply(const Event& event)
    {
        Request& request = m_requests[event.request];
        if (--request.awaited > 0)
            return;
        ++m_histogram.at(static_cast<std::size_t>(std::log1p(event.time - request.sent) * bucketsPerE));
        ++m_finished;
        m_unused.push_back(event.request);
    }

    Workload m_workload;
    std::vector<Node> m_nodes;
    std::uniform_real_distribution<> m_keyArea;
    std::mt19937_64 m_random;
    Engine& m_events;
    std::vector<Request> m_requests;
    std::vector<std::uint32_t> m_unused;
    std::array<std::uint64_t, 4096> m_histogram{};
    std::uint64_t m_finished = 0;
};

/// Ends the program unless its one argument names a workload.
inline const Workload& chosenWorkload(int argc, char** argv)
{
    const auto* found = std::ranges::find(workloads, argc == 2 ? argv[1] : "", &Workload::name);
    if (found == workloads.end()) {
        fmt::print(stderr, "Usage: {} point|fanout|large\n", argv[0]);
        std::exit(EXIT_FAILURE);
    }
    return *found;
}

} // namespace peers
