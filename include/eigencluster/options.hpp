#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

#include "detail/finite.hpp"
#include "error.hpp"

namespace eigencluster {

/// Larger requests are refused before any work. Below these, no index overflows.
namespace limits {
inline constexpr std::int64_t points = 200'000'000;
inline constexpr std::int64_t columns = 1'000'000;
/// Points times neighbors, or the entries of a user's matrix.
inline constexpr std::int64_t edges = 2'000'000'000;
inline constexpr int threads = 1024;
}  // namespace limits

enum class Metric {
    euclidean,
    /// Direction alone. Lengths are chords of the unit sphere, sqrt(2 - 2 cos).
    cosine,
    /// Two columns, latitude and longitude in degrees. Lengths are meters.
    haversine,
};

/// How the count is chosen when `Options::clusters` is empty.
enum class CountRule {
    /// Keep the splits that a trained judge finds probable.
    significance,
    /// The count that holds over the longest range of log epsilon.
    persistence,
    /// The number of zero eigenvalues at the kernel's epsilon.
    zero_eigenvalues,
    /// The largest step between successive eigenvalues.
    eigengap,
};

/// What an affinity matrix describes.
enum class GraphKind {
    /// Told from the graph itself.
    automatic,
    /// How near some points are, as a kernel matrix or a neighbor graph does. Clusters may have any shape.
    geometric,
    /// Ties, such as friendships or citations. Clusters are its communities.
    network,
};

/// A value for `Options::neighbors` that joins every pair of points.
inline constexpr int all_pairs = std::numeric_limits<int>::max();

/// Calls task(0) to task(tasks - 1), in any order and on any threads, and returns when all are done.
using Executor = std::function<void(int tasks, const std::function<void(int)>& task)>;

/// Told the current stage and the share of the fit that is done, always on the thread that called
/// `fit`. Returning false makes the fit throw `Cancelled`.
using Progress = std::function<bool(std::string_view stage, double fraction)>;

struct Options {
    /// The number of clusters. Empty: chosen from the data.
    std::optional<int> clusters;
    /// Bounds on a chosen count.
    int min_clusters = 1;
    std::optional<int> max_clusters;
    /// Groups with fewer points (less weight) join a neighbor, or get -1 under `label_outliers`. At 0, a
    /// cluster has 3 or more.
    double min_cluster_size = 0;
    /// Points closer than this, in the metric's units, are never split.
    double min_gap = 0;
    CountRule count_rule = CountRule::significance;
    Metric metric = Metric::euclidean;

    /// Gives -1 to points whose outlier score exceeds `outlier_threshold`.
    bool label_outliers = false;
    double outlier_threshold = 0.8;

    /// Neighbors per point, up to `all_pairs`. Empty: fewer as the data grows.
    std::optional<int> neighbors;
    /// Neighbors in the first guess at a bandwidth, the paper's k. Empty: up to 16.
    std::optional<int> density_neighbors;
    /// Intrinsic dimension. Empty: estimated.
    std::optional<double> dimension;
    /// Sums the density over the kernel's whole reach, as the paper does, not only over neighbors.
    /// A kernel with a given epsilon implies it.
    bool full_density = false;
    /// Forbids the approximate search that large data with many columns gets.
    bool exact_neighbors = false;
    /// Fits at most this many points, spread over the data. The others follow the nearest of them.
    std::optional<int> landmarks;

    /// Clusters the eigenmap in place of the points when the dimension is high.
    bool embed = true;
    /// Merges tightly joined points before the merge tree and the eigen-solve.
    bool coarsen = true;
    /// Smooths the memberships along the graph after unmixing.
    bool refine = true;

    /// Zero: one per core. The output does not depend on it.
    int threads = 0;
    /// Runs the parallel loops in place of the library's own threads.
    Executor executor;
    Progress progress;

    /// For `fit_affinity`.
    GraphKind graph_kind = GraphKind::automatic;
    /// Clusters with more points (more weight) divide at their weakest borders.
    std::optional<double> max_cluster_size;
    /// Points that no chain of steps this long joins, in the metric's units, are never one cluster.
    std::optional<double> max_gap;
    /// Rows with a NaN or an infinity take no part, and get -1.
    bool skip_missing = false;
    /// The rows are a sample, and each weight counts the observations that its row stands for. A row of
    /// weight 1 is then a whole point, however heavy the usual one is.
    bool counted_weights = false;
};

namespace detail {

inline void require_positive(const std::optional<double>& value, const char* name) {
    if (value) require(is_finite(*value) && *value > 0, name, " must be positive, but is ", *value);
}

inline void require_power(const std::optional<double>& value, const char* name) {
    if (value)
        require(is_finite(*value) && std::abs(*value) <= 1e3, name, " must be from -1000 to 1000, but is ",
                *value);
}

/// Checks all that can be checked without the data.
inline void check(const Options& options) {
    require_positive(options.clusters, "clusters");
    require_positive(options.min_clusters, "min_clusters");
    require_positive(options.max_clusters, "max_clusters");
    require_positive(options.neighbors, "neighbors");
    require_positive(options.density_neighbors, "density_neighbors");
    require_positive(options.dimension, "dimension");
    require_positive(options.landmarks, "landmarks");
    const int most = options.max_clusters.value_or(std::numeric_limits<int>::max());
    require(options.min_clusters <= most, "min_clusters is ", options.min_clusters, ", but max_clusters is ",
            most);
    if (options.clusters) {
        const int count = *options.clusters;
        require(count >= options.min_clusters, "clusters is ", count, ", but min_clusters is ",
                options.min_clusters);
        require(count <= most, "clusters is ", count, ", but max_clusters is ", most);
    }
    require(is_finite(options.min_cluster_size) && options.min_cluster_size >= 0,
            "min_cluster_size must be zero or more, but is ", options.min_cluster_size);
    require(is_finite(options.min_gap) && options.min_gap >= 0, "min_gap must be zero or more, but is ",
            options.min_gap);
    require_positive(options.max_cluster_size, "max_cluster_size");
    require_positive(options.max_gap, "max_gap");
    if (options.max_cluster_size)
        require(options.min_cluster_size <= *options.max_cluster_size, "min_cluster_size is ",
                options.min_cluster_size, ", but max_cluster_size is ", *options.max_cluster_size);
    if (options.max_gap)
        require(options.min_gap <= *options.max_gap, "min_gap is ", options.min_gap, ", but max_gap is ",
                *options.max_gap);
    require(is_finite(options.outlier_threshold) && options.outlier_threshold >= 0 &&
                options.outlier_threshold <= 1,
            "outlier_threshold must be from 0 to 1, but is ", options.outlier_threshold);
    require(options.threads >= 0 && options.threads <= limits::threads, "threads must be from 0 to ",
            limits::threads, ", but is ", options.threads);
}

}  // namespace detail
}  // namespace eigencluster
