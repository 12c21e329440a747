#include "models/core/read_line.h"

#include <array>
#include <istream>

namespace shardlab {

bool readLine(std::istream& in, std::string& line, std::size_t mostBytes)
{
    line.clear();
    std::array<char, 4096> piece;
    while (line.size() <= mostBytes + 1) {
        in.getline(piece.data(), std::ssize(piece));
        line.append(piece.data(), in.gcount() - (in.good() ? 1 : 0));
        // Failing alone means that the piece is full.
        if (in.rdstate() != std::ios::failbit || in.gcount() == 0)
            break;
        in.clear();
    }
    const bool any = in.good() || !line.empty();
    if (line.ends_with('\r'))
        line.pop_back();
    return any;
}

} // namespace shardlab
