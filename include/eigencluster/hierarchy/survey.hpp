#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "../input/rounding.hpp"
#include "evidence.hpp"

namespace eigencluster::detail {

/// Sums the data's own neighbors by leaf, in one pass over the edges.
class Surveyor {
public:
    Surveyor(const Geometry& geometry, const Level& level, const Buffer<int>& leaf)
        : edges_(*geometry.neighbors.edges),
          level_(level),
          leaf_(leaf),
          found_{setting_of(geometry, {leaf, static_cast<int>(level.size())}), Buffer<Side>(level.size()),
                 Buffer<Border>(level.edges().target.size())},
          log_radius_(tamed(geometry.log_radius)),
          log_density_(edges_.size()),
          scale_(edges_.size(), 1),
          at_rank_(geometry.has_lengths ? rank_weights(geometry.neighbors) : Buffer<float>()) {
        // Higher powers of a radius only magnify its noise.
        const auto power = static_cast<float>(std::min(geometry.dimension, 12.0));
        log_density_.array() = power * (float(mean_of(log_radius_)) - log_radius_.array());
        if (found_.setting.counts) log_density_.array() += edges_.copies.array().log();
        if (geometry.has_lengths) {
            scale_.array() = (-geometry.log_radius.array() / 2).exp();
        } else {
            by_edge_ = listings_of(edges_);
        }
    }

    Evidence survey(const Context& context) && {
        const Index leaves = level_.size();
        context.for_blocks(leaves, std::max<Index>(256, leaves / 16), [&](Index begin, Index end) {
            std::vector<Border*> toward(static_cast<std::size_t>(leaves));
            for (auto own = static_cast<int>(begin); own < end; ++own) {
                measure_points(own);
                measure_borders(own, toward.data());
            }
        });
        pair_up_borders();
        smooth_density();
        estimate_waists();
        for (const Side& side : found_.sides) found_.setting.whole.absorb(side, {});
        if (found_.setting.geometry.points) find_center(found_.setting);
        return std::move(found_);
    }

private:
    static Setting setting_of(const Geometry& geometry, const Partition& leaves) {
        const Edges<float>& edges = *geometry.neighbors.edges;
        const bool counts = edges.resolution > 0 && geometry.dimension <= highest_direct_dimension;
        const auto nearest = [&](int i) { return edges.target[edges.start[i]]; };
        const bool may_be_rounded = geometry.points && edges.size() > 1 && !geometry.points->exact_repeats;
        const double step = may_be_rounded ? rounding_step(*geometry.points, counts, nearest) : 0;
        return {geometry, Buckets(leaves), counts, std::max(step, edges.resolution)};
    }

    /// One far stray would decide the sums of its side, so no radius counts for more than ten of its nearest
    /// neighbor's.
    Buffer<float> tamed(const Buffer<float>& log_radius) const {
        Buffer<float> bounded = log_radius;
        for (Index i = 0; i < edges_.size(); ++i) {
            if (edges_.start[i] < edges_.start[i + 1])
                bounded[i] =
                    std::min(bounded[i], log_radius[edges_.target[edges_.start[i]]] + std::log(10.0F));
        }
        return bounded;
    }

    /// What each edge of a user's graph counts for in the list of its node. Equal weights share their first
    /// rank.
    static Buffer<float> listings_of(const Edges<float>& edges) {
        Buffer<float> weights(edges.target.size());
        for (Index i = 0; i < edges.size(); ++i) {
            for (Index e = edges.start[i], rank = 0; e < edges.start[i + 1]; ++e) {
                if (edges.length[e] > edges.length[edges.start[i] + rank]) rank = e - edges.start[i];
                weights[e] = rank < usual_neighbors ? rank_weight(rank, usual_neighbors) : 0;
            }
        }
        return weights;
    }

    float listing(int i, Index e) const {
        if (!by_edge_.empty()) return by_edge_[e];
        return e - edges_.start[i] < at_rank_.size() ? at_rank_[e - edges_.start[i]] : 0;
    }

    /// The farthest twentieth of a sample is left out.
    static void find_center(Setting& setting) {
        const RowMatrix<double> rows = setting.coordinates_of(setting.tame_sample(setting.whole, 512));
        const Eigen::RowVectorXd mean = rows.colwise().mean();
        const Eigen::VectorXd distances = (rows.rowwise() - mean).rowwise().squaredNorm();
        Buffer<int> order = sorted_by(rows.rows(), [&](int i) { return distances[i]; });
        order.resize(order.size() - (order.size() + 10) / 20);
        const RowMatrix<double> kept = rows_of(rows, order);
        setting.center = kept.colwise().mean();
        setting.radius = (kept.rowwise() - setting.center).norm() / std::sqrt(double(kept.rows()));
    }

    void measure_points(int own) {
        Side& side = found_.sides[own];
        const Members points = found_.setting.members[own];
        side.leaves = Buffer<int>(1, own);
        side.size = level_.edges().copies[own];
        side.points = static_cast<double>(points.size());
        side.mass = level_.problem().graph.row_sum(own);
        side.listed = side.points * at_rank_.array().sum();
        for (const int i : points) {
            if (!by_edge_.empty())
                side.listed +=
                    by_edge_.array().segment(edges_.start[i], edges_.start[i + 1] - edges_.start[i]).sum();
            side.log_density += log_density_[i];
            side.squared_log_density += double{log_density_[i]} * log_density_[i];
            side.log_radius += log_radius_[i];
        }
        const Index probes = std::min<Index>(points.size(), 16);
        const double weight = side.points / static_cast<double>(probes);
        for (Index probe = 0; probe < probes; ++probe) {
            const int i = points[probe * points.size() / probes];
            const Index known = std::min(edges_.start[i + 1] - edges_.start[i], at_rank_.size());
            const float* r = edges_.length.data() + edges_.start[i];
            const bool fills_cell = edges_.resolution > 0 && edges_.copies[i] >= 2;
            const double taming = std::exp(double{log_radius_[i]} - found_.setting.geometry.log_radius[i]);
            side.spacing +=
                weight * (fills_cell ? edges_.resolution : (known > 0 ? taming * r[known > 1 ? 1 : 0] : 1));
            if (known < 6) continue;
            // The mean of ln(r[j] / r[j - 1]) is 1 / (j d).
            side.first_growth += weight * std::log(double{r[1]} / r[0]);
            side.later_growth +=
                weight * std::log(double{r[5]} / r[1]) / (1 / 2.0 + 1 / 3.0 + 1 / 4.0 + 1 / 5.0);
        }
    }

    /// `toward` has a null for each leaf, before and after.
    void measure_borders(int own, Border** toward) {
        Border* next = found_.borders.data() + level_.edges().start[own];
        level_.for_bonds(own, [&](int other, const Bond& bond) {
            *next = {bond, own, other, bond.cut};
            toward[other] = next++;
        });
        for (const int i : found_.setting.members[own]) {
            for (Index e = edges_.start[i]; e < edges_.start[i + 1]; ++e) {
                const int j = edges_.target[e];
                Border* const border = toward[leaf_[j]];
                // A full kernel matrix has edges everywhere, so only a node's heaviest tell what is adjacent.
                if (border == nullptr || (!by_edge_.empty() && by_edge_[e] == 0)) continue;
                const float stretch = std::min(edges_.length[e] * scale_[i], 1e15F) * scale_[j],
                            capped = std::min(stretch, 100.0F), root = 1 / (1 + 2 * capped * capped);
                border->edges += 1;
                border->shortest = std::min(border->shortest, edges_.length[e]);
                border->stretch += capped;
                border->closeness += root * root * root * root;
                border->log_density += (log_density_[i] + log_density_[j]) / 2;
                border->listed += listing(i, e);
            }
        }
        for (Border* border = found_.borders.data() + level_.edges().start[own]; border < next; ++border) {
            found_.sides[own].listed_outside += border->listed;
            toward[border->to] = nullptr;
            if (border->edges == 0) border->shortest = border->bond.gap;  // No list has this edge.
        }
    }

    /// Tells each border what the other side lists.
    void pair_up_borders() {
        const Edges<float>& coarse = level_.edges();
        // Each leaf has as many borders toward it as from it.
        Buffer<Index> place = coarse.start;
        Buffer<std::pair<int, float>> incoming(coarse.target.size());
        for (const Border& border : found_.borders)
            incoming[place[border.to]++] = {border.from, border.listed};
        Buffer<float> from(coarse.size(), 0);
        for (Index own = 0; own < coarse.size(); ++own) {
            for (Index e = coarse.start[own]; e < coarse.start[own + 1]; ++e)
                from[incoming[e].first] = incoming[e].second;
            for (Index e = coarse.start[own]; e < coarse.start[own + 1]; ++e)
                found_.borders[e].listed_back = from[coarse.target[e]];
        }
    }

    /// A step averages each point with its neighbors. A large leaf is smooth already, and changes little.
    void smooth_density() {
        constexpr std::array<int, std::tuple_size_v<Smoothed>> steps{0, 2, 8};
        const Edges<float>& coarse = level_.edges();
        const double degree = 1 + double(edges_.target.size()) / double(edges_.size());
        Buffer<float> share(coarse.target.size()), density(coarse.size()), next(coarse.size());
        for (Index own = 0; own < coarse.size(); ++own) {
            const Side& side = found_.sides[own];
            density[own] = static_cast<float>(side.mean(side.log_density));
            auto row = share.array().segment(coarse.start[own], coarse.start[own + 1] - coarse.start[own]);
            for (Index e = 0; e < row.size(); ++e) row[e] = found_.borders[coarse.start[own] + e].edges;
            row /= std::max(static_cast<float>(degree * side.points), row.sum() + 1);
        }
        for (std::size_t s = 0; s < steps.size(); ++s) {
            for (int step = 0; step < steps[s]; ++step, density.swap(next)) {
                for (Index own = 0; own < coarse.size(); ++own) {
                    float change = 0;
                    for (Index e = coarse.start[own]; e < coarse.start[own + 1]; ++e)
                        change += share[e] * (density[coarse.target[e]] - density[own]);
                    next[own] = density[own] + change;
                }
            }
            for (Index own = 0; own < coarse.size(); ++own) found_.sides[own].peak[s] = density[own];
        }
        for (Border& border : found_.borders) {
            for (std::size_t s = 0; s < steps.size(); ++s)
                border.pass[s] = std::min(found_.sides[border.from].peak[s], found_.sides[border.to].peak[s]);
        }
    }

    /// Coarsening kept only the bond of a leaf's waist. Its edges count as the usual ones between leaves.
    void estimate_waists() {
        Border all;
        for (const int e : spaced(found_.borders.size(), 4096)) all.add(found_.borders[e]);
        for (int own = 0; own < level_.size(); ++own) {
            Side& side = found_.sides[own];
            const Waist waist = level_.waist(own);
            const float share = waist.bond.edges / std::max(all.edges, 1.0F);
            side.half = waist.half;
            side.waist.bond = waist.bond;
            side.widest_cut = waist.bond.cut;
            side.widest_edges = side.waist.edges = waist.bond.edges;
            side.waist.closeness = share * all.closeness;
            side.waist.listed = side.waist.listed_back = share * all.listed;
            side.waist.log_density = waist.bond.edges * side.peak[0];
        }
    }

    const Edges<float>& edges_;
    const Level& level_;
    const Buffer<int>& leaf_;
    Evidence found_;
    /// Per point. The scale is radius^-1/2.
    Buffer<float> log_radius_, log_density_, scale_;
    /// The weights of listed neighbors, in one of two forms.
    Buffer<float> at_rank_, by_edge_;
};

}  // namespace eigencluster::detail
