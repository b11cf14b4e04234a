#include <fstream>
#include <sstream>
#include <string>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"
#include "support/policies.hpp"

namespace stored_result_test {

using namespace eigencluster;
using namespace support;

std::string saved(const Result& result, std::string_view attachment = {}) {
    std::ostringstream out;
    result.save(out, attachment);
    return out.str();
}

Result loaded(const std::string& bytes, const LoadOptions& options = {}) {
    std::istringstream in(bytes);
    return Result::load(in, options);
}

void check_same(const Result& result, const Result& again) {
    CHECK(identical(again, result));
    CHECK(
        (again.sizes == result.sizes && again.exemplars == result.exemplars && again.modes == result.modes));
    CHECK(again.candidates.size() == result.candidates.size());
    CHECK((again.tree().linkage == result.tree().linkage));
    CHECK((again.embedding() == result.embedding()));
    CHECK((again.eigenvalues(4) == result.eigenvalues(4)));
    CHECK(identical(again.with_clusters(5), result.with_clusters(5)));
    CHECK(saved(again) == saved(result));
}

TEST_CASE("A loaded result answers exactly as the original, on any threads", "[store][threads]") {
    const int seed = GENERATE(range(0, 12));
    CAPTURE(seed);
    Random random(seed);
    const Eigen::MatrixXd points = three_blobs(random, 90, seed % 3 == 0 ? 20 : 2).points;
    AnyClusterer clusterer;
    clusterer.unmixer = all_unmixers().at(static_cast<std::size_t>(seed) % all_unmixers().size()).policy;
    Options& options = clusterer.options;
    options.label_outliers = seed % 2 == 0;
    if (seed == 1) options.landmarks = 100;
    if (seed == 4)
        std::tie(options.min_gap, options.max_gap, options.max_cluster_size) = std::tuple(0.05, 9, 80);
    if (seed == 5) options.count_rule = CountRule::persistence;
    Eigen::VectorXi known = Eigen::VectorXi::Constant(270, -1);
    if (seed == 8) known[0] = known[100] = 3;
    const Result result = seed == 9 ? clusterer.fit(points.cast<float>()) : clusterer.fit(points, {}, known);

    const Result again = loaded(saved(result), {1 + seed % 4});
    check_same(result, again);
    const Eigen::MatrixXd others = points + random.normal_matrix(270, points.cols());
    CHECK(identical(again.predict(others), result.predict(others)));
}

TEST_CASE("Fits of graphs and distances are saved too", "[store]") {
    Random random(1);
    const Eigen::MatrixXd distances = all_distances(three_blobs(random, 50).points);
    for (const Result& result :
         {asking({}).fit_affinity(planted(random, even(3, 50), 8, 1).matrix()),
          asking(3).fit_distances(distances), asking({}).fit_affinity((-distances).array().exp().matrix())})
        check_same(result, loaded(saved(result)));
}

/// As a pipe is.
struct Unseekable : std::stringbuf {
    using std::stringbuf::stringbuf;

protected:
    pos_type seekoff(off_type /*offset*/, std::ios::seekdir /*way*/, std::ios::openmode /*mode*/) override {
        return {-1};
    }
};

TEST_CASE("Results follow each other in a stream, with their attachments", "[store]") {
    const std::string bytes = saved(fit(lattice(5, 2)), "first") + saved(fit(lattice(4, 2)));
    Unseekable pipe(bytes);
    std::stringbuf file(bytes);
    for (std::stringbuf* buffer : {&file, static_cast<std::stringbuf*>(&pipe)}) {
        std::istream in(buffer);
        std::string attachment;
        CHECK(Result::load(in, {0, false, &attachment}).labels.size() == 25);
        CHECK(attachment == "first");
        CHECK(Result::load(in).labels.size() == 16);
        CHECK_REFUSED(Result::load(in), "cut short");
    }
}

TEST_CASE("A short, damaged or newer file is refused with its cause", "[store]") {
    const std::string bytes = saved(fit(lattice(4, 2)));
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 8)
        CHECK_REFUSED(loaded(bytes.substr(0, size)), "cut short");
    for (std::size_t place = 0; place < bytes.size(); place += 1 + place / 200) {
        std::string changed = bytes;
        changed[place] ^= 0x10;
        CHECK_REFUSED(loaded(changed), place < 8 ? "not a saved result"
                                                 : (place < 16 ? "newer than this release's" : "damaged"));
    }
}

TEST_CASE("What cannot be saved is refused", "[store]") {
    struct Own : LuPivot {};
    CHECK_REFUSED(saved(SpectralClusterer<VariableBandwidth<>, DensityWeighted, Own>{}.fit(lattice(4, 2))),
                  "unmixer of your own");
    CHECK_REFUSED(saved(Result()), "of no points");
    std::ofstream closed;
    CHECK_THROWS_AS(fit(lattice(4, 2)).save(closed), std::ios_base::failure);
}

/// These files are never written anew.
TEST_CASE("Files of format version 1 open", "[store]") {
    const std::string source = __FILE__, folder = source.substr(0, source.find_last_of("/\\")) + "/version1/";
    const auto open = [&](const char* name) {
        std::ifstream file(folder + name, std::ios::binary);
        return Result::load(file);
    };
    // Three runs of 24, 16 and 8 rows, standardized, around (-0.7, -0.4), (1.4, -0.4) and (-0.7, 2.2).
    Eigen::VectorXi labels(48);
    labels << Eigen::VectorXi::Zero(24), Eigen::VectorXi::Ones(16), Eigen::VectorXi::Constant(8, 2);
    const Result points = open("points.model");
    CHECK(points.labels == labels);
    CHECK(points.predict(Eigen::MatrixXd{{-0.7, 2.2}, {1.4, -0.4}, {-0.7, -0.4}}).labels ==
          Eigen::Vector3i(2, 1, 0));
    for (const Result& result : {points, open("network.model"), open("vectors.model")}) {
        CHECK(result.labels == labels);
        check_well_formed(result);
        const Result two = result.with_clusters(2);
        CHECK(detail::by_key(48, [&](int i) { return detail::pair_key(labels[i], two.labels[i]); }).count ==
              3);
        CHECK(result.with_clusters(4).count == 4);
    }
}

}  // namespace stored_result_test
