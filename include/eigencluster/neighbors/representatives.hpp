#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "../density/density.hpp"
#include "find_neighbors.hpp"
#include "locator.hpp"

// Reduces data that comes in blocks to a weighted sample. A row's lot is a hash of its numbers, and samples
// are merged by their lots, so the outcome does not depend on how the rows are dealt out.

namespace eigencluster::detail {

/// Which distinct rows a sample keeps: each with the chance `rate`, and `extra` more by their need. That is
/// priority sampling (Duffield, Lund and Thorup, 2007) above a floor.
struct Quota {
    double rate = 0;
    Index extra = 0;
};

struct Representatives {
    /// Distinct rows, by their lots.
    RowMatrix<double> points;
    Eigen::VectorXd copies;
    /// ln of the volume around each that holds a few points.
    Eigen::VectorXd log_need;
};

/// A repeatable number in (0, 1).
template <class Row>
double lot_of(const Row& row) {
    double lot = 0.5;
    for (Index c = 0; c < row.size(); ++c) {
        const auto value = static_cast<double>(row[c]);
        const std::int64_t bits = value < 0 ? ~magnitude_bits(value) : magnitude_bits(value);
        lot = (1 + noise(bits ^ static_cast<std::int64_t>(lot * 0x1p62))) / 2;
    }
    return lot;
}

/// ln of the priority that a row outside the floor has to exceed, or the lowest number if all fit.
inline double log_threshold(Buffer<double> priorities, Index extra) {
    if (priorities.size() <= extra) return -unbounded<double>;
    std::nth_element(priorities.begin(), priorities.begin() + extra, priorities.end(), std::greater<>());
    return priorities[extra];
}

/// The rows that meet a quota, and the best one that does not, which sets the threshold. No copies: one each.
template <class Scalar>
Representatives sample_of(const View<Scalar>& rows, const Eigen::VectorXd& copies,
                          const Eigen::VectorXd& log_need, Quota quota) {
    Buffer<std::pair<double, int>> lots;
    for (int row = 0; row < rows.rows(); ++row) {
        if (!is_missing(rows, row)) lots.emplace_back(lot_of(rows.row(row)), row);
    }
    std::sort(lots.begin(), lots.end());
    const auto is_copy = [&](Index i) {
        return i > 0 && rows.row(lots[i].second) == rows.row(lots[i - 1].second);
    };
    const auto repeats = [&](Index i) { return i > 0 && lots[i].first == lots[i - 1].first && is_copy(i); };
    const auto priority = [&](Index i) { return log_need[lots[i].second] - std::log(lots[i].first); };
    Buffer<double> priorities, counts;
    for (Index i = 0; i < lots.size(); ++i) {
        if (lots[i].first >= quota.rate && !repeats(i)) priorities.push_back(priority(i));
    }
    const double least = log_threshold(std::move(priorities), quota.extra);
    Buffer<int> kept;
    for (Index i = 0, first = 0; i < lots.size(); ++i) {
        if (!repeats(i)) first = i;
        if (lots[i].first >= quota.rate && priority(first) < least) continue;
        if (first == i) {
            kept.push_back(lots[i].second);
            counts.push_back(0);
        }
        counts.back() += copies.size() > 0 ? copies[lots[i].second] : 1;
    }
    Representatives sample{RowMatrix<double>(kept.size(), rows.cols()), counts.array(),
                           rows_of(log_need, kept)};
    for (Index i = 0; i < kept.size(); ++i) sample.points.row(i) = rows.row(kept[i]).template cast<double>();
    return sample;
}

/// The sample of all the blocks that the parts are of.
inline Representatives merged(const std::vector<Representatives>& parts, Quota quota) {
    Index size = 0;
    for (const Representatives& part : parts) size += part.copies.size();
    Representatives all{RowMatrix<double>(size, parts.at(0).points.cols()), Eigen::VectorXd(size),
                        Eigen::VectorXd(size)};
    for (const Representatives& part : parts) {
        require_size(part.points.cols(), all.points.cols(), "a block's row");
        const Index count = part.copies.size();
        size -= count;
        all.points.middleRows(size, count) = part.points;
        all.copies.segment(size, count) = part.copies;
        all.log_need.segment(size, count) = part.log_need;
    }
    return with_view(all.points,
                     [&](const auto& rows) { return sample_of(rows, all.copies, all.log_need, quota); });
}

/// About how many distinct rows there are, from those with the `extra` least lots.
inline double distinct_rows(const Representatives& even, Index extra) {
    const Index size = even.points.rows();
    return size <= extra ? static_cast<double>(size)
                         : static_cast<double>(extra) / lot_of(even.points.row(size - 1));
}

/// How many rows each stands for: its copies over its chance to be kept. The one at the threshold gets 0.
inline Eigen::VectorXd weights_of(const Representatives& sample, Quota quota) {
    Buffer<double> priority(sample.copies.size()), competing;
    for (Index i = 0; i < priority.size(); ++i) {
        const double lot = lot_of(sample.points.row(i));
        priority[i] = lot < quota.rate ? unbounded<double> : sample.log_need[i] - std::log(lot);
        if (lot >= quota.rate) competing.push_back(priority[i]);
    }
    const double threshold = log_threshold(std::move(competing), quota.extra);
    Eigen::VectorXd weights = sample.copies;
    for (Index i = 0; i < weights.size(); ++i) {
        const double chance = sample.log_need[i] >= threshold ? 1 : std::exp(sample.log_need[i] - threshold);
        weights[i] = priority[i] > threshold ? weights[i] / std::min(std::max(chance, quota.rate), 1.0) : 0;
    }
    return weights;
}

/// Tells how sparse the data is around any row, from an even sample of it. Where a quota's extra rows go by
/// that need, the sampled density still rises with the true one, and so has no valleys of its own.
class Sparseness {
public:
    Sparseness(const RowMatrix<double>& even, const Context& context)
        : points_(std::make_shared<const Points>(eigencluster::make_points(even, context))),
          locator_(points_) {
        // Higher estimates would turn small differences of distance into all or nothing.
        constexpr double most_dimension = 12;
        dimension_ = std::min(local_dimension(find_neighbors<float>(*points_, context)), most_dimension);
    }

    template <class Scalar>
    Eigen::VectorXd log_need(const View<Scalar>& rows, const Context& context) const {
        // With fewer neighbors, the noise in the estimate would show in the sample as lumps.
        constexpr Index few = 8, at_once = 1 << 16;
        const Index k = std::min(few, points_->size());
        Eigen::VectorXd need(rows.rows());
        for (Index first = 0; first < rows.rows(); first += at_once) {
            const Index count = std::min(at_once, rows.rows() - first);
            const RowMatrix<double> keys = with_view(rows.middleRows(first, count), [&](const auto& some) {
                return locator_.nearest(some, k, context);
            });
            for (Index i = 0; i < count; ++i)
                need[first + i] = dimension_ / 2 * std::log(std::max(Key::squared(keys(i, k - 1)), 1e-300));
        }
        return need;
    }

private:
    std::shared_ptr<const Points> points_;
    Locator locator_;
    double dimension_ = 1;
};

}  // namespace eigencluster::detail
