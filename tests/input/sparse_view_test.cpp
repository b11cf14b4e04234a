#include <array>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace sparse_view_test {

using namespace eigencluster;
using namespace support;

template <class Matrix>
Eigen::MatrixXd weights_of(const Matrix& matrix) {
    const Graph<float> graph = affinity_graph(matrix);
    return on_edges(*graph.edges, graph.weight);
}

TEST_CASE("Sparse matrices of any order, type and state give one graph", "[input]") {
    const Eigen::Matrix3d dense{{0, 4, 0}, {2, 0, 0}, {8, 0, 0}}, mean = (dense + dense.transpose()) / 2;
    const Sparse by_columns = dense.sparseView();
    Sparse filling(3, 3);
    filling.reserve(Eigen::VectorXi::Constant(3, 3));
    filling.insert(2, 0) = 8;
    filling.insert(1, 0) = 2;
    filling.insert(0, 1) = 4;
    CHECK((weights_of(by_columns) == mean));
    CHECK((weights_of(filling) == mean));
    CHECK((weights_of(by_columns.transpose()) == mean));
    CHECK((weights_of(by_columns * 0.5) == mean / 2));
    CHECK((weights_of(Eigen::SparseMatrix<float, Eigen::RowMajor, Index>(by_columns.cast<float>())) == mean));

    // Out of order, and with an entry in two parts.
    const std::array starts{0, 3, 4, 4}, rows{2, 1, 2, 0};
    const std::array values{5.0, 2.0, 3.0, 4.0};
    CHECK((weights_of(Eigen::Map<const Sparse>(3, 3, 4, starts.data(), rows.data(), values.data())) == mean));
}

}  // namespace sparse_view_test
