#pragma once

#include <eigencluster/detail/sequences.hpp>

namespace eigencluster::report {

/// Many labelings of the same rows, in little more room than one. Rows that agree in all of them form an
/// atom.
struct Labelings {
    /// Of each row.
    Buffer<int> atom;
    /// For each labeling, the label of each atom.
    Buffer<Buffer<int>> labels;

    explicit Labelings(Index rows) : atom(rows, 0) {}

    void add(const Eigen::VectorXi& added) {
        detail::Partition finer =
            detail::by_key(atom.size(), [&](int row) { return detail::pair_key(atom[row], added[row] + 1); });
        Buffer<int> member(finer.count);
        for (int row = 0; row < atom.size(); ++row) member[finer.group[row]] = row;
        for (Buffer<int>& earlier : labels) {
            Buffer<int> divided = member;
            for (int& row : divided) row = earlier[atom[row]];
            earlier = std::move(divided);
        }
        for (int& row : member) row = added[row];
        labels.push_back(std::move(member));
        atom = std::move(finer.group);
    }

    /// Those of some rows only, with no atom left empty.
    Labelings of(const Buffer<int>& rows) const {
        Labelings part(rows.size());
        for (const Buffer<int>& one : labels)
            part.add(rows.array().unaryExpr([&](int row) { return one[atom[row]]; }));
        return part;
    }
};

}  // namespace eigencluster::report
