// Only a build with OpenMP has these tests; tests/platforms/run makes one.
#if defined(_OPENMP) && defined(__linux__)

#include <omp.h>

#include <filesystem>
#include <iterator>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace serial_products_test {

using namespace eigencluster;
using namespace support;

auto threads_of_process() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST_CASE("Under OpenMP, Eigen starts no threads in a fit", "[threads]") {
    // OpenMP keeps its threads, so ask for more than any earlier test can have left.
    const auto before = threads_of_process();
    const int team = static_cast<int>(before) + 2;
    omp_set_num_threads(team);
    Random random(1);
    SpectralClusterer<> clusterer = asking(40);
    clusterer.options.threads = 1;
    clusterer.options.count_rule = CountRule::eigengap;
    const Result result = clusterer.fit(random.normal_matrix(1500, 20));
    CHECK(result.embedding().size() > 0);
    CHECK(eigenmap(random.normal_matrix(300, 2), 100, clusterer).values.size() == 100);
    CHECK(threads_of_process() == before);

    CHECK(omp_get_max_threads() == team);
    const Eigen::MatrixXd square = random.normal_matrix(400, 400), own_product = square * square;
    CHECK(threads_of_process() > before);
}

}  // namespace serial_products_test

#endif
