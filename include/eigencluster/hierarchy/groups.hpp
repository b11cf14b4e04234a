#pragma once

#include <algorithm>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "../detail/merging_lists.hpp"
#include "evidence.hpp"

namespace eigencluster::detail {

/// The leaves as they merge. A group is named by a leaf, and keeps its name when it absorbs a smaller one.
class Groups {
public:
    /// One of a group's borders.
    struct Contact {
        int other;
        Border* border;
    };

    /// A merge that a group would make next. The least cost goes first.
    struct Offer {
        std::pair<double, double> cost;
        Contact contact;
    };

    explicit Groups(Evidence& evidence) : evidence_(evidence), version_(size(), 0), contacts_(size()) {
        connect(evidence.borders);
    }

    /// The borders have to outlive this.
    void connect(Buffer<Border>& borders) {
        for (Border& border : borders) contacts_[border.from].push_back({border.to, &border});
    }

    Index size() const { return evidence_.sides.size(); }
    const Side& side(int group) const { return evidence_.sides[group]; }

    int group_of(int leaf) { return contacts_.find(leaf); }
    Buffer<int> names() const { return contacts_.names(); }

    /// The two groups, the smaller first.
    std::pair<int, int> ordered(int a, int b) const {
        return std::pair(side(a).size, b) < std::pair(side(b).size, a) ? std::pair(a, b) : std::pair(b, a);
    }

    Pair pair(int group, const Contact& contact) const {
        const auto [smaller, larger] = ordered(group, contact.other);
        return {evidence_.setting, side(smaller), side(larger),
                smaller == group ? *contact.border : contact.border->reversed()};
    }

    /// One contact for each adjacent group. Those of groups that have merged since are summed here.
    Buffer<Contact>& contacts(int group) {
        return contacts_.summed(group,
                                [](Contact& sum, const Contact& part) { sum.border->add(*part.border); });
    }

    void join(int group, const Contact& contact) {
        const auto [gone, kept] = ordered(group, contact.other);
        evidence_.sides[kept].absorb(side(gone), *contact.border);
        evidence_.sides[gone].leaves = {};
        contacts_.join(kept, gone);
        ++version_[kept];
        ++version_[gone];
    }

    /// Calls consider(group, contact) for the cheapest of the groups' offers, until there is none. It either
    /// joins the two, or learns something that changes what offer(group) gives.
    template <class MakeOffer, class Consider>
    void run(const MakeOffer& offer, const Consider& consider, const Context& context) {
        std::priority_queue<Entry> queue;
        const auto ask = [&](int group) {
            if (const std::optional<Offer> made = offer(group))
                queue.push({*made, group, version_[group], version_[made->contact.other]});
        };
        for (const int group : names()) ask(group);
        for (Index step = 0; !queue.empty(); ++step) {
            if (step % 1024 == 0) context.poll();
            const Entry top = queue.top();
            queue.pop();
            if (version_[top.group] != top.version) continue;
            if (version_[top.offer.contact.other] == top.other_version)
                consider(top.group, top.offer.contact);
            ask(group_of(top.group));
        }
    }

private:
    struct Entry {
        Offer offer;
        int group, version, other_version;
        bool operator<(const Entry& rival) const {
            return std::tie(rival.offer.cost, rival.group) < std::tie(offer.cost, group);
        }
    };

    Evidence& evidence_;
    /// A group's version changes with each merge, which outdates the offers that name it.
    Buffer<int> version_;
    MergingLists<Contact> contacts_;
};

}  // namespace eigencluster::detail
