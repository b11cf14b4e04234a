#pragma once

#include <algorithm>
#include <array>

#include "../community/network.hpp"

namespace eigencluster::detail {

struct Share {
    int cluster;
    float amount;
};

/// A point's largest few memberships, falling, with a sum of 1. Unused places have an amount of 0.
using Mix = std::array<Share, 4>;

/// Of a row that is in no cluster.
inline constexpr Mix no_mix{{{-1, 0}}};

/// Sums mixes, and keeps the largest shares.
class Blender {
public:
    void add(int cluster, float amount) {
        for (Share& share : shares_) {
            if (share.cluster != cluster) continue;
            share.amount += amount;
            return;
        }
        add_new(cluster, amount);
    }

    /// For a cluster that it does not hold yet.
    void add_new(int cluster, float amount) { shares_.push_back({cluster, amount}); }

    void add(const Mix& mix, float weight) {
        add(mix[0].cluster, weight * mix[0].amount);
        for (std::size_t s = 1; s < mix.size() && mix[s].amount > 0; ++s)
            add(mix[s].cluster, weight * mix[s].amount);
    }

    /// Empties the blender, which must have been given something.
    Mix take() {
        std::sort(shares_.begin(), shares_.end(), [](const Share& a, const Share& b) {
            return a.amount > b.amount || (a.amount == b.amount && a.cluster < b.cluster);
        });
        Mix mix{{{shares_[0].cluster, 1}}};
        float sum = 1;
        for (std::size_t s = 1; s < mix.size() && Index(s) < shares_.size() &&
                                shares_[Index(s)].amount > 1e-3F * shares_[0].amount;
             ++s) {
            // Strictly less, so that the largest membership names the label even in a tie.
            mix[s] = {shares_[Index(s)].cluster,
                      std::min(0.9999F, shares_[Index(s)].amount / shares_[0].amount)};
            sum += mix[s].amount;
        }
        for (Share& share : mix) share.amount /= sum;
        shares_.clear();
        return mix;
    }

private:
    Buffer<Share> shares_;
};

/// A mix for each of some items. Most items share one of a few mixes, so this takes 4 bytes for each.
struct Memberships {
    Buffer<int> entry;
    Buffer<Mix> table;

    /// Each item wholly in one cluster.
    static Memberships of(Partition labels) {
        Memberships pure{std::move(labels.group), Buffer<Mix>(labels.count)};
        for (int cluster = 0; cluster < labels.count; ++cluster) pure.table[cluster] = {{{cluster, 1}}};
        return pure;
    }

    const Mix& operator[](Index i) const { return table[entry[i]]; }
    int label(Index i) const { return (*this)[i][0].cluster; }

    /// The memberships of items that each stand with one of these, or at -1 with none.
    Memberships lifted(const Buffer<int>& parent, const Context& context) const {
        Memberships finer{Buffer<int>(parent.size()), table};
        finer.table.push_back(no_mix);
        const auto none = static_cast<int>(table.size());
        context.for_each(parent.size(), 16 * Context::light,
                         [&](int i) { finer.entry[i] = parent[i] < 0 ? none : entry[parent[i]]; });
        return finer;
    }
};

/// A node belongs to each cluster by its weight to it, and to its own the most.
inline Memberships memberships_in(const Network& network, const Partition& clusters, const Context& context) {
    const Edges<float>& edges = *network.graph.edges;
    Memberships memberships{iota(network.size()), Buffer<Mix>(network.size())};
    context.for_blocks(network.size(), Context::light, [&](Index begin, Index end) {
        Tally<float> toward;
        Blender blender;
        for (Index i = begin; i < end; ++i) {
            const int own = clusters.group[i];
            toward.restart(edges.degree(i) + 1);
            add_row(network.graph, i, std::min(i + 2, end - 1), clusters, toward);
            float most = 1e-30F;
            toward.for_each([&](int /*cluster*/, float weight) { most = std::max(most, weight); });
            toward[own] = 1.001F * most;
            toward.for_each([&](int cluster, float weight) { blender.add_new(cluster, weight); });
            memberships.table[i] = blender.take();
        }
    });
    return memberships;
}

/// Lets memberships flow along the edges, which straightens ragged borders. Only nodes near a border
/// take part. A node stays where it is if its cluster would fall under `least_size`, or under half its size.
class Diffusion {
public:
    Diffusion(const Graph<float>& graph, int count, double least_size, Memberships& memberships,
              const Context& context)
        : graph_(graph),
          memberships_(memberships),
          context_(context),
          own_entries_(memberships.table.size()),
          sizes_(count, 0) {
        const Edges<float>& edges = *graph.edges;
        Buffer<int> labels(graph.size());
        for (int i = 0; i < graph.size(); ++i) {
            labels[i] = memberships.label(i);
            sizes_[labels[i]] += edges.copies[i];
        }
        floors_ = sizes_;
        floors_.array() = (sizes_.array() / 2).max(least_size);
        const Buffer<int> border = context.collect<int>(graph.size(), [&](int i, Buffer<int>& found) {
            int differs = 0;
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                differs |= labels[edges.target[e]] ^ labels[i];
            if (differs != 0) found.push_back(i);
        });
        for (const int i : border) activate(i);
    }

    void step() {
        const Edges<float>& edges = *graph_.edges;
        const Index count = active_.size();
        Buffer<Mix> next(count);
        context_.for_blocks(count, 256, [&](Index begin, Index end) {
            Blender blender;
            for (Index a = begin; a < end; ++a) {
                const int i = active_[a];
                float degree = 0;  // The square roots widen the kernel, which is too narrow to smooth much.
                for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                    const float weight = std::sqrt(graph_.weight[e]);
                    blender.add(memberships_[edges.target[e]], weight);
                    degree += weight;
                }
                // Some stays, or two nodes could swap clusters at every step.
                blender.add(memberships_[i], std::sqrt(graph_.self[i]) + degree / 2 + 1e-37F);
                next[a] = blender.take();
            }
        });
        for (Index a = 0; a < count; ++a) {
            const int i = active_[a];
            if (!move(i, memberships_.label(i), next[a][0].cluster)) continue;
            const bool was_sure = memberships_[i][0].amount > sure;
            memberships_.table[memberships_.entry[i]] = next[a];
            if (next[a][0].amount > sure || (!was_sure && a < spread_)) continue;
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) activate(edges.target[e]);
        }
        spread_ = count;
    }

private:
    /// A node that is surer than this does not draw its neighbors in.
    static constexpr float sure = 0.9F;

    void activate(int i) {
        if (memberships_.entry[i] >= own_entries_) return;
        const Mix mix = memberships_[i];
        memberships_.entry[i] = static_cast<int>(memberships_.table.size());
        memberships_.table.push_back(mix);
        active_.push_back(i);
    }

    bool move(int i, int from, int to) {
        if (from == to) return true;
        const double copies = graph_.edges->copies[i];
        if (sizes_[from] - copies < floors_[from]) return false;
        sizes_[from] -= copies;
        sizes_[to] += copies;
        return true;
    }

    const Graph<float>& graph_;
    Memberships& memberships_;
    const Context& context_;
    /// Entries from here on belong to one node each.
    Index own_entries_;
    /// The active nodes before this one have had a step.
    Index spread_ = 0;
    Buffer<double> sizes_, floors_;
    Buffer<int> active_;
};

inline void diffuse(const Graph<float>& graph, int steps, int count, double least_size,
                    Memberships& memberships, const Context& context) {
    if (count < 2 || steps == 0) return;
    Diffusion diffusion(graph, count, least_size, memberships, context);
    for (int step = 0; step < steps; ++step) diffusion.step();
}

}  // namespace eigencluster::detail
