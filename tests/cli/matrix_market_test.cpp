#include "read/matrix_market.hpp"

#include "support/catch.hpp"

namespace eigencluster::cli {
namespace {

/// Row by row, whichever the format.
std::vector<double> entries_of(const std::string& text) {
    const auto matrix = read_matrix_market("%%MatrixMarket matrix " + text);
    const auto* graph = std::get_if<Sparse>(&matrix);
    if (graph == nullptr) return std::get<Dense<double>>(matrix).values;
    std::vector<double> values(graph->rows * graph->columns);
    for (const auto& entry : graph->entries) {
        const auto row = static_cast<std::size_t>(entry.row), column = static_cast<std::size_t>(entry.column);
        values[row * graph->columns + column] += entry.value;
        if (graph->symmetric && row != column) values[column * graph->columns + row] += entry.value;
    }
    return values;
}

TEST_CASE("Matrix Market is read in each of its real forms") {
    const auto [text, values] = GENERATE(table<std::string, std::vector<double>>({
        {"coordinate real general\n% note\n\n2 2 2\n1 2 0.5\n2\t2  3e0", {0, 0.5, 0, 3}},
        {"Coordinate Integer Symmetric\r\n2 2 2\r\n2 1 4\r\n1 1 5\r\n", {5, 4, 4, 0}},
        {"coordinate pattern general\n2 2 1\n2 1\n", {0, 0, 1, 0}},
        {"array real general\n2 2\n1\n2\n3\n4\n", {1, 3, 2, 4}},
        {"array real symmetric\n2 2\n1\n2\n3\n", {1, 2, 2, 3}},
    }));
    CHECK(entries_of(text) == values);
}

TEST_CASE("damaged Matrix Market is refused") {
    const std::string general = "coordinate real general\n";
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"coordinate complex general\n", "\"complex\""},
        {"coordinate real skew-symmetric\n", "\"skew-symmetric\""},
        {"coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n", "line 4: a symmetric file lists one triangle"},
        {"array real general\n100000 100000\n1\n", "the limit is 2000000000"},
        {"coordinate real symmetric\n100000 100000 1500000000\n", "limit is 2000000000 for both together"},
        {"coordinate real general\n100000 100000 1500000000\n", "has only 0 bytes"},
        {"array real general\n10000 10000\n1\n", "has only 2 bytes"},
        {general + "2 3 0\n", "must be square"},
        {general + "2 2 1\n0 1 1\n", "line 3: index 0 is not from 1 to 2"},
        {general + "2 2 1\n1 3 1\n", "line 3: index 3"},
        {general + "2 2 1\n1 2 -1\n", "row 1, column 2 is negative"},
        {general + "2 2 1\n1 2 nan\n", "line 3: \"nan\""},
        {general + "2 2 1\n1 2\n", "line 3 ends too early"},
        {general + "2 2 1\n1 2 1 1\n", "line 3: did not expect"},
        {general + "2 2 2\n1 2 1\n", "before its last entry"},
        {general + "2 2 1\n1 2 1\n2 1 1\n", "line 4: more entries"},
        {general + "100000000 100000000 1\n1 2 1\n", "no edge"},
        {general + "300000000 300000000 1\n1 2 1\n", "the limit is 200000000"},
    }));
    CHECK_THROWS_WITH(entries_of(text), ContainsSubstring(message));
}

}  // namespace
}  // namespace eigencluster::cli
