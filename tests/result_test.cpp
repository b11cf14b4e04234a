#include <thread>
#include <vector>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace result_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Memberships are soft at a border and sure at a center", "[result][hard_inputs]") {
    const int each = GENERATE(300, 3000);
    CAPTURE(each);
    Random random(1);
    const Groups groups = blobs(random, corners(4).topRows(2), {each});
    const Result result = fit(groups.points, 2);
    check_well_formed(result);
    const Eigen::ArrayXd from_border = (groups.points.col(0).array() - 2).abs();
    CHECK((from_border < 0.5 && result.membership.array() < 0.7F).any());
    CHECK((from_border < 2 || result.membership.array() > 0.9F).all());
}

TEST_CASE("Memberships take a few entries per row, however many clusters there are", "[result]") {
    const Result result = fit(Random(1).uniform_matrix(1500, 2), 200);
    check_well_formed(result);
    CHECK(result.memberships().nonZeros() <= 4 * result.labels.size());
}

TEST_CASE("Outliers are labeled only on request, by their score", "[result]") {
    const int columns = GENERATE(2, 16);
    CAPTURE(columns);
    Random random(1);
    const Groups groups = three_blobs(random, 200, columns);
    const Eigen::MatrixXd points = stacked(groups.points, moved(corners(60, columns), -25, -25));
    const Result plain = fit(points);
    CHECK(plain.labels.minCoeff() == 0);

    SpectralClusterer<> clusterer;
    clusterer.options.label_outliers = true;
    const Result usual = clusterer.fit(points);
    CHECK(usual.labels.tail(3).maxCoeff() == -1);
    CHECK((usual.labels.array() == -1).count() < groups.size() * 3 / 100);
    clusterer.options.outlier_threshold = 0.25;
    const Eigen::VectorXi expected = (plain.outlier_score.array() > 0.25F).select(-1, plain.labels);
    const Eigen::VectorXi found = clusterer.fit(points).labels;
    CHECK(same_partition(found, expected));
    CHECK(((found.array() < 0) == (expected.array() < 0)).all());
}

TEMPLATE_TEST_CASE("Fitted points get their fitted answers, at once or one by one", "[result][hard_inputs]",
                   float, double) {
    using Matrix = Eigen::Matrix<TestType, Eigen::Dynamic, Eigen::Dynamic>;
    const int columns = GENERATE(2, 20);
    SpectralClusterer<> clusterer = asking(4);
    clusterer.options.metric = GENERATE(Metric::euclidean, Metric::cosine);
    CAPTURE(columns, clusterer.options.metric);
    Random random(1);
    const Eigen::MatrixXd distinct = three_blobs(random, 100, columns, 4).points;
    const Matrix points = stacked(distinct, distinct.topRows(40)).cast<TestType>();
    const Result result = clusterer.fit(points);
    CHECK(identical(result.predict(points), result));
    Eigen::VectorXi singly(points.rows());
    for (Index i = 0; i < points.rows(); ++i) singly[i] = result.predict(Matrix(points.row(i))).labels[0];
    CHECK((singly == result.labels));
}

TEST_CASE("Fitted points that were not landmarks get their fitted labels too", "[result][hard_inputs]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 1000, 2, 4).points;
    SpectralClusterer<> clusterer = asking(3);
    clusterer.options.landmarks = 300;
    const Result result = clusterer.fit(points);
    CHECK((result.predict(points).labels == result.labels));
}

TEST_CASE("Predicting a held-back half scores as well as fitting it", "[result]") {
    Random random(1);
    for (const Groups& groups :
         {moons(random, 600), three_blobs(random, 1000, 2, 5), three_blobs(random, 400, 30, 7)}) {
        CAPTURE(groups.size());
        const std::vector<int> order = random.permutation(groups.size());
        const auto middle = order.begin() + groups.size() / 2;
        const std::vector<int> seen(order.begin(), middle), held(middle, order.end());
        const Prediction prediction =
            fit(picked(groups.points, seen), groups.count).predict(picked(groups.points, held));
        check_memberships(prediction, groups.count);
        const Eigen::VectorXi truth = picked(groups.labels, held),
                              whole = picked(fit(groups.points, groups.count).labels, held);
        CHECK(adjusted_rand_index(prediction.labels, truth) >= adjusted_rand_index(whole, truth) - 0.02);
    }
}

TEST_CASE("A new point far from all is an outlier, along a constant column too", "[result]") {
    const int columns = GENERATE(2, 16);
    const double distant = GENERATE(100.0, 1e300);
    CAPTURE(columns, distant);
    Random random(1);
    const Result result =
        fit(side_by_side(three_blobs(random, 100, columns).points, Eigen::MatrixXd::Zero(300, 1)));
    Eigen::MatrixXd queries = Eigen::MatrixXd::Zero(3, columns + 1);
    queries(1, 0) = queries(2, columns) = distant;
    const Prediction prediction = result.predict(queries);
    check_memberships(prediction, result.count);
    CHECK(prediction.labels[0] == result.labels[0]);
    CHECK(prediction.outlier_score[0] < 0.1F);
    CHECK(prediction.outlier_score.tail(2).minCoeff() > 0.8F);
}

TEST_CASE("Prediction takes no points, but not other columns", "[result]") {
    const Result result = fit(lattice(6, 2));
    CHECK(result.predict(Eigen::MatrixXd(0, 2)).labels.size() == 0);
    CHECK_REFUSED(result.predict(lattice(2, 3)), "have 3 columns, but the fitted ones had 2");
}

TEST_CASE("A result owns all that it needs", "[result]") {
    Random random(1);
    const Groups groups = three_blobs(random, 60);
    const Result copy = [&] {
        Eigen::MatrixXd points = groups.points;
        const std::vector<Result> results{fit(points)};
        points.setZero();
        return results[0];
    }();
    CHECK(identical(copy.predict(groups.points), copy));
    check_finds(copy.with_clusters(3), groups);
}

TEST_CASE("Many threads can use one result at once", "[result][threads]") {
    const int columns = GENERATE(2, 20);
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 200, columns, 5).points;
    const Eigen::MatrixXd queries = three_blobs(random, 400, columns, 5).points;
    // The threads get a result of their own, so that they race to build its index.
    const Result alone = fit(points), shared = fit(points);
    std::vector<Prediction> predictions(6);
    std::vector<Result> recuts(predictions.size());
    std::vector<std::thread> threads;
    threads.reserve(predictions.size());
    for (std::size_t t = 0; t < predictions.size(); ++t) {
        threads.emplace_back([&, t] {
            predictions[t] = shared.predict(queries);
            recuts[t] = shared.with_clusters(5);
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const Prediction& prediction : predictions) CHECK(identical(prediction, alone.predict(queries)));
    for (const Result& recut : recuts) CHECK(identical(recut, alone.with_clusters(5)));
}

TEST_CASE("Another count from a finished fit equals a fit with that count", "[result]") {
    const auto [each, columns] = GENERATE(table<int, int>({{150, 2}, {150, 20}, {2000, 2}}));
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, each, columns, 6).points;
    const Result first = fit(points);
    for (const int count : {1, 2, 3, 7}) {
        CAPTURE(each, columns, count);
        const Result recut = first.with_clusters(count);
        CHECK(recut.count == count);
        CHECK(identical(recut, fit(points, count)));
        CHECK(identical(recut.predict(points), recut));
    }
    CHECK_REFUSED(first.with_clusters(0), "clusters must be positive");
}

TEST_CASE("The spectrum of a result has a vector that is constant on each clear cluster", "[result]") {
    Random random(1);
    const Groups groups = three_blobs(random, GENERATE(100, 2000), 2, 100);
    const Result result = fit(groups.points);
    const Spectrum spectrum = result.spectrum(4);
    CHECK((spectrum.values == result.eigenvalues(4)));
    CHECK(spectrum.values[2] < 1e-4 * spectrum.values[3]);
    const Spectrum null{spectrum.values.head(3), spectrum.vectors.leftCols(3), spectrum.copies};
    CHECK(same_partition(LuPivot{0}(null, Context()).labels, groups.labels));
}

TEST_CASE("A result's methods work after its fields are moved or changed", "[result]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 100, 2, 5).points;
    const Result whole = fit(points, 3);
    Result taken = whole;
    const Eigen::VectorXi labels = std::move(taken.labels);
    taken.membership.resize(0);
    taken.outlier_score.resize(0);
    taken.sizes.resize(0);
    taken.candidates.clear();
    taken.count = 1;

    CHECK((Eigen::MatrixXf(taken.memberships()) == Eigen::MatrixXf(whole.memberships())));
    const Prediction predicted = taken.predict(points);
    CHECK((predicted.labels == labels));
    check_memberships(predicted, 3);
    CHECK(identical(taken.with_clusters(4), whole.with_clusters(4)));
    CHECK((taken.spectrum(3).vectors == whole.spectrum(3).vectors));
}

}  // namespace result_test
