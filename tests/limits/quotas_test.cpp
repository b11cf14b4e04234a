#include "support/catch.hpp"
#include "support/fits.hpp"

namespace quotas_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Limits that contradict each other are refused with both names", "[limits]") {
    const Groups rows = in_a_row(lattice(20, 1), 3, 50);
    const auto refused = [&](const auto& edit, const char* first, const char* second) {
        Options options;
        Eigen::VectorXi known = Eigen::VectorXi::Constant(60, -1);
        edit(options, known);
        const std::string message = refusal([&] { with(options).fit(rows.points, {}, known); });
        CHECK_THAT(message, ContainsSubstring(first) && ContainsSubstring(second));
    };
    using Known = Eigen::VectorXi;
    refused([](Options& o, Known& /*k*/) { std::tie(o.min_gap, o.max_gap) = std::pair(3, 2); }, "min_gap",
            "max_gap");
    refused(
        [](Options& o, Known& /*k*/) { std::tie(o.min_cluster_size, o.max_cluster_size) = std::pair(5, 4); },
        "min_cluster_size", "max_cluster_size");
    refused([](Options& o,
               Known& /*k*/) { std::tie(o.min_cluster_size, o.max_cluster_size) = std::pair(31, 40); },
            "min_cluster_size", "max_cluster_size");
    refused([](Options& o, Known& /*k*/) { std::tie(o.clusters, o.max_cluster_size) = std::pair(2, 29); },
            "clusters is 2", "max_cluster_size");
    refused([](Options& o, Known& /*k*/) { std::tie(o.max_clusters, o.max_gap) = std::pair(2, 5); },
            "max_clusters", "max_gap");
    refused([](Options& o, Known& /*k*/) { std::tie(o.min_cluster_size, o.max_gap) = std::pair(21, 5); },
            "min_cluster_size", "max_gap");
    refused([](Options& o, Known& /*k*/) { std::tie(o.min_gap, o.max_cluster_size) = std::pair(2, 19); },
            "min_gap", "max_cluster_size");
    refused([](Options& o, Known& k) { std::tie(o.max_gap, k[0], k[59]) = std::tuple(5, 1, 1); },
            "known label", "max_gap");
    refused([](Options& o, Known& k) { std::tie(o.min_gap, k[0], k[9]) = std::tuple(2, 1, 2); },
            "row 0 and row 9", "min_gap");
    refused([](Options& o, Known& k) { std::tie(o.clusters, k[0], k[9]) = std::tuple(1, 1, 2); },
            "known labels", "clusters is 1");
    refused(
        [](Options& o, Known& k) { std::tie(o.max_cluster_size, k) = std::pair(30, Known::Zero(60).eval()); },
        "known label", "max_cluster_size");
    refused([](Options& /*o*/, Known& k) { k = Known::Zero(7); }, "7 known labels", "60 rows");
}

}  // namespace quotas_test
