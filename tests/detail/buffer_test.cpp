#include <cstdint>
#include <vector>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace buffer_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Buffers are aligned as Eigen's own vectors are", "[result]") {
    std::vector<Buffer<float>> buffers;
    for (int size = 1; size < 40; ++size) {
        const float* data = buffers.emplace_back(size).data();
        CHECK(reinterpret_cast<std::uintptr_t>(data) % std::max(EIGEN_MAX_ALIGN_BYTES, 4) == 0);
    }
}

TEST_CASE("A fit does not depend on where its arrays lie", "[result]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 300, GENERATE(2, 20), 4).points;
    const Result first = fit(points, 4);
    std::vector<std::vector<char>> ballast;
    for (int round = 0; round < 6; ++round) {
        for (int block = 0; block < 20; ++block) ballast.emplace_back(random.integer(1, 20'000));
        const Result again = fit(points, 4);
        CHECK(identical(again, first));
        CHECK((again.eigenvalues(4) == first.eigenvalues(4)));
    }
}

}  // namespace buffer_test
