#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "../coarsen/level.hpp"

// What is known about groups of points and their borders. All of it is sums, minima and maxima, so a merge
// needs no look at the points.

namespace eigencluster::detail {

/// A log density after each of some amounts of smoothing.
using Smoothed = std::array<float, 3>;

inline void raise_to(Smoothed& own, const Smoothed& other) {
    for (std::size_t s = 0; s < own.size(); ++s) own[s] = std::max(own[s], other[s]);
}

/// The edges between two groups, as one of them sees them.
struct Border {
    /// In the graph that is clustered, with the leaves at the ends of its heaviest part. The rest is measured
    /// on the data's own neighbors.
    Bond bond{};
    int from = 0, to = 0;
    float heaviest = 0;

    float edges = 0;
    float shortest = std::numeric_limits<float>::max();
    /// Sums over the edges: of length over the local radius, of a plain kernel of that, and of log density.
    float stretch = 0, closeness = 0, log_density = 0;
    /// The edges that this side lists, and that the other lists, each weighed by its rank.
    float listed = 0, listed_back = 0;
    /// The highest density on a way across.
    Smoothed pass{};

    void add(const Border& other) {
        bond.add(other.bond);
        if (other.heaviest > heaviest)
            std::tie(from, to, heaviest) = std::tie(other.from, other.to, other.heaviest);
        edges += other.edges;
        shortest = std::min(shortest, other.shortest);
        stretch += other.stretch;
        closeness += other.closeness;
        log_density += other.log_density;
        listed += other.listed;
        listed_back += other.listed_back;
        raise_to(pass, other.pass);
    }

    Border reversed() const {
        Border back = *this;
        std::swap(back.from, back.to);
        std::swap(back.listed, back.listed_back);
        return back;
    }
};

/// A group of leaves.
struct Side {
    Buffer<int> leaves;
    /// Its copies, its distinct points, and the summed weights at its points. A Laplacian's own mass may have
    /// units.
    double size = 0, points = 0, mass = 0;
    /// Sums over its points. A point's spacing is the distance to its second neighbor, which on a curve is
    /// the mean step.
    double log_density = 0, squared_log_density = 0, log_radius = 0, spacing = 0;
    /// Sums of how fast ln distance grows with the rank, at the first neighbors and at later ones. For
    /// independent points both have the mean 1 / dimension.
    double first_growth = 0, later_growth = 0;
    /// The rank weights of all that its points list, and of what they list outside it.
    double listed = 0, listed_outside = 0;
    Smoothed peak{};
    /// The border of the most even merge that formed it, and the size of that merge's smaller side.
    Border waist;
    double half = 0;
    /// The most weight, and the most edges, at any merge that formed it.
    float widest_cut = 0, widest_edges = 0;

    double mean(double sum) const { return sum / points; }

    void absorb(const Side& other, const Border& border) {
        if (other.half > half) std::tie(waist, half) = std::tie(other.waist, other.half);
        if (const double smaller = std::min(size, other.size); smaller >= half) {
            waist = border;
            half = smaller;
        }
        widest_cut = std::max({widest_cut, other.widest_cut, border.bond.cut});
        widest_edges = std::max({widest_edges, other.widest_edges, border.edges});
        leaves.insert(leaves.end(), other.leaves.begin(), other.leaves.end());
        for (const auto sum :
             {&Side::size, &Side::points, &Side::mass, &Side::log_density, &Side::squared_log_density,
              &Side::log_radius, &Side::spacing, &Side::first_growth, &Side::later_growth, &Side::listed,
              &Side::listed_outside})
            this->*sum += other.*sum;
        listed_outside = std::max(0.0, listed_outside - border.listed - border.listed_back);
        raise_to(peak, other.peak);
    }
};

}  // namespace eigencluster::detail
