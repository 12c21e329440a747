// An open-loop client for PostgreSQL shards, each behind a fixed pool of connections.
// Usage: driver POOL PORT... <requests >timings
// A request is a line: when it is due in microseconds, a bit for each shard that it goes to, and its SQL.
// For each of its operations the driver prints the request's number, the shard, and when the operation was queued,
// sent and answered. Latency counts from when it was due, so a driver that falls behind cannot hide it.
#include <libpq-fe.h>
#include <poll.h>
#include <sys/prctl.h>

#include <chrono>
#include <deque>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace {

struct Request {
    std::int64_t due = 0;
    unsigned shards = 0;
    std::string sql;
};

struct Operation {
    std::size_t request = 0;
    std::size_t shard = 0;
    std::int64_t queued = 0;
    std::int64_t sent = 0;
    std::int64_t answered = 0;
};

struct Connection {
    std::unique_ptr<PGconn, void (*)(PGconn*)> handle;
    std::size_t shard = 0;
    std::optional<Operation> serving;

    void check(bool good) const
    {
        if (!good)
            throw std::runtime_error(PQerrorMessage(handle.get()));
    }
};

class Driver {
public:
    Driver(int pool, std::span<char*> ports) : m_waiting(ports.size())
    {
        for (std::size_t shard = 0; shard < ports.size(); ++shard) {
            const std::string address = "host=127.0.0.1 port=" + std::string(ports[shard]);
            for (int count = 0; count < pool; ++count) {
                m_connections.push_back({{PQconnectdb(address.c_str()), PQfinish}, shard});
                PGconn* handle = m_connections.back().handle.get();
                m_connections.back().check(PQstatus(handle) == CONNECTION_OK);
                m_sockets.push_back({PQsocket(handle), POLLIN, 0});
            }
        }
    }

    std::vector<Operation> run(const std::vector<Request>& requests)
    {
        m_start = std::chrono::steady_clock::now();
        for (std::size_t next = 0; next < requests.size() || m_open > 0;) {
            for (; next < requests.size() && requests[next].due <= now(); ++next)
                enqueue(next, requests[next].shards);
            send(requests);
            const std::int64_t wait =
                next < requests.size() ? std::max<std::int64_t>(requests[next].due - now(), 0) : 60'000'000;
            const timespec timeout{wait / 1'000'000, wait % 1'000'000 * 1000};
            if (ppoll(m_sockets.data(), m_sockets.size(), &timeout, nullptr) == 0 && next == requests.size())
                throw std::runtime_error("a shard has not answered for a minute");
            receive();
        }
        return std::move(m_done);
    }

private:
    [[nodiscard]] std::int64_t now() const
    {
        return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - m_start)
            .count();
    }

    void enqueue(std::size_t request, unsigned shards)
    {
        for (std::size_t shard = 0; shard < m_waiting.size(); ++shard) {
            if (((shards >> shard) & 1U) != 0) {
                m_waiting[shard].push_back({request, shard, now()});
                ++m_open;
            }
        }
    }

    void send(const std::vector<Request>& requests)
    {
        for (Connection& connection : m_connections) {
            std::deque<Operation>& queue = m_waiting[connection.shard];
            if (connection.serving || queue.empty())
                continue;
            Operation& operation = connection.serving.emplace(queue.front());
            queue.pop_front();
            operation.sent = now();
            connection.check(PQsendQuery(connection.handle.get(), requests[operation.request].sql.c_str()) == 1);
        }
    }

    void receive()
    {
        for (std::size_t index = 0; index < m_sockets.size(); ++index) {
            Connection& connection = m_connections[index];
            PGconn* handle = connection.handle.get();
            if (m_sockets[index].revents == 0)
                continue;
            connection.check(PQconsumeInput(handle) == 1);
            while (connection.serving && PQisBusy(handle) == 0) {
                if (const std::unique_ptr<PGresult, void (*)(PGresult*)> result{PQgetResult(handle), PQclear}) {
                    connection.check(PQresultStatus(result.get()) == PGRES_TUPLES_OK);
                    continue;
                }
                m_done.emplace_back(*connection.serving).answered = now();
                connection.serving.reset();
                --m_open;
            }
        }
    }

    std::vector<Connection> m_connections;
    std::vector<pollfd> m_sockets;
    std::vector<std::deque<Operation>> m_waiting;
    std::vector<Operation> m_done;
    std::size_t m_open = 0;
    std::chrono::steady_clock::time_point m_start;
};

} // namespace

int main(int argc, char** argv)
{
    const std::span arguments(argv, argc);
    std::vector<Request> requests;
    for (Request request; std::cin >> request.due >> request.shards && std::getline(std::cin, request.sql);)
        requests.push_back(request);
    // By default a timer may be 50 microseconds late.
    prctl(PR_SET_TIMERSLACK, 1);
    try {
        if (arguments.size() < 3)
            throw std::runtime_error("usage: driver POOL PORT...");
        for (const auto& [request, shard, queued, sent, answered] :
             Driver(std::stoi(arguments[1]), arguments.subspan(2)).run(requests))
            std::cout << request << ' ' << shard << ' ' << queued << ' ' << sent << ' ' << answered << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
