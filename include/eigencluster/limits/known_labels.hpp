#pragma once

#include <algorithm>
#include <unordered_map>

#include "regrouping.hpp"

namespace eigencluster::detail {

/// How many known rows of each label each group has.
class Votes {
public:
    template <class GroupOf>
    Votes(const Buffer<int>& known, int groups, const GroupOf& group_of) : most(groups, 0) {
        for (Index i = 0; i < known.size(); ++i) {
            const int group = group_of(i);
            if (known[i] >= 0) most[group] = std::max(most[group], ++votes_[pair_key(group, known[i])]);
        }
    }

    /// The group must have the label.
    int operator()(int group, int label) const { return votes_.at(pair_key(group, label)); }

    /// Per group, those of its commonest label.
    Buffer<int> most;

private:
    std::unordered_map<std::int64_t, int> votes_;
};

/// A few rows of a label among more of another are strays of their class, and no sign of a border, if that
/// class prevails in some other group. They leave their group alone.
inline Partition without_stray_labels(const Atoms& atoms, const Partition& groups) {
    constexpr int outnumbering = 3;
    const Votes votes(atoms.known, groups.count, [&](Index i) { return groups.group[i]; });
    const Buffer<int>& most = votes.most;
    const auto votes_of = [&](Index i) { return votes(groups.group[i], atoms.known[i]); };
    Buffer<int> at_home(atoms.known.array().maxCoeff() + 1, 0);
    for (Index i = 0; i < atoms.size(); ++i) {
        if (atoms.known[i] >= 0 && votes_of(i) == most[groups.group[i]])
            at_home[atoms.known[i]] = std::max(at_home[atoms.known[i]], votes_of(i));
    }
    return by_key(atoms.size(), [&](int i) {
        const int group = groups.group[i];
        if (atoms.known[i] < 0) return pair_key(0, group);
        const int own = votes_of(i), home = at_home[atoms.known[i]];
        const bool is_stray =
            own < most[group] && home > 0 && (own == 1 || outnumbering * own <= most[group]);
        return is_stray ? pair_key(1, i) : pair_key(0, group);
    });
}

/// How strongly each label reaches each atom: Poisson learning (Calder, Cook, Thorpe and Slepcev, 2020), in
/// which each known row is a steady source of its label and a sink of the others.
inline RowMatrix<float> reach_of_labels(const Network& network, const Buffer<int>& known,
                                        const Context& context) {
    constexpr int steps = 30;
    const Edges<float>& edges = *network.graph.edges;
    Eigen::RowVectorXf share = Eigen::RowVectorXf::Zero(known.array().maxCoeff() + 1);
    for (const int label : known) {
        if (label >= 0) share[label] += 1;
    }
    share /= share.sum();
    RowMatrix<float> reach = RowMatrix<float>::Zero(network.size(), share.size()), next = reach;
    for (int step = 0; step < steps; ++step) {
        context.for_each(network.size(), 256, [&](int i) {
            next.row(i) = (known[i] >= 0 ? -1.0F : 0.0F) * share;
            if (known[i] >= 0) next(i, known[i]) += 1;
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                next.row(i) += network.graph.weight[e] * reach.row(edges.target[e]);
            next.row(i) /= static_cast<float>(network.mass[i]);
        });
        reach.swap(next);
    }
    return reach;
}

/// Each atom of a group with several known labels goes to the one of them that reaches it most.
inline Partition divided_by_reach(const Atoms& atoms, const Partition& groups,
                                  const RowMatrix<float>& reach) {
    Buffer<Buffer<int>> labels(groups.count);
    for (Index i = 0; i < atoms.size(); ++i) {
        Buffer<int>& own = labels[groups.group[i]];
        if (atoms.known[i] >= 0 && std::find(own.begin(), own.end(), atoms.known[i]) == own.end())
            own.push_back(atoms.known[i]);
    }
    return by_key(atoms.size(), [&](int i) {
        const Buffer<int>& own = labels[groups.group[i]];
        const auto most =
            std::max_element(own.begin(), own.end(), [&](int a, int b) { return reach(i, a) < reach(i, b); });
        return pair_key(groups.group[i], atoms.known[i] >= 0 || own.empty() ? atoms.known[i] : *most);
    });
}

/// The same at the group's weakest borders, which holds however long and thin it is.
inline Partition divided_at_borders(const Atoms& atoms, const Partition& groups, const Context& context) {
    Buffer<double> finest;
    for (const Lot& lot : lots_of(atoms, groups)) finest.push_back(lot.known == Lot::several ? lot.size : 0);
    Regrouping regrouping(atoms, groups, finest, Buffer<int>(atoms.regions.count, 1), context);
    regrouping.rejoin([](const Lot& /*a*/, const Lot& /*b*/) { return true; });
    return regrouping.groups();
}

/// A group with several known labels divides among them. Then the groups of each label unite.
inline Partition following_labels(const Atoms& atoms, const Partition& suggested, const Context& context) {
    constexpr std::int64_t most_numbers = 100'000'000;
    Partition divided = without_stray_labels(atoms, suggested);
    const Buffer<Lot> whole = lots_of(atoms, divided);
    if (std::any_of(whole.begin(), whole.end(), [](const Lot& lot) { return lot.known == Lot::several; })) {
        const bool by_reach = atoms.ranks != nullptr &&
                              std::int64_t{atoms.size()} * atoms.known.array().maxCoeff() < most_numbers;
        divided = by_reach
                      ? divided_by_reach(atoms, divided, reach_of_labels(*atoms.ranks, atoms.known, context))
                      : divided_at_borders(atoms, divided, context);
    }
    const Buffer<Lot> lots = lots_of(atoms, divided);
    return lifted(
        by_key(divided.count,
               [&](int g) { return lots[g].known >= 0 ? pair_key(0, lots[g].known) : pair_key(1, g); }),
        divided.group);
}

}  // namespace eigencluster::detail
