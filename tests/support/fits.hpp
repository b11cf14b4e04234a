// Short ways to fit, and checks that many tests share.
#pragma once

#include <algorithm>
#include <eigencluster/eigencluster.hpp>
#include <functional>
#include <optional>
#include <string>

#include "catch.hpp"
#include "data.hpp"
#include "scores.hpp"

/// Checks that an expression throws `InvalidInput` with `text` in its message.
#define CHECK_REFUSED(expression, text) \
    CHECK_THAT(support::refusal([&] { static_cast<void>(expression); }), ContainsSubstring(text))

namespace support {

template <class Action>
std::string refusal(const Action& action) {
    try {
        action();
    } catch (const eigencluster::InvalidInput& error) {
        return error.what();
    }
    return "(accepted)";
}

inline eigencluster::SpectralClusterer<> with(eigencluster::Options options) {
    return {{}, {}, {}, std::move(options)};
}

inline eigencluster::SpectralClusterer<> asking(std::optional<int> clusters) {
    eigencluster::SpectralClusterer<> clusterer;
    clusterer.options.clusters = clusters;
    return clusterer;
}

template <class Input>
eigencluster::Result fit(const Input& points, std::optional<int> clusters = {}) {
    return asking(clusters).fit(points);
}

/// Checks the count, and the labels up to an adjusted Rand index of `least`. Further rows are passed over.
inline void check_finds(const eigencluster::Result& result, const Groups& truth, double least = 1) {
    CHECK(result.count == truth.count);
    CHECK(adjusted_rand_index(result.labels.head(truth.size()), truth.labels) >= least);
}

/// The same for a fit with the count chosen, and for one with the count given.
inline void check_found(const Groups& truth, double least = 1) {
    for (const bool given : {false, true}) {
        CAPTURE(given);
        check_finds(fit(truth.points, given ? std::optional(truth.count) : std::nullopt), truth, least);
    }
}

/// Every comparison here is one that a NaN fails.
inline void check_memberships(const eigencluster::Prediction& rows, int count) {
    const Eigen::MatrixXf shares = rows.memberships();
    REQUIRE(shares.rows() == rows.labels.size());
    REQUIRE(shares.cols() == count);
    CHECK((shares.array() >= 0 && shares.array() <= 1).all());
    CHECK(((shares.rowwise().sum().array() - 1).abs() < 1e-5F).all());
    CHECK((rows.outlier_score.array() >= 0 && rows.outlier_score.array() <= 1).all());
    Eigen::VectorXi cluster(shares.rows());
    Eigen::VectorXf largest(shares.rows());
    for (Eigen::Index i = 0; i < shares.rows(); ++i) largest[i] = shares.row(i).maxCoeff(&cluster[i]);
    CHECK((cluster == rows.labels));
    CHECK((largest == rows.membership));
}

/// Checks that no cluster is empty, and that `sizes` counts the labels, the largest first.
inline void check_sizes(const eigencluster::Result& result) {
    REQUIRE(result.labels.minCoeff() == 0);
    REQUIRE(result.labels.maxCoeff() == result.count - 1);
    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(result.count);
    for (const int label : result.labels) ++sizes[label];
    CHECK(sizes.minCoeff() > 0);
    CHECK((sizes == result.sizes));
    CHECK(std::is_sorted(sizes.begin(), sizes.end(), std::greater<>()));
}

/// What holds for any fit without weights or labeled outliers.
inline void check_well_formed(const eigencluster::Result& result) {
    check_sizes(result);
    check_memberships(result, result.count);
    CHECK(std::isfinite(result.dimension));
    CHECK_FALSE(result.candidates.empty());
    for (const eigencluster::Candidate& candidate : result.candidates) CHECK(std::isfinite(candidate.score));
}

inline bool identical(const eigencluster::Prediction& a, const eigencluster::Prediction& b) {
    return a.labels == b.labels && a.membership == b.membership && a.outlier_score == b.outlier_score;
}

inline bool offers(const eigencluster::Result& result, int count) {
    return std::any_of(result.candidates.begin(), result.candidates.end(),
                       [&](const eigencluster::Candidate& candidate) { return candidate.count == count; });
}

}  // namespace support
