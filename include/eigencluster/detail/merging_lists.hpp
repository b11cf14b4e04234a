#pragma once

#include "sequences.hpp"

namespace eigencluster::detail {

/// Groups that merge, each with a list of its borders. A group is named by one of its nodes.
template <class Border>
class MergingLists {
public:
    explicit MergingLists(Index nodes) : name_(iota(nodes)), place_(nodes, -1), lists_(nodes) {}

    Index nodes() const { return name_.size(); }

    /// Its borders may name groups that have merged since.
    Buffer<Border>& operator[](int group) { return lists_[group]; }

    int find(int node) {
        while (name_[node] != node) node = name_[node] = name_[name_[node]];
        return node;
    }

    Buffer<int> names() const {
        Buffer<int> all;
        for (int node = 0; node < nodes(); ++node) {
            if (name_[node] == node) all.push_back(node);
        }
        return all;
    }

    /// Leaves one border for each adjacent group, whose name it gets as `other`. add(sum, border) joins two.
    template <class Add>
    Buffer<Border>& summed(int group, const Add& add) {
        Buffer<Border>& list = lists_[group];
        int count = 0;
        for (Border border : list) {
            border.other = find(border.other);
            if (border.other == group) continue;
            if (place_[border.other] < 0) {
                list[place_[border.other] = count++] = border;
            } else {
                add(list[place_[border.other]], border);
            }
        }
        list.resize(count);
        for (const Border& border : list) place_[border.other] = -1;
        return list;
    }

    void join(int kept, int gone) {
        name_[gone] = kept;
        lists_[kept].insert(lists_[kept].end(), lists_[gone].begin(), lists_[gone].end());
        lists_[gone] = {};
    }

private:
    Buffer<int> name_, place_;
    Buffer<Buffer<Border>> lists_;
};

}  // namespace eigencluster::detail
