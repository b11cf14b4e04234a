#include "support/catch.hpp"
#include "support/fits.hpp"

namespace cut_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A cut numbers clusters by weight, and offers only counts within the bounds", "[model]") {
    const Groups rows = in_a_row(lattice(40, 1), 4, 200);
    SpectralClusterer<> clusterer;
    clusterer.options.min_clusters = 3;
    clusterer.options.max_clusters = 4;
    const Result result = clusterer.fit(rows.points, (4 + rows.labels.array()).cast<double>());
    CHECK((result.labels.array() == 3 - rows.labels.array()).all());
    CHECK(result.candidates[0].count == 4);
    for (const Candidate& candidate : result.candidates)
        CHECK((candidate.count == 3 || candidate.count == 4));
}

}  // namespace cut_test
