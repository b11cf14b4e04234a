// The data of the two papers' experiments, and the methods that they compare.
// The tests and tools/papers share them.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <eigencluster/eigencluster.hpp>
#include <optional>
#include <vector>

#include "random.hpp"

namespace paper {

using Eigen::Index;
using support::pi;

struct Data {
    Eigen::MatrixXd points;
    Eigen::VectorXi labels;

    int count() const { return labels.maxCoeff() + 1; }
};

/// How points are placed along a curve: one in each of n equal stretches, or anywhere.
enum class Sampling { stratified, independent };

/// Calls place(cluster, u, random) for each point, with u in [0, 1) its share of the way along its cluster.
template <class Place>
Data generate(const std::vector<int>& sizes, int seed, Sampling sampling, const Place& place) {
    support::Random random(seed);
    Index total = 0, row = 0;
    for (const int size : sizes) total += size;
    constexpr Index columns = decltype(place(0, 0.0, random))::SizeAtCompileTime;
    Data data{Eigen::MatrixXd(total, columns), Eigen::VectorXi(total)};
    int cluster = 0;
    for (const int size : sizes) {
        for (int i = 0; i < size; ++i, ++row) {
            const double u = random.uniform();
            data.points.row(row) =
                place(cluster, sampling == Sampling::stratified ? (i + u) / size : u, random);
            data.labels[row] = cluster;
        }
        ++cluster;
    }
    return data;
}

inline Eigen::Vector2d polar(double radius, double angle) {
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// A disk inside an arc.
inline Data pair(int seed, Sampling sampling = Sampling::stratified) {
    return generate({80, 200}, seed, sampling, [](int cluster, double u, support::Random& random) {
        return cluster == 0 ? polar(0.3 * std::sqrt(random.uniform()), 2 * pi * u)
                            : polar(random.uniform(0.9, 1.2), 1.5 * pi * (u - 0.5));
    });
}

/// Seven rings of one density.
inline Data rings(int seed, Sampling sampling = Sampling::stratified) {
    return generate({107, 214, 321, 429, 536, 643, 750}, seed, sampling,
                    [](int ring, double u, support::Random& random) {
                        return polar(ring + random.uniform(0.9, 1.1), 2 * pi * u);
                    });
}

inline Data spirals(int seed, Sampling sampling = Sampling::stratified) {
    return generate({143, 143, 143, 143, 143, 143, 142}, seed, sampling,
                    [](int arm, double u, support::Random& random) -> Eigen::Vector2d {
                        const double radius = std::sqrt(0.09 + 0.91 * u);
                        return polar(radius, 2 * pi * arm / 7 + pi * (radius - 0.3) / 0.7) +
                               random.normal_matrix(2, 1, 0.005);
                    });
}

/// A chain of five links.
inline Data tori(int seed, Sampling sampling = Sampling::independent) {
    return generate({400, 400, 400, 400, 400}, seed, sampling,
                    [](int link, double u, support::Random& random) {
                        const Eigen::Vector2d tube = polar(0.1, random.uniform(0, 2 * pi)),
                                              ring = polar(1 + tube.x(), 2 * pi * u);
                        const double x = 1.4 * link + ring.x();
                        return link % 2 == 0 ? Eigen::Vector3d(x, ring.y(), tube.y())
                                             : Eigen::Vector3d(x, tube.y(), ring.y());
                    });
}

/// Seven rings, each sparser than the one inside it.
inline Data varying_rings(int seed, Sampling sampling = Sampling::stratified) {
    return generate(std::vector<int>(7, 430), seed, sampling,
                    [](int ring, double u, support::Random& random) {
                        return polar(std::pow(1.5, ring) * random.uniform(0.95, 1.05), 2 * pi * u);
                    });
}

/// Four wedges that are densest where they are closest.
inline Data four_sets(int seed, Sampling sampling = Sampling::independent) {
    return generate(
        {400, 400, 400, 400}, seed, sampling, [](int quadrant, double u, support::Random& random) {
            const Eigen::Vector2d point = polar(std::pow(20.0, u - 1), random.uniform(15, 75) * pi / 180);
            return Eigen::Vector2d((point.x() + 0.05) * (quadrant % 2 == 0 ? 1 : -1),
                                   (point.y() + 0.05) * (quadrant < 2 ? 1 : -1));
        });
}

/// Two dense boxes, and a sparse one whose points are farther apart than those two are.
inline Data boxes(int seed, Sampling sampling = Sampling::independent) {
    return generate({400, 400, 40}, seed, sampling, [](int box, double u, support::Random& random) {
        const double v = random.uniform();
        return box == 2 ? Eigen::Vector2d(2.5 + 2.2 * u, 0.025 + 2.2 * v)
                        : Eigen::Vector2d(u, 1.25 * box + v);
    });
}

struct Set {
    const char* name;
    Data (*make)(int, Sampling);
    /// The sampling of the experiments with the paper's method.
    Sampling sampling;

    Data operator()(int seed) const { return make(seed, sampling); }
};

inline constexpr std::array<Set, 7> sets{{{"pair", pair, Sampling::stratified},
                                          {"rings", rings, Sampling::stratified},
                                          {"spirals", spirals, Sampling::stratified},
                                          {"tori", tori, Sampling::independent},
                                          {"varying-rings", varying_rings, Sampling::stratified},
                                          {"four-sets", four_sets, Sampling::independent},
                                          {"boxes", boxes, Sampling::independent}}};

/// Stratified points of the unit circle, with the density (1 + cos(angle) / 2) / (2 pi).
inline Eigen::MatrixXd uneven_circle(int seed, int size) {
    return generate({size}, seed, Sampling::stratified,
                    [](int /*cluster*/, double u, support::Random& /*random*/) {
                        double angle = 0;
                        for (int step = 0; step < 60; ++step) angle = 2 * pi * u - std::sin(angle) / 2;
                        return polar(1, angle);
                    })
        .points;
}

/// Uniform points of the unit sphere that has this intrinsic dimension.
inline Eigen::MatrixXd sphere(int seed, int size, int dimension) {
    return support::Random(seed).normal_matrix(size, dimension + 1).rowwise().normalized();
}

/// Random orthonormal columns.
inline Eigen::MatrixXd orthonormal(support::Random& random, Index rows, Index columns) {
    Eigen::MatrixXd basis = random.normal_matrix(rows, columns);
    for (Index j = 0; j < columns; ++j) {
        for (Index i = 0; i < j; ++i) basis.col(j) -= basis.col(i).dot(basis.col(j)) * basis.col(i);
        basis.col(j).normalize();
    }
    return basis;
}

/// The share of equal labels, once clusters are paired one to one, largest overlap first.
inline double accuracy(const Eigen::VectorXi& truth, const Eigen::VectorXi& found) {
    Eigen::MatrixXi overlap = Eigen::MatrixXi::Zero(truth.maxCoeff() + 1, found.maxCoeff() + 1);
    for (Index i = 0; i < truth.size(); ++i) ++overlap(truth[i], found[i]);
    double right = 0;
    for (Index pairs = 0, row = 0, column = 0; pairs < overlap.rows(); ++pairs) {
        right += overlap.maxCoeff(&row, &column);
        overlap.row(row).setZero();
        overlap.col(column).setZero();
    }
    return right / static_cast<double>(truth.size());
}

struct Gaussians {
    static constexpr double sigma = 0.2;
    Eigen::MatrixXd points, centers;
    Eigen::VectorXi labels;

    /// The best that any method can do, on average.
    Eigen::VectorXi nearest_centers() const {
        Eigen::VectorXi nearest(points.rows());
        for (Index i = 0; i < points.rows(); ++i) (centers * points.row(i).transpose()).maxCoeff(&nearest[i]);
        return nearest;
    }

    /// How far, in radians, a center is at most from the nearest of these rows.
    double farthest_from(const std::vector<Index>& rows) const {
        double least = 1;
        for (Index center = 0; center < centers.rows(); ++center) {
            double cosine = -1;
            for (const Index row : rows) cosine = std::max(cosine, points.row(row).dot(centers.row(center)));
            least = std::min(least, cosine);
        }
        return std::acos(least);
    }

    /// How much less accurate these labels are than the nearest centers.
    double shortfall(const Eigen::VectorXi& found) const {
        return accuracy(labels, nearest_centers()) - accuracy(labels, found);
    }
};

/// Up to three Gaussians 0.7 radians apart, drawn on the unit sphere by the exponential map.
/// With more than 3 columns the sphere is rotated into them.
inline Gaussians gaussians(int seed, int count, Index columns = 3, int each = 300) {
    const double offset = std::sin(0.35) / std::sin(pi / 3), height = std::sqrt(1 - offset * offset);
    Eigen::MatrixXd centers(count, 3);
    for (int j = 0; j < count; ++j) centers.row(j) << polar(offset, 2 * pi * j / 3).transpose(), height;
    const Data data = generate(
        std::vector<int>(static_cast<std::size_t>(count), each), seed, Sampling::independent,
        [&](int j, double /*u*/, support::Random& random) -> Eigen::Vector3d {
            const Eigen::Vector3d center = centers.row(j),
                                  step = random.normal_matrix(3, 1, Gaussians::sigma),
                                  tangent = step - step.dot(center) * center;
            return std::cos(tangent.norm()) * center + std::sin(tangent.norm()) * tangent.normalized();
        });
    if (columns == 3) return {data.points, centers, data.labels};
    support::Random random(-seed);
    const Eigen::MatrixXd rotation = orthonormal(random, columns, 3).transpose();
    return {data.points.lazyProduct(rotation), centers.lazyProduct(rotation), data.labels};
}

/// Whether the count and 99% of the labels are right.
inline bool recovers(const Eigen::VectorXi& truth, const Eigen::VectorXi& found) {
    return found.maxCoeff() == truth.maxCoeff() && accuracy(truth, found) >= 0.99;
}

/// The longest range of epsilon whose clusters are these, if there is one.
inline std::optional<eigencluster::PersistenceDiagram::Range> range_with(
    const eigencluster::PersistenceDiagram& diagram, const Eigen::VectorXi& truth) {
    std::optional<eigencluster::PersistenceDiagram::Range> longest;
    for (const auto& range : diagram.ranges()) {
        if (range.count != truth.maxCoeff() + 1 || !recovers(truth, diagram.labels_at(range.to))) continue;
        if (!longest || range.to / range.from > longest->to / longest->from) longest = range;
    }
    return longest;
}

template <class Clusterer>
Clusterer on_all_pairs(Clusterer method) {
    method.options.neighbors = eigencluster::all_pairs;
    return method;
}

/// The diagram in which every component counts, however small, as it does in the paper.
template <class Clusterer>
eigencluster::PersistenceDiagram strict_diagram(const Eigen::MatrixXd& rows, const Clusterer& method) {
    const eigencluster::Context context(method.options);
    const eigencluster::Points points = eigencluster::make_points(rows, context);
    const auto neighbors = eigencluster::find_neighbors(points, context);
    const auto density = eigencluster::bootstrap(points, neighbors, context);
    return {method.kernel(neighbors, density, context), 1, context, {}, points.of_row};
}

/// Berry and Sauer's method with the bandwidth of their section 2, the same for every point.
inline auto fixed_bandwidth(std::optional<double> epsilon = {}) {
    const auto preset = eigencluster::berry_sauer(epsilon);
    return eigencluster::SpectralClusterer<eigencluster::FixedBandwidth<>, eigencluster::RandomWalk>{
        {epsilon}, {}, preset.unmixer, preset.options};
}

/// Zelnik-Manor and Perona's kernel on all pairs, with k-means on the `count` least eigenvectors.
inline Eigen::VectorXi self_tuning_labels(const Eigen::MatrixXd& points, int neighbor, int count) {
    eigencluster::SpectralClusterer<eigencluster::SelfTuning<>, eigencluster::Symmetric> method{
        {0.5, neighbor}};
    method.options.neighbors = eigencluster::all_pairs;
    return eigencluster::KMeans{}(eigencluster::eigenmap(points, count, method), eigencluster::Context())
        .labels;
}

/// The seven least eigenvalues on the uneven circle, which for the manifold are 0, 1, 1, 4, 4, 9, 9.
template <class Clusterer>
Eigen::VectorXd circle_eigenvalues(int seed, const Clusterer& method) {
    return eigencluster::eigenmap(uneven_circle(seed, 500), 7, on_all_pairs(method)).values;
}

/// The largest relative error of those eigenvalues after the zero.
inline double circle_error(const Eigen::VectorXd& values) {
    const Eigen::Array<double, 6, 1> exact{1, 1, 4, 4, 9, 9};
    return (values.tail(6).array() / exact - 1).abs().maxCoeff();
}

}  // namespace paper
