#pragma once

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>

#include "coarsen.hpp"

namespace eigencluster::detail {

/// A border between two groups, its strongest edge, and how clearly it parts them.
struct Merge {
    /// The gap between groups that no edge joins.
    static constexpr float endless = std::numeric_limits<float>::max();

    int a, b;
    Border border;
    double score;
    /// The size of the smaller side.
    float smaller;
    /// The lesser of the two sides'.
    double narrowing;
};

/// Repeatedly joins the two groups with the largest cut / min(mass), but never across a significant
/// border. What remains are the clusters, and each was judged against a neighbor that is one cluster too.
class MergeTree {
public:
    /// Groups under `least_size` join whatever the border.
    MergeTree(const Level& level, const Significance& significance, double least_size, const Context& context)
        : significance_(significance),
          least_size_(least_size),
          sets_(level.size()),
          nodes_(level.size()),
          place_(level.size(), -1) {
        for (int i = 0; i < level.size(); ++i) {
            Node& node = nodes_[i];
            node.group = level.group(i);
            node.mass = level.problem().mass[i];
            node.contacts.reserve(
                static_cast<std::size_t>(level.edges().start[i + 1] - level.edges().start[i]));
            level.for_borders(i, [&](int j, const Border& border) {
                node.contacts.push_back({i, j, border.cut, border});
            });
        }
        // A first pass finds all that could be clusters. Knowing how many there are then raises the bar for
        // the groups that are small among them, which lowers the count, and so on until it holds.
        merge_all(context);
        const bool any_clear = std::any_of(
            open.begin(), open.end(), [](const Merge& merge) { return merge.score > Significance::clear; });
        for (Index before = -1; closed.size() > before && !open.empty();) {
            before = closed.size();
            significance_.learn(static_cast<double>(level.size() - closed.size()), any_clear);
            merge_all(context);
        }
    }

    /// The borders that were closed, in order, and those between the groups that remain.
    Buffer<Merge> closed, open;

    Partition clusters() const { return sets_.partition(); }

private:
    struct Contact {
        int from, to;
        float strongest;
        Border border;
    };
    struct Node {
        Group group;
        double mass = 0;
        /// Changes with each merge, which outdates the proposals that name this node.
        int version = 0;
        /// They may name groups that have merged since; `gather` sums those.
        Buffer<Contact> contacts;
        Index best = 0;
    };
    struct Proposal {
        double bond;
        float gap;
        int node, other, version, other_version;
        bool operator<(const Proposal& rival) const {
            return std::tie(bond, rival.gap, rival.node) < std::tie(rival.bond, gap, node);
        }
    };

    void merge_all(const Context& context) {
        for (int i = 0; i < nodes_.size(); ++i) {
            if (sets_.find(i) == i) propose(i);
        }
        for (Index step = 0; !queue_.empty(); ++step) {
            if (step % 4096 == 0) context.poll();
            const Proposal top = queue_.top();
            queue_.pop();
            if (nodes_[top.node].version != top.version) continue;
            if (nodes_[top.other].version == top.other_version) merge(top);
            const int root = sets_.find(top.node);
            gather(root);
            propose(root);
        }
        open.clear();
        for (int i = 0; i < nodes_.size(); ++i) {
            if (sets_.find(i) != i) continue;
            gather(i);
            for (const Contact& contact : nodes_[i].contacts) {
                if (const int other = sets_.find(contact.to); other > i)
                    open.push_back(judge(i, other, contact));
            }
        }
    }

    Merge judge(int node, int other, const Contact& contact) const {
        const Group &a = nodes_[node].group, &b = nodes_[other].group;
        return {
            contact.from,
            contact.to,
            contact.border,
            significance_(a, b, contact.border),
            std::min(a.size, b.size),
            std::min(Significance::narrowing(a, contact.border), Significance::narrowing(b, contact.border))};
    }

    void gather(int root) {
        Buffer<Contact>& contacts = nodes_[root].contacts;
        int count = 0;
        roots_.clear();
        for (const Contact contact : contacts) {
            const int other = sets_.find(contact.to);
            if (other == root) continue;
            if (place_[other] < 0) {
                contacts[place_[other] = count++] = contact;
                roots_.push_back(other);
                continue;
            }
            Contact& sum = contacts[place_[other]];
            sum.border.add(contact.border);
            if (contact.strongest > sum.strongest)
                sum = {contact.from, contact.to, contact.strongest, sum.border};
        }
        contacts.resize(count);
        for (const int other : roots_) place_[other] = -1;
    }

    void propose(int root) {
        Node& node = nodes_[root];
        // The best bond is seldom significant, so only that one is judged, and then the next if need be.
        for (Index live = node.contacts.size(); live > 0; --live) {
            Proposal best{-1, 0, root, root, node.version, 0};
            for (Index c = 0; c < live; ++c) {
                const Border& border = node.contacts[c].border;
                const int other = sets_.find(node.contacts[c].to);
                const Proposal next{border.cut / std::min(node.mass, nodes_[other].mass),
                                    border.gap,
                                    root,
                                    other,
                                    node.version,
                                    nodes_[other].version};
                if (!(best < next)) continue;
                best = next;
                node.best = c;
            }
            const Group& other = nodes_[best.other].group;
            if (std::min(node.group.size, other.size) < least_size_ ||
                significance_(node.group, other, node.contacts[node.best].border) <= 0) {
                return queue_.push(best);
            }
            std::swap(node.contacts[node.best], node.contacts[live - 1]);
        }
    }

    void merge(const Proposal& proposal) {
        const Contact contact = nodes_[proposal.node].contacts[nodes_[proposal.node].best];
        closed.push_back(judge(proposal.node, proposal.other, contact));
        Node& kept = nodes_[sets_.join_roots(proposal.node, proposal.other)];
        Node& gone = nodes_[std::max(proposal.node, proposal.other)];
        kept.group.absorb(gone.group);
        kept.group.close(contact.border, closed.back().smaller);
        kept.mass += gone.mass;
        if (kept.contacts.size() < gone.contacts.size()) kept.contacts.swap(gone.contacts);
        kept.contacts.insert(kept.contacts.end(), gone.contacts.begin(), gone.contacts.end());
        gone.contacts = {};
        ++kept.version;
        ++gone.version;
    }

    Significance significance_;
    double least_size_;
    UnionFind sets_;
    Buffer<Node> nodes_;
    Buffer<int> place_, roots_;
    std::priority_queue<Proposal> queue_;
};

}  // namespace eigencluster::detail
