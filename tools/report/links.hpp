#pragma once

#include <array>

#include "report/report.hpp"

namespace eigencluster::report {

/// Each node's few closest others.
class Closest {
public:
    static constexpr int most = 12;

    explicit Closest(Index nodes) : lists_(nodes, List{}) {}

    /// Offers each to the other. Ties are settled at random, so that no order of the input is favored.
    void offer(int one, int other, double closeness);

    Index size() const { return lists_.size(); }
    /// The closest first.
    detail::Members operator[](Index node) const {
        return {lists_[node].other.data(), lists_[node].other.data() + lists_[node].size};
    }

private:
    struct List {
        std::array<int, most> other;
        std::array<float, most> closeness;
        int size;
    };

    void insert(int node, int other, float closeness);

    Buffer<List> lists_;
};

/// The nearest neighbors among some points.
Closest links_among(const RowMatrix<float>& points, const Options& options);

/// The links of a graph between some of its nodes, which are numbered by their place in `rows`. Each other
/// node passes its links on to a near one of those in its own cluster.
Closest links_among(const Rows& rows, const Subject& graph, const Eigen::VectorXi& labels);

}  // namespace eigencluster::report
