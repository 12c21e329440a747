#pragma once

#include <QTemporaryDir>

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

namespace shardlab::test {

/// A folder for the files of an import.
class Folder {
public:
    [[nodiscard]] std::filesystem::path path(const std::string& name) const
    {
        return m_folder.filePath(QString::fromStdString(name)).toStdString();
    }

    std::string write(const std::string& name, std::string_view content) const
    {
        create_directories(path(name).parent_path());
        std::ofstream{path(name), std::ios::binary} << content;
        return path(name).string();
    }

private:
    QTemporaryDir m_folder;
};

/// 2,000 orders, one an hour. Every tenth is a guest's; the others are of 180 customers. 90% are in one country.
inline std::string shopOrders()
{
    std::string text = "order_no,placed_at,customer_id,country\n";
    for (int order = 0; order < 2000; ++order) {
        text += fmt::format("A{},2025-{:02}-{:02} {:02}:00:00,{},{}\n", 7000 + order, 1 + order / 24 / 28,
                            1 + order / 24 % 28, order % 24,
                            order % 10 == 0 ? "" : std::to_string(90'000 + order * 7 % 200),
                            order % 10 == 3 ? "Iceland" : "Norway");
    }
    return text;
}

/// Three lines for each order, with the columns spelled another way.
inline std::string shopLines()
{
    std::string text = "OrderNo;StockCode;Price\n";
    for (int line = 0; line < 6000; ++line)
        text += fmt::format("A{};S{};{},50\n", 7000 + line / 3, line * 13 % 500, line % 40);
    return text;
}

/// As PostgreSQL 12 names the columns.
inline constexpr std::string_view shopStatements = R"csv(query,calls,total_time,mean_time,stddev_time,rows
SELECT * FROM orders WHERE customer_id = $1 ORDER BY placed_at DESC LIMIT $2,5000,2500,0.5,0.5,45000
"SELECT * FROM orders o JOIN order_lines l USING (order_no)
  WHERE o.order_no = $1",3000,1800,0.6,0.6,9000
SELECT * FROM customers WHERE customer_id = $1,1000,200,0.2,0.2,1000
"INSERT INTO order_lines (order_no, stock_code) VALUES ($1, $2)",500,150,0.3,0.3,500
"INSERT INTO orders (order_no, customer_id) VALUES ($1, $2)",500,200,0.4,0.4,500
"SELECT country, count(*) FROM orders WHERE placed_at >= $1 AND placed_at < $2 GROUP BY 1",10,302,30.2,3,20
BEGIN,500,1,0.002,0,0
COMMIT,500,1,0.002,0,0
)csv";

} // namespace shardlab::test
