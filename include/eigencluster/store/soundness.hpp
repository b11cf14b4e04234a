#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "../model/cut.hpp"
#include "archive.hpp"

namespace eigencluster::detail {

/// A checksum shows accidents, but anyone can compute it. So this checks all that the methods of a loaded
/// result rely on: that arrays fit each other, that indices are in range, and that numbers are finite.
class Soundness {
public:
    Soundness(const Model& model, const Context& context)
        : model_(model), context_(context), size_(model.rows.weight.size()) {}

    void check(const Options& options, const Cut& cut) const {
        require_intact(
            options.count_rule >= CountRule::significance && options.count_rule <= CountRule::eigengap,
            "its count rule is unknown");
        const RowMap& rows = model_.rows;
        require_intact(size_ > 0 && size_ <= limits::points && rows.point.size() <= limits::points &&
                           within(rows.weight, 1e-320, 1.7e308) && within(rows.point, -1, size_ - 1) &&
                           within(rows.followers, 0, rows.point.size() - 1),
                       "its rows");
        check_geometry();
        const Constraints& limits = model_.constraints;
        for (const Partition* parts : {&limits.ties, &limits.regions})
            require_intact(parts->group.empty() ? parts->count == 0 : divides(*parts), "its gaps");
        require_intact(
            limits.known.empty() || (limits.known.size() == size_ && within(limits.known, -1, size_ - 1)),
            "its known labels");
        require_intact(
            model_.eigenmap.size() == 0 || (model_.eigenmap.rows() == size_ &&
                                            all_finite(model_.eigenmap.data(), model_.eigenmap.size())),
            "its eigenmap");
        check(model_.problem, size_, true);
        require_intact(model_.problem.graph.bandwidth.size() == size_ &&
                           within(model_.problem.graph.bandwidth, 1e-45, largest),
                       "its bandwidths");
        check_tree();
        if (model_.communities) check(*model_.communities);
        check(cut);
    }

private:
    static constexpr double largest = 3.4e38;

    /// No NaN is.
    template <class Values, class Low, class High>
    bool within(const Values& values, Low low, High high) const {
        using Value = std::decay_t<decltype(*values.data())>;
        std::atomic<bool> holds{true};
        context_.for_blocks(static_cast<Index>(values.size()), 1 << 16, [&](Index begin, Index end) {
            const auto part = Eigen::Array<Value, Eigen::Dynamic, 1>::Map(values.data() + begin, end - begin);
            if constexpr (std::is_floating_point_v<Value>) {
                if (!all_finite(part.data(), part.size())) holds = false;
            }
            if (static_cast<double>(part.minCoeff()) < static_cast<double>(low) ||
                static_cast<double>(part.maxCoeff()) > static_cast<double>(high))
                holds = false;
        });
        return holds;
    }

    /// Whether it puts each point in one of its groups, and leaves none empty.
    bool divides(const Buffer<int>& group, Index count) const {
        if (group.size() != size_ || count > size_ || !within(group, 0, count - 1)) return false;
        Buffer<char> filled(count, 0);
        for (const int g : group) filled[g] = 1;
        return filled.array().minCoeff() != 0;
    }
    bool divides(const Partition& parts) const { return divides(parts.group, parts.count); }

    void check(const Edges<float>& edges, Index size, bool has_lengths) const {
        require_intact(edges.size() == size && edges.start.size() == size + 1 && edges.start[0] == 0 &&
                           edges.start.back() == edges.target.size() &&
                           std::is_sorted(edges.start.begin(), edges.start.end()) &&
                           within(edges.target, 0, size - 1) && within(edges.copies, 1e-45, largest) &&
                           (!has_lengths || (edges.length.size() == edges.target.size() &&
                                             within(edges.length, 1e-45, largest))) &&
                           edges.resolution >= 0,
                       "a graph's edges");
        // Each edge adds to this sum what its reverse takes away.
        std::atomic<std::uint32_t> sum{0};
        context_.for_blocks(size, 16 * Context::light, [&](Index begin, Index end) {
            std::uint32_t part = 0;
            for (auto i = static_cast<int>(begin); i < end; ++i) {
                for (const int j : edges.neighbors(i)) {
                    const auto a = static_cast<std::uint32_t>(i), b = static_cast<std::uint32_t>(j);
                    part += (a - b) * ((a ^ b) * 0x9E3779B1U + a * b * 2 + 1) + (a == b ? 1 : 0);
                }
            }
            sum += part;
        });
        require_intact(sum == 0, "a graph is not symmetric");
    }

    void check(const Problem<float>& problem, Index size, bool has_lengths,
               double least_mass = 1e-320) const {
        const Graph<float>& graph = problem.graph;
        if (graph.edges != model_.geometry.neighbors.edges || size != size_)
            check(*graph.edges, size, has_lengths);
        require_intact(graph.weight.size() == graph.edges->target.size() && graph.self.size() == size &&
                           problem.mass.size() == size && within(graph.weight, 0, largest) &&
                           within(graph.self, 0, largest) && within(problem.mass, least_mass, 1e300) &&
                           graph.reach > 0 && graph.dimension > 0,
                       "a graph's weights");
    }

    void check_geometry() const {
        const Geometry& geometry = model_.geometry;
        const Neighbors<float>& neighbors = geometry.neighbors;
        check(*neighbors.edges, size_, true);
        require_intact(geometry.log_radius.size() == size_ &&
                           within(geometry.log_radius, -largest, largest) && geometry.dimension > 0 &&
                           neighbors.listed >= 0 && neighbors.listed < size_ && neighbors.weight_unit > 0,
                       "its geometry");
        if (!geometry.points) return;
        const Points& points = *geometry.points;
        const Frame& frame = points.frame;
        const Index columns = frame.metric == Metric::haversine ? 3 : frame.columns;
        const auto holds = [&](const auto& x) {
            return x.rows() == size_ && x.cols() == points.columns() &&
                   within(x, sizeof(*x.data()) == 4 ? -0x1p51 : -0x1p102,
                          sizeof(*x.data()) == 4 ? 0x1p51 : 0x1p102);
        };
        require_intact(frame.metric >= Metric::euclidean && frame.metric <= Metric::haversine &&
                           points.size() == size_ && points.columns() > 0 &&
                           points.columns() + frame.constant.size() == columns &&
                           within(frame.varying, 0, columns - 1) && within(frame.constant, 0, columns - 1) &&
                           frame.constant_value.size() == frame.constant.size() &&
                           all_finite(frame.constant_value.data(), frame.constant_value.size()) &&
                           frame.scale > 0 && std::visit(holds, points.coordinates),
                       "its points");
    }

    void check_tree() const {
        const Dendrogram& tree = model_.hierarchy.dendrogram;
        const Index leaves = tree.merges.size() + 1;
        check(tree.coarse, leaves, true);
        require_intact(divides(tree.leaf, leaves) && within(tree.strays, 0, leaves - 1) &&
                           tree.most_clusters >= 1 && tree.most_clusters <= leaves,
                       "its leaves");
        UnionFind sets(leaves);
        for (const Merge& merge : tree.merges)
            require_intact(std::min(merge.a, merge.b) >= 0 && std::max(merge.a, merge.b) < leaves &&
                               sets.unite(merge.a, merge.b),
                           "its merges form no tree");
        require_intact(!model_.hierarchy.candidates.empty(), "it has no candidates");
    }

    void check(const Communities& found) const {
        require_intact(divides(found.groups) && found.edges >= 0, "its communities");
        check(found.network, size_, false, 0);
        check(found.coarse, found.groups.count, false, 0);
        const RowMatrix<float>& vectors = found.leading.vectors;
        require_intact(vectors.cols() == found.leading.values.size() &&
                           (vectors.cols() == 0 || vectors.rows() == size_) &&
                           within(vectors, -largest, largest),
                       "its eigenvectors");
    }

    void check(const Cut& cut) const {
        const Labelling& labelling = cut.labelling;
        const Memberships& mixes = labelling.memberships;
        const int count = labelling.count;
        const auto per_point = [&](const auto& flags) { return flags.empty() || flags.size() == size_; };
        const auto per_cluster = [&](const std::vector<Index>& rows) {
            return static_cast<Index>(rows.size()) == count && within(rows, 0, model_.rows.point.size() - 1);
        };
        require_intact(mixes.entry.size() == size_ && within(mixes.entry, 0, mixes.table.size() - 1) &&
                           cut.score.size() == size_ && within(cut.score, 0, 1) &&
                           per_point(labelling.stray) && per_point(cut.outlier) &&
                           cut.sizes.size() == count && cut.scales.size() == count &&
                           per_cluster(cut.exemplars) && (cut.modes.empty() || per_cluster(cut.modes)),
                       "its clusters");
        for (const OutlierScale& scale : cut.scales)
            require_intact(scale.nearest > 0 && scale.reach > 0 && scale.gap_reach > 0, "its outlier scores");
        Buffer<char> used(mixes.table.size(), 0);
        for (const int entry : mixes.entry) used[entry] = 1;
        for (Index entry = 0; entry < used.size(); ++entry) {
            const Mix& mix = mixes.table[entry];
            bool holds = count == 0 ? mix[0].cluster == -1 : (used[entry] == 0 || mix[0].amount >= 0.2F);
            for (std::size_t s = 0; s < mix.size(); ++s) {
                holds &= is_finite(mix[s].amount) && mix[s].amount >= 0 && mix[s].amount <= 1;
                if (mix[s].amount <= 0) continue;
                holds &= mix[s].cluster >= 0 && mix[s].cluster < count;
                for (std::size_t t = 0; t < s; ++t) holds &= mix[t].cluster != mix[s].cluster;
            }
            require_intact(holds, "its memberships");
        }
    }

    const Model& model_;
    const Context& context_;
    Index size_;
};

}  // namespace eigencluster::detail
