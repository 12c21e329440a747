#pragma once

#include "sim/cluster/history.h"
#include "sim/cluster/lock_table.h"
#include "sim/cluster/request.h"
#include "sim/metrics/tally.h"

#include <queue>

namespace shardlab {

/// An operation, as it reaches a node.
struct Job {
    Duration arrival{};
    NodeId node{};
    RegionId from{};
    Duration work{};
    bool measured = false;
    const Route* route = nullptr;
    double share = 1;             ///< Of the route's transfer.
    std::optional<ShardId> shard; ///< If it comes from a client, and so counts against quotas and changes the data.
    std::int32_t rowsAdded = 0;
    std::int64_t lockedRow = 0;
};

/// What became of it, and where its time at the node went.
struct Served {
    Duration finish{};
    Outcome outcome = Outcome::Succeeded;
    TimeSpent spent;
};

/// The nodes at work, within the limits of one server: workers, storage, bandwidth, memory and connections, and a
/// shard's quota and a row's lock besides. Jobs must reach each node in the order of time.
class Nodes {
public:
    Nodes(const Scenario& scenario, const History& history, Tally& tally);

    [[nodiscard]] Served serve(const Job& job, Dice& dice)
    {
        if (m_careful || job.rowsAdded != 0 || job.lockedRow != 0) [[unlikely]] {
            // Only copies go in and out, so that the common case stays in registers.
            const auto [finish, outcome, spent] = serveCarefully(Job{job}, dice);
            return {finish, outcome, {spent.network, spent.queue, spent.service}};
        }
        return work(job.node, job.arrival, job.work);
    }

    /// A piece of a move passes through a node.
    void copy(NodeId node, Duration now, Bytes bytes);
    [[nodiscard]] bool feelsCopying(NodeId node) const { return typeOf(node).bandwidth || typeOf(node).copyRate; }

    /// A coordinator holds a connection for each statement until it has answered. False if it has none left.
    [[nodiscard]] bool connect(NodeId node, Duration now);
    /// `when` may be yet to come.
    void disconnect(NodeId node, Duration when);

    /// For how many waiting operations the queues keep room; it goes through all the nodes.
    [[nodiscard]] std::size_t queueRoom() const;
    [[nodiscard]] std::size_t locks() const { return m_locks.size(); }

private:
    struct Connections {
        std::size_t open = 0;
        std::priority_queue<Duration, std::vector<Duration>, std::greater<>> closing;
    };
    /// A token bucket for each shard, kept as the time at which it will next be full.
    struct Allowance {
        double interval = 0; ///< Nanoseconds for each operation.
        std::vector<double> fullAt;
    };

    [[nodiscard]] const NodeType& typeOf(NodeId node) const { return *m_types[indexOf(node)]; }

    [[nodiscard]] Served work(NodeId node, Duration arrival, Duration work)
    {
        Server::Visit visit = m_servers[indexOf(node)].admit(arrival, work);
        m_load.countBusy(node, visit.start, visit.finish);
        return {visit.finish,
                visit.outcome,
                {0, nanosecondsOf(visit.start - arrival), nanosecondsOf(visit.finish - visit.start)}};
    }

    [[nodiscard]] Served serveCarefully(const Job& job, Dice& dice);
    [[nodiscard]] Served serveWithinLimits(const Job& job, Dice& dice);
    [[nodiscard]] Outcome admissionOf(const Job& job);
    [[nodiscard]] Server::Visit transfer(NodeId node, Duration now, Bytes bytes, bool measured);
    [[nodiscard]] Duration diskTime(NodeId node, Dice& dice) const;
    [[nodiscard]] Duration& lockOf(const Job& job);

    LoadTally& m_load;
    DetailTally* m_detail;
    Duration m_warmup;
    std::vector<const NodeType*> m_types;
    std::vector<RegionId> m_regions;
    std::vector<Server> m_servers;
    std::vector<Server> m_links; ///< The network cards; none if no type gives a bandwidth.
    bool m_careful;              ///< There is some limit to keep to, or detail to count.
    double m_burst;
    Allowance m_reads;
    Allowance m_writes;
    LockTable m_locks;
    std::vector<Connections> m_connections; ///< By node, as far as the last that counts them.
};

} // namespace shardlab
