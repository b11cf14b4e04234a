#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <utility>

#include "atoms.hpp"

namespace eigencluster::detail {

/// Shifts the borders of groups until all are within the bounds on size. Weight passes from neighbor to
/// neighbor, so each group stays in one place. Atoms with a known label stay.
class Balancing {
public:
    Balancing(const Atoms& atoms, Partition groups)
        : atoms_(atoms),
          groups_(std::move(groups)),
          lots_(lots_of(atoms, groups_)),
          members_(groups_.count),
          gain_(atoms.size()) {
        for (int i = 0; i < atoms.size(); ++i) members_[groups_.group[i]].push_back(i);
    }

    /// Empty if it fails. With atoms of uneven weights that may happen though a way exists.
    std::optional<Partition> run(const Context& context) && {
        constexpr int most_passes = 8;
        for (int pass = 0; pass < most_passes; ++pass) {
            bool held = true;
            for (int group = 0; group < groups_.count; ++group) {
                if (is_within(group)) continue;
                context.poll();
                held = false;
                mend(group);
            }
            if (held) return std::move(groups_);
        }
        return {};
    }

private:
    bool is_within(int group) const {
        return !atoms_.is_over(lots_[group].size) && !atoms_.is_under(lots_[group].size);
    }

    /// Tries the other groups of its region, the fewest borders away first.
    void mend(int group) {
        const Edges<float>& edges = *atoms_.graph.graph.edges;
        Buffer<int> queue(1, group), before(groups_.count, -1);
        before[group] = group;
        const auto reach = [&](int other, int from) {
            if (before[other] >= 0 || lots_[other].region != lots_[group].region) return;
            before[other] = from;
            queue.push_back(other);
        };
        for (Index next = 0; next < queue.size(); ++next) {
            const int other = queue[next];
            Buffer<int> path(1, other);
            while (path.back() != group) path.push_back(before[path.back()]);
            if (path.size() > 2) pass_along(path);
            if (path.size() > 1) pass_along(ends_of(path));
            if (is_within(group)) return;
            for (const int i : members_[other]) {
                for (const int j : edges.neighbors(i)) reach(groups_.group[j], other);
            }
            for (int rest = 0; next + 1 == queue.size() && rest < groups_.count; ++rest) reach(rest, group);
        }
    }

    static Buffer<int> ends_of(Buffer<int> path) {
        path.erase(path.begin() + 1, path.end() - 1);
        return path;
    }

    /// Between the ends of a path, toward or away from the last, which is out of bounds.
    void pass_along(Buffer<int> path) {
        const double size = lots_[path.back()].size;
        if (is_within(path.back())) return;
        const bool gives = atoms_.is_over(size);
        if (!gives) std::reverse(path.begin(), path.end());
        const double room =
            std::min(atoms_.most - lots_[path.front()].size,
                     lots_[path.back()].size - std::max(atoms_.least, 1e-9 * lots_[path.back()].size));
        double wanted = std::min(room, gives ? size - atoms_.most : atoms_.least - size);
        for (Index step = 0; step + 1 < path.size() && wanted > 0; ++step)
            wanted = transfer(path[step + 1], path[step], wanted, room * (1 + 1e-12));
    }

    /// Moves `wanted` weight or a little more, but not over `room`, from the border inward. Gives what it
    /// moved.
    double transfer(int from, int to, double wanted, double room) {
        const Graph<float>& graph = atoms_.graph.graph;
        std::priority_queue<std::pair<double, int>> next;
        const auto offer = [&](int i) {
            double toward = 0, all = 1e-300;
            for (Index e = graph.edges->start[i]; e < graph.edges->start[i + 1]; ++e) {
                const double weight = std::sqrt(graph.weight[e]);
                toward += groups_.group[graph.edges->target[e]] == to ? weight : 0;
                all += weight;
            }
            next.emplace(gain_[i] = toward / all, i);
        };
        for (const int i : members_[from]) offer(i);
        double moved = 0;
        for (Index left = members_[from].size(); !next.empty() && left > 1 && moved < wanted * (1 - 1e-12);) {
            const auto [gain, i] = next.top();
            next.pop();
            if (groups_.group[i] != from || gain != gain_[i] || atoms_.known[i] >= 0 ||
                moved + atoms_.weight[i] > room)
                continue;
            groups_.group[i] = to;
            members_[to].push_back(i);
            moved += atoms_.weight[i];
            --left;
            for (const int j : graph.edges->neighbors(i)) {
                if (groups_.group[j] == from) offer(j);
            }
        }
        Buffer<int>& rest = members_[from];
        rest.erase(std::remove_if(rest.begin(), rest.end(), [&](int i) { return groups_.group[i] != from; }),
                   rest.end());
        lots_[from].size -= moved;
        lots_[to].size += moved;
        return moved;
    }

    const Atoms& atoms_;
    Partition groups_;
    Buffer<Lot> lots_;
    Buffer<Buffer<int>> members_;
    Buffer<double> gain_;
};

}  // namespace eigencluster::detail
