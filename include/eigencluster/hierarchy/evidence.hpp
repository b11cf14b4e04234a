#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include "../density/geometry.hpp"
#include "side.hpp"

namespace eigencluster::detail {

/// What is known about the data as a whole.
struct Setting {
    const Geometry& geometry;
    /// The points of each leaf.
    Buckets members;
    /// Whether copies are observations that fell into one cell of a grid.
    bool counts;
    /// The widest gap that rounding alone leaves, as a stored length.
    double rounding;
    /// The sums of all leaves.
    Side whole{};
    /// The mean of the coordinates, if there are any, and the RMS distance from it. Far strays are left out.
    Eigen::RowVectorXd center{};
    double radius = 0;

    /// The points at even steps through a side, by their copies where those count.
    Buffer<int> sample(const Side& side, double most) const {
        const double total = counts ? side.size : side.points,
                     step = total / std::min(most, std::ceil(total));
        Buffer<int> chosen;
        double next = step / 2;
        const auto take = [&](int point) {
            chosen.push_back(point);
            next += step;
        };
        for (const int leaf : side.leaves) {
            const Members points = members[leaf];
            if (!counts) {
                while (next < double(points.size())) take(points[Index(next)]);
                next -= double(points.size());
                continue;
            }
            for (const int i : points) {
                next -= geometry.neighbors.edges->copies[i];
                while (next < 0) take(i);
            }
        }
        return chosen;
    }

    /// Such a sample without its far strays: one of those would decide every mean.
    Buffer<int> tame_sample(const Side& side, double most) const {
        Buffer<int> chosen = sample(side, most);
        const double stray_ratio = std::log(33.0);
        const auto log_radii = chosen.array().unaryExpr([&](int i) { return geometry.log_radius[i]; });
        if (log_radii.maxCoeff() - log_radii.minCoeff() <= stray_ratio) return chosen;
        const double usual = typical(chosen.size(), [&](int i) { return log_radii.coeff(i); });
        const auto is_stray = [&](int i) { return geometry.log_radius[i] > usual + stray_ratio; };
        chosen.erase(std::remove_if(chosen.begin(), chosen.end(), is_stray), chosen.end());
        return chosen;
    }

    RowMatrix<double> coordinates_of(const Buffer<int>& chosen) const {
        RowMatrix<double> rows(chosen.size(), geometry.points->columns());
        std::visit(
            [&](const auto& x) {
                for (Index i = 0; i < rows.rows(); ++i)
                    rows.row(i) = x.row(chosen[i]).template cast<double>();
            },
            geometry.points->coordinates);
        return rows;
    }
};

/// The leaves and their borders, a border for each edge of the coarse graph.
struct Evidence {
    Setting setting;
    Buffer<Side> sides;
    Buffer<Border> borders;
};

/// Two adjacent groups, the smaller first.
struct Pair {
    const Setting& setting;
    const Side &a, &b;
    Border border;
};

}  // namespace eigencluster::detail
