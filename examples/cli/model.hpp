#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "input.hpp"
#include "method.hpp"

// The library behind plain types, so that only model.cpp pays for compiling it.
namespace eigencluster {
class Result;
}

namespace eigencluster::cli {

struct Assignment {
    std::vector<int> labels;
    std::vector<float> membership;
    std::vector<float> outlier_score;
    /// Computes every membership that is not zero, in the order of the rows.
    std::function<Sparse()> memberships;
};

struct PlausibleCount {
    int count;
    double score;
};

/// The graph has `count` components for epsilon from `from` to `to`.
struct ScaleRange {
    int count;
    double from;
    double to;
};

class Model {
public:
    explicit Model(std::shared_ptr<const Result> result);

    int count;
    double dimension;
    std::vector<double> sizes;
    std::vector<std::size_t> modes;
    std::vector<PlausibleCount> plausible_counts;
    Assignment assignment;

    Model with_clusters(int other_count) const;
    Assignment predict(const Rows& rows) const;
    std::vector<double> eigenvalues(int how_many) const;
    /// Empty unless the fit clustered the eigenmap.
    Dense<float> embedding() const;
    std::vector<ScaleRange> diagram() const;

private:
    std::shared_ptr<const Result> result_;
};

using Fit = std::function<Model(const Input&, const Progress&)>;

/// Refuses a parameter that the chosen policy does not have, and all else that needs no data to refuse.
Fit configure(const Method& method);

}  // namespace eigencluster::cli
