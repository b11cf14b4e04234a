#include <eigencluster/hierarchy/dendrogram.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace dendrogram_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A cut undoes the last merges, or those of a kind among them", "[hierarchy]") {
    const Staged staged(lattice(4, 1));
    Buffer<Merge> merges;
    merges.push_back({0, 1, -3, Merge::weak, 1});
    merges.push_back({2, 3, 1, Merge::significant, 1});
    merges.push_back({1, 2, 9, Merge::clear, 0.5});
    const Dendrogram tree{staged.leaf, staged.problem, detail::stacked(merges, Buffer<float>(4, 2))};
    const auto labels = [](const detail::Partition& parts) -> Eigen::Vector4i { return parts.group.array(); };
    CHECK(labels(tree.cut(2)) == Eigen::Vector4i(0, 0, 1, 1));
    CHECK(labels(tree.cut(4)) == Eigen::Vector4i(0, 1, 2, 3));
    CHECK(labels(tree.cut(4, Merge::significant)) == Eigen::Vector4i(0, 0, 1, 2));
    CHECK(labels(tree.cut(4, Merge::clear)) == Eigen::Vector4i(0, 0, 1, 1));
    CHECK(tree.merge_to(2).size == 4);
    CHECK(tree.merge_to(1).size == 8);
    CHECK(tree.merge_to(3).height < tree.merge_to(2).height);
    CHECK(tree.merge_to(2).height < tree.merge_to(1).height);
}

}  // namespace dendrogram_test
