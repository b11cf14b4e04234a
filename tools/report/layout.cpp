#include "report/layout.hpp"

#include <algorithm>
#include <cmath>

namespace eigencluster::report {
namespace {

using Place = Eigen::Array2d;

/// The point at that share of a Hilbert curve through the unit square. Any stretch of it is a compact patch.
Place on_hilbert_curve(double share) {
    constexpr int side = 256;
    int x = 0, y = 0;
    for (int cell = 1, step = static_cast<int>(share * side * side); cell < side; cell *= 2, step /= 4) {
        const int right = (step / 2) & 1, up = (step ^ right) & 1;
        if (up == 0) std::tie(x, y) = right == 1 ? std::pair(cell - 1 - y, cell - 1 - x) : std::pair(y, x);
        x += cell * right;
        y += cell * up;
    }
    return Place(x, y) / side;
}

Buffer<Place> starting_places(const Buffer<int>& labels, const Buffer<int>& position) {
    const detail::Partition clusters = detail::by_key(labels.size(), [&](int i) { return labels[i]; });
    const detail::Buckets members(clusters);
    const auto middle = [&](int cluster) {
        return detail::typical(members[cluster].size(), [&](int m) { return position[members[cluster][m]]; });
    };
    const double width = 10 + 3 * std::sqrt(clusters.count);
    Buffer<Place> places(labels.size());
    double done = 0;
    for (const int cluster : detail::sorted_by(clusters.count, middle)) {
        const detail::Members own = members[cluster];
        for (const int m : detail::sorted_by(own.size(), [&](int i) { return position[own[i]]; }))
            places[own[m]] = width * on_hilbert_curve(done++ / static_cast<double>(labels.size()));
    }
    return places;
}

}  // namespace

Eigen::MatrixX2d lay_out(const Closest& links, const Buffer<int>& labels, const Buffer<int>& position,
                         double across) {
    constexpr int rounds = 600, pushes = 4;
    constexpr double longest_step = 4;
    Buffer<Place> places = starting_places(labels, position);
    std::int64_t draws = 0;
    const auto draw = [&] { return (detail::noise(draws++) + 1) / 2; };
    for (int round = 0; round < rounds; ++round) {
        const double rate = 0.5 * (1 - double(round) / rounds);
        for (int node = 0; node < places.size(); ++node) {
            const detail::Members others = links[node];
            if (others.size() == 0) continue;
            // Closer links are drawn more often.
            const int other =
                others[static_cast<Index>(draw() * draw() * static_cast<double>(others.size()))];
            if (labels[other] != labels[node] && draw() > across) continue;
            Place& own = places[node];
            const Place link = places[other] - own, pull = rate * 2 * link / (1 + link.square().sum());
            own += pull;
            places[other] -= pull;
            for (int push = 0; push < pushes; ++push) {
                const Place away =
                    own - places[static_cast<Index>(draw() * static_cast<double>(places.size()))];
                const double squared = away.square().sum();
                own += rate *
                       (2 * away / ((0.001 + squared) * (1 + squared))).min(longest_step).max(-longest_step);
            }
        }
    }
    Eigen::MatrixX2d plane(places.size(), 2);
    for (Index node = 0; node < places.size(); ++node) plane.row(node) = places[node].transpose();
    return plane;
}

}  // namespace eigencluster::report
