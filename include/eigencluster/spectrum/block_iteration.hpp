#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "../detail/simd.hpp"
#include "../kernel/graph.hpp"
#include "block_products.hpp"
#include "dense.hpp"

namespace eigencluster::detail {

/// Rough leading eigenvectors of a random walk, for use as coordinates. A block of vectors is filtered
/// at once: that cannot miss a repeated eigenvalue, each edge moves whole registers, and with more
/// clusters than vectors the block is a random projection that still keeps them apart.
class BlockIteration {
public:
    static constexpr Index width = block_width;

    BlockIteration(const Graph<float>& graph, const Context& context)
        : graph_(graph), context_(context), degree_(graph.size()), stay_(graph.size()) {
        const Edges<float>& edges = *graph.edges;
        // A point's weight to itself is left out: it would only slow the walk, and most at the sparsest
        // points. Its weight to its copies stays.
        context.for_each(graph.size(), Context::light, [&](int i) {
            const float to_copies = graph.self[i] * std::max(0.0F, 1 - 1 / edges.copies[i]);
            degree_[i] = std::max(1e-30F, to_copies + edge_sum(i));
            stay_[i] = to_copies / degree_[i];
        });
    }

    /// With another D than the row sums. It must be no less than they are.
    BlockIteration(const Graph<float>& graph, Buffer<float> degree, const Context& context)
        : graph_(graph), context_(context), degree_(std::move(degree)), stay_(graph.size(), 0) {}

    /// Eigenvalues of I - D^-1 W, and eigenvectors that are orthonormal under D.
    Eigenpairs least(Index count) const {
        return iterate(count, usual_edge, 12,
                       [&](const Eigen::VectorXd& before, const Eigen::VectorXd& values) {
                           return before[before.size() - 1] <= 1.05 * values[values.size() - 1] + 1e-5;
                       });
    }

    /// The same from a coarser graph, in which `group` gives each node's place. Its vectors are right but for
    /// their steps between groups, which one filter takes out.
    Eigenpairs least(Index count, const Graph<float>& coarse, const Buffer<int>& group) const {
        BlockIteration rough(coarse, Buffer<float>(coarse.size(), 0), context_);
        for (Index i = 0; i < group.size(); ++i) rough.degree_[group[i]] += degree_[i];
        for (Index g = 0; g < coarse.size(); ++g)
            rough.stay_[g] = std::max(0.0F, 1 - rough.edge_sum(g) / rough.degree_[g]);
        const Eigenpairs start = rough.least(width);
        auto block = large_matrix<RowMatrix<float>>(graph_.size(), width),
             spare = large_matrix<RowMatrix<float>>(graph_.size(), width);
        RowMatrix<float> rows = RowMatrix<float>::Zero(coarse.size(), width);
        rows.leftCols(start.vectors.cols()) = start.vectors.cast<float>();
        context_.for_each(group.size(), Context::light, [&](int i) { block.row(i) = rows.row(group[i]); });
        filter(block, spare, usual_edge);
        return leading(project(block, spare), block, count);
    }

    /// The same, once it is plain how many of them lie under a threshold. Values only fall toward the true
    /// ones, so those are never too many.
    Eigenpairs under(double threshold, Index count) const {
        return iterate(count, 1, 30, [&](const Eigen::VectorXd& before, const Eigen::VectorXd& values) {
            const Index next = (values.array() < threshold).count();
            if (next >= std::min(before.size(), values.size())) return (before.array() < threshold).all();
            return before[next] - values[next] < 0.05 * (values[next] - threshold);
        });
    }

private:
    /// Before any values are known, a filter damps those past this.
    static constexpr double usual_edge = 0.3;

    /// The first filter damps the values past `edge`, and may erase some. done(before, values) gets the first
    /// `count` values of two rounds in turn.
    template <class Done>
    Eigenpairs iterate(Index count, double edge, int rounds, const Done& done) const {
        const Index size = graph_.size();
        auto block = large_matrix<RowMatrix<float>>(size, width),
             spare = large_matrix<RowMatrix<float>>(size, width);
        context_.for_blocks(block.size(), 64 * Context::light, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) block.data()[i] = static_cast<float>(noise(i));
        });
        block.col(0).setOnes();
        Eigen::VectorXd values = Eigen::VectorXd::Constant(width, edge);
        for (int round = 0; round < rounds; ++round) {
            filter(block, spare, std::clamp(values[values.size() - 1], 1e-4, 1.0));
            const Eigen::VectorXd before = values.head(std::min(count, values.size()));
            values = project(block, spare);
            if (round > 0 && done(before, values.head(std::min(count, values.size())))) break;
        }
        return leading(values, block, count);
    }

    static Eigenpairs leading(const Eigen::VectorXd& values, const RowMatrix<float>& block, Index count) {
        count = std::min(count, values.size());
        return {values.head(count), block.leftCols(count).cast<double>()};
    }

    float edge_sum(Index i) const {
        const Edges<float>& edges = *graph_.edges;
        return graph_.weight.array().segment(edges.start[i], edges.degree(i)).sum();
    }

    /// out = walk D^-1 W in + keep in + old out
    void step(const RowMatrix<float>& in, RowMatrix<float>& out, float walk, float keep, float old) const {
        const Edges<float>& edges = *graph_.edges;
        context_.for_blocks(in.rows(), 256, [&](Index begin, Index end) {
            vectorized([&](auto set) EIGENCLUSTER_INLINE {
                using Pack = typename decltype(set)::template Pack<float>;
                constexpr Index lanes = sizeof(Pack) / sizeof(float);
                for (Index i = begin; i < end; ++i) {
                    for (Index c = 0; c < width; c += 2 * lanes) {
                        Pack left, right, value;
                        clear(left);
                        clear(right);
                        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                            const float* from = in.data() + edges.target[e] * width + c;
                            load(value, from);
                            left += value * graph_.weight[e];
                            load(value, from + lanes);
                            right += value * graph_.weight[e];
                        }
                        for (const Index at : {i * width + c, i * width + c + lanes}) {
                            Pack own;
                            load(own, in.data() + at);
                            load(value, out.data() + at);
                            value = left * (walk / degree_[i]) + own * (keep + walk * stay_[i]) + value * old;
                            store(out.data() + at, value);
                            left = right;
                        }
                    }
                }
            });
        });
    }

    /// Damps the eigenvalues from `edge` to 2 by a Chebyshev polynomial, as far as floats can bear.
    void filter(RowMatrix<float>& block, RowMatrix<float>& spare, double edge) const {
        const double radius = 1 - edge / 2, peak = (1 + edge / 2) / radius;
        const int degree = std::clamp(static_cast<int>(6 / std::acosh(peak)), 3, 40);
        spare.setZero();
        for (int d = 0; d < degree; ++d) {
            const double twice = d == 0 ? 1 : 2;
            step(block, spare, static_cast<float>(twice / radius),
                 static_cast<float>(twice * edge / 2 / radius), -1);
            block.swap(spare);
        }
    }

    /// Turns the block into its Ritz vectors, and returns their values.
    Eigen::VectorXd project(RowMatrix<float>& block, RowMatrix<float>& spare) const {
        step(block, spare, -1, 1, 0);
        constexpr Index shares = 8;
        const Index grain = std::max<Index>(256, (block.rows() + shares - 1) / shares);
        Buffer<BlockRows> grams(shares, BlockRows::Zero(width, width)), stiffnesses = grams;
        context_.for_blocks(block.rows(), grain, [&](Index begin, Index end) {
            BlockRows own, applied, weighted;
            for (Index first = begin; first < end; first += 64) {
                const Index rows = std::min<Index>(64, end - first);
                own = block.middleRows(first, rows).cast<double>();
                applied = spare.middleRows(first, rows).cast<double>();
                weighted = own.array().colwise() * degree_.array().segment(first, rows).cast<double>();
                add_product(grams[begin / grain], own.transpose(), weighted);
                add_product(stiffnesses[begin / grain], applied.transpose(), weighted);
            }
        });
        Eigen::MatrixXd overlap = Eigen::MatrixXd::Zero(width, width), stiffness = overlap;
        for (Index share = 0; share < shares; ++share) {
            overlap += grams[share];
            stiffness += stiffnesses[share];
        }

        // Directions that rounding has erased are dropped; small graphs have fewer than the block holds.
        const Eigenpairs gram = solve_densely(overlap, width);
        const Index rank = (gram.values.array() > 1e-11 * gram.values[width - 1]).count();
        const Eigen::MatrixXd basis = gram.vectors.rightCols(rank).array().rowwise() /
                                      gram.values.tail(rank).array().sqrt().transpose();
        const Eigen::MatrixXd left = basis.transpose(), applied = product(stiffness, basis);
        const Eigenpairs ritz = solve_densely(product(left, applied), rank);
        BlockRows rotation = BlockRows::Zero(width, width);
        rotation.leftCols(rank) = product(basis, ritz.vectors);
        context_.for_blocks(block.rows(), 256, [&](Index begin, Index end) {
            const Index count = end - begin;
            BlockRows rows = BlockRows::Zero(count + count % 2, width), turned = rows;
            rows.topRows(count) = block.middleRows(begin, count).cast<double>();
            add_product(turned, rows, rotation);
            block.middleRows(begin, count) = turned.topRows(count).cast<float>();
        });
        return ritz.values.cwiseMax(0);
    }

    const Graph<float>& graph_;
    const Context& context_;
    Buffer<float> degree_, stay_;
};

}  // namespace eigencluster::detail
