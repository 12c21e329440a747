#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Each target takes any bytes. It may throw InputError; any other exception is a finding.
namespace shardlab::fuzz {

/// The first `count` lines, and then all the rest.
[[nodiscard]] std::vector<std::string> splitLines(std::string_view input, std::size_t count);

void scenario(std::string_view input);
void overrides(std::string_view input);
void edit(std::string_view input);
void table(std::string_view input);
void cell(std::string_view input);
void schema(std::string_view input);
void statistics(std::string_view input);
void queries(std::string_view input);
void trace(std::string_view input);
void calibration(std::string_view input);
void sweep(std::string_view input);
void results(std::string_view input);

} // namespace shardlab::fuzz
