#pragma once

#include <algorithm>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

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

    explicit Groups(Evidence& evidence)
        : evidence_(evidence),
          name_(iota(size())),
          version_(size(), 0),
          place_(size(), -1),
          contacts_(size()) {
        connect(evidence.borders);
    }

    /// The borders have to outlive this.
    void connect(Buffer<Border>& borders) {
        for (Border& border : borders) contacts_[border.from].push_back({border.to, &border});
    }

    Index size() const { return evidence_.sides.size(); }
    const Side& side(int group) const { return evidence_.sides[group]; }

    int group_of(int leaf) {
        while (name_[leaf] != leaf) leaf = name_[leaf] = name_[name_[leaf]];
        return leaf;
    }

    Buffer<int> names() const {
        Buffer<int> all;
        for (int leaf = 0; leaf < size(); ++leaf) {
            if (name_[leaf] == leaf) all.push_back(leaf);
        }
        return all;
    }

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
        Buffer<Contact>& all = contacts_[group];
        int count = 0;
        for (const Contact contact : all) {
            const int other = group_of(contact.other);
            if (other == group) continue;
            if (place_[other] < 0) {
                all[place_[other] = count++] = {other, contact.border};
            } else {
                all[place_[other]].border->add(*contact.border);
            }
        }
        all.resize(count);
        for (const Contact& contact : all) place_[contact.other] = -1;
        return all;
    }

    void join(int group, const Contact& contact) {
        const auto [gone, kept] = ordered(group, contact.other);
        evidence_.sides[kept].absorb(side(gone), *contact.border);
        evidence_.sides[gone].leaves = {};
        name_[gone] = kept;
        contacts_[kept].insert(contacts_[kept].end(), contacts_[gone].begin(), contacts_[gone].end());
        contacts_[gone] = {};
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
    Buffer<int> name_, version_, place_;
    Buffer<Buffer<Contact>> contacts_;
};

}  // namespace eigencluster::detail
