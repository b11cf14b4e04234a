#pragma once

#include <Eigen/Core>

#include <map>
#include <stdexcept>
#include <utility>

namespace support {

/// How many pairs of points share a label in the first labelling, in the second, and in both.
struct SharedPairs {
    double first = 0;
    double second = 0;
    double both = 0;
};

inline SharedPairs shared_pairs(const Eigen::VectorXi& first, const Eigen::VectorXi& second) {
    if (first.size() != second.size()) {
        throw std::invalid_argument("the labellings differ in length");
    }
    std::map<int, double> seen_first;
    std::map<int, double> seen_second;
    std::map<std::pair<int, int>, double> seen_both;
    SharedPairs pairs;
    for (Eigen::Index i = 0; i < first.size(); ++i) {
        pairs.first += seen_first[first[i]]++;
        pairs.second += seen_second[second[i]]++;
        pairs.both += seen_both[{first[i], second[i]}]++;
    }
    return pairs;
}

/// Whether two labellings differ only in the names of their clusters.
inline bool same_partition(const Eigen::VectorXi& first, const Eigen::VectorXi& second) {
    const SharedPairs pairs = shared_pairs(first, second);
    return pairs.first == pairs.both && pairs.second == pairs.both;
}

/// 1 for the same partition, and about 0 for unrelated ones.
inline double adjusted_rand_index(const Eigen::VectorXi& first, const Eigen::VectorXi& second) {
    const SharedPairs pairs = shared_pairs(first, second);
    const double best = (pairs.first + pairs.second) / 2;
    if (pairs.both == best) {
        return 1;
    }
    const auto size = static_cast<double>(first.size());
    const double by_chance = pairs.first * pairs.second / (size * (size - 1) / 2);
    return (pairs.both - by_chance) / (best - by_chance);
}

}  // namespace support
