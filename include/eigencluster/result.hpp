#pragma once

#include <Eigen/SparseCore>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hierarchy/diagram.hpp"
#include "input/view.hpp"
#include "model/tree.hpp"
#include "spectrum/spectrum.hpp"

namespace eigencluster {
namespace detail {
struct Cut;
struct Fit;
struct RowMixes;
}  // namespace detail

/// Clusters for some rows. Each vector has one entry per row. No method reads the public fields, here or in
/// `Result`, so they may be changed or moved from.
class Prediction {
public:
    /// Cluster 0 is the largest. Outliers are -1 under `Options::label_outliers`, and so are skipped rows.
    Eigen::VectorXi labels;
    /// The row's largest membership, which is in its own cluster.
    Eigen::VectorXf membership;
    /// From 0, as dense as its cluster usually is, toward 1.
    Eigen::VectorXf outlier_score;

    /// Rows by clusters. A row keeps its four largest memberships, and they sum to 1.
    Eigen::SparseMatrix<float, Eigen::RowMajor> memberships() const;

private:
    friend class Result;
    std::shared_ptr<const detail::RowMixes> mixes_;
};

struct LoadOptions {
    /// For the result's methods. Zero: one per core.
    int threads = 0;
    /// Lets `predict` skip rows, even if the fit did not.
    bool skip_missing = false;
    /// Gets the attachment, unless it is null.
    std::string* attachment = nullptr;
};

/// A finished fit. Its methods are safe to call from many threads at once, and copies share the model.
class Result : public Prediction {
public:
    int count = 0;
    /// The data's intrinsic dimension.
    double dimension = 0;
    /// The summed weight of the rows with each label.
    Eigen::VectorXd sizes;
    /// A typical row of each cluster.
    std::vector<Index> exemplars;
    /// The row at each cluster's mode, if the unmixer seeks modes.
    std::vector<Index> modes;
    /// The counts that the data supports. The first is the one that is chosen when none is given.
    std::vector<Candidate> candidates;

    /// The result of no rows.
    Result() = default;

    Result(std::shared_ptr<const detail::Fit> fit, std::optional<int> clusters, const Context& context);

    /// The result of rows that were all skipped.
    static Result of_skipped(Index rows);

    /// Writes the model and its clusters to a binary stream, with any bytes of the caller's own.
    void save(std::ostream& out, std::string_view attachment = {}) const;

    /// Reads what `save` wrote, and leaves the stream after it.
    static Result load(std::istream& in, const LoadOptions& options = {});

    /// The same fit cut into another number of clusters, with no new search for neighbors.
    /// `min_clusters` and `max_clusters` do not apply.
    Result with_clusters(int clusters) const;

    /// Clusters for new points, in any form that `fit` takes. A fitted point gets its fitted answer,
    /// and any other the weighted mean of its neighbors' memberships.
    template <class Input>
    Prediction predict(const Input& points) const {
        return detail::with_view(points, [this](const auto& rows) { return this->predict_rows(rows); });
    }

    /// The dendrogram of the fit, which `with_clusters` does not change.
    Tree tree() const;

    /// The count against epsilon, for the graph that was clustered.
    PersistenceDiagram diagram() const;

    /// The values of `spectrum` alone.
    Eigen::VectorXd eigenvalues(int asked) const;

    /// The rows in the eigenmap through which they were clustered, or a network's eigenvectors. Empty if
    /// there was neither.
    Eigen::MatrixXf embedding() const;

    /// The least eigenpairs of the coarse graph, with a row for each input row. Fewer than asked if it has
    /// fewer nodes.
    Spectrum spectrum(int asked) const;

private:
    Result(detail::Cut cut, const Context& context);

    const detail::Cut& fitted() const;

    template <class Scalar>
    Prediction predict_rows(const View<Scalar>& rows) const;

    /// Fills all fields of `rows`.
    template <class IsolationOf>
    void describe(Prediction& rows, detail::RowMixes mixes, const Context& context,
                  const IsolationOf& isolation_of) const;

    std::shared_ptr<const detail::Cut> cut_;
};

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "result_impl.hpp"
#endif
