#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "../embed/eigenmap.hpp"

namespace eigencluster::detail {

/// The neighbors as a graph that knows ranks alone. Each end of an edge adds the weight of its rank.
inline Problem<float> rank_graph(const Neighbors<float>& neighbors, const Context& context) {
    const Edges<float>& edges = *neighbors.edges;
    const Buffer<float> at_rank = rank_weights(neighbors);
    const Index listed = at_rank.size();
    const auto given_by = [&](int from, int to) {
        const Index first = edges.start[from], count = std::min(listed, edges.start[from + 1] - first);
        // It reads the whole list, since where it would stop cannot be foreseen.
        int place = 0;
        for (int rank = 0; rank < count; ++rank) place |= edges.target[first + rank] == to ? rank + 1 : 0;
        return place > 0 ? at_rank[place - 1] : 0.0F;
    };
    Graph<float> graph{neighbors.edges, Buffer<float>(edges.target.size()), Buffer<float>(edges.size(), 0),
                       Buffer<float>(edges.size(), 1)};
    context.for_each(edges.size(), Context::light, [&](int i) {
        for (const int j : edges.neighbors(std::min<Index>(i + 2, edges.size() - 1)))
            EIGENCLUSTER_PREFETCH(&edges.start[j]);
        for (const int j : edges.neighbors(std::min<Index>(i + 1, edges.size() - 1)))
            EIGENCLUSTER_PREFETCH(edges.target.data() + edges.start[j]);
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            const Index rank = e - edges.start[i];
            graph.weight[e] = (rank < listed ? at_rank[rank] : 0) + given_by(edges.target[e], i);
        }
    });
    return reweigh(std::move(graph), {}, context);
}

/// The rank graph and its eigenvectors, which serve every count. Each is made on first use, and any number of
/// threads may ask at once.
class Ranks {
public:
    explicit Ranks(Neighbors<float> neighbors) : neighbors_(std::move(neighbors)) {}

    const Problem<float>& graph(const Context& context) const {
        const std::scoped_lock lock(mutex_);
        if (!graph_) graph_ = rank_graph(neighbors_, context);
        return *graph_;
    }

    /// As `rough_eigenpairs`.
    Eigenpairs leading(Index count, const Context& context) const {
        const Problem<float>& ranks = graph(context);
        // A direct solve ends sooner for fewer vectors.
        if (!starts_coarse(ranks.size(), context.options)) return rough_eigenpairs(ranks, count, context);
        const std::scoped_lock lock(mutex_);
        if (values_.size() == 0) {
            Eigenpairs all = rough_eigenpairs(ranks, BlockIteration::width, context);
            vectors_ = all.vectors.cast<float>();
            values_ = std::move(all.values);
        }
        count = std::min(count, values_.size());
        return {values_.head(count), vectors_.leftCols(count).cast<double>()};
    }

private:
    Neighbors<float> neighbors_;
    mutable std::mutex mutex_;
    mutable std::optional<Problem<float>> graph_;
    mutable Eigen::VectorXd values_;
    mutable Eigen::MatrixXf vectors_;
};

}  // namespace eigencluster::detail
