#include "read/npy.hpp"

#include <sstream>

#include "fuzz.hpp"

using namespace eigencluster::cli;

void read_arbitrary(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    const auto matrix = read_npy(stream, bytes.size());
    const auto size = std::visit([](const auto& dense) { return dense.values.size(); }, matrix);
    ensure(size > 0 && size < bytes.size() && size == row_count(matrix) * column_count(matrix));
}
