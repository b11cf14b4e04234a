#include <algorithm>
#include <atomic>
#include <new>
#include <thread>
#include <vector>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace context_test {

using namespace eigencluster;
using namespace support;

/// Enough points for parallel loops in every stage, and in few columns for coarsening too.
Eigen::MatrixXd enough_points(int columns) {
    Random random(1);
    return three_blobs(random, columns == 2 ? 2000 : 500, columns, 5).points;
}

/// A host's pool that runs every task on another thread than the caller's.
void on_other_threads(int tasks, const std::function<void(int)>& task) {
    std::vector<std::thread> threads;
    threads.reserve(static_cast<std::size_t>(tasks));
    for (int t = 0; t < tasks; ++t) threads.emplace_back(task, t);
    for (std::thread& thread : threads) thread.join();
}

SpectralClusterer<> on_threads(int threads) {
    SpectralClusterer<> clusterer;
    clusterer.options.threads = threads;
    return clusterer;
}

void check_same_on_any_threads(const Eigen::MatrixXd& points) {
    const Result alone = on_threads(1).fit(points);
    for (const int threads : {2, 8}) {
        CAPTURE(threads, points.cols());
        const Result result = on_threads(threads).fit(points);
        CHECK(identical(result, alone));
        CHECK((result.eigenvalues(4) == alone.eigenvalues(4)));
    }
}

TEST_CASE("One, two and eight threads give identical output", "[threads][hard_inputs]") {
    check_same_on_any_threads(enough_points(GENERATE(2, 20)));
}

TEST_CASE("Threads change nothing on large data or in the approximate search", "[threads][large]") {
    Random random(1);
    check_same_on_any_threads(three_blobs(random, 25'000, 2, 5).points);
    check_same_on_any_threads(three_blobs(random, 6000, 12, 5).points);
}

TEST_CASE("A parallel loop visits each item once, and collects in order", "[threads]") {
    const int threads = GENERATE(1, 3), count = GENERATE(0, 1, 1024, 5000);
    const Context context(on_threads(threads).options);
    Buffer<int> visits(count, 0);
    context.for_each(count, 7, [&](int i) { ++visits[i]; });
    CHECK((visits.array() == 1).all());
    const Buffer<int> items =
        context.collect<int>(count, [](int i, Buffer<int>& list) { list.push_back(i); });
    CHECK(items.size() == count);
    CHECK(std::is_sorted(items.begin(), items.end()));
}

TEST_CASE("One clusterer can fit on many threads at once", "[threads]") {
    const Eigen::MatrixXd points = enough_points(20);
    const SpectralClusterer<> clusterer = on_threads(2);
    Buffer<Result> results(3);
    on_other_threads(3, [&](int t) { results[t] = clusterer.fit(points); });
    const Result expected = clusterer.fit(points);
    for (const Result& result : results) CHECK(identical(result, expected));
}

TEST_CASE("A host's executor runs the loops of the fit, and is not kept", "[threads]") {
    const Eigen::MatrixXd points = enough_points(GENERATE(2, 20));
    SpectralClusterer<> clusterer = on_threads(3);
    const Result expected = clusterer.fit(points);
    int loops = 0, most_tasks = 0;
    clusterer.options.executor = [&](int tasks, const std::function<void(int)>& task) {
        ++loops;
        most_tasks = std::max(most_tasks, tasks);
        on_other_threads(tasks, task);
    };
    const Result result = clusterer.fit(points);
    CHECK(identical(result, expected));
    CHECK(most_tasks == 3);
    loops = 0;
    CHECK(identical(result.with_clusters(result.count).predict(points), expected));
    CHECK(loops == 0);
}

TEST_CASE("What an executor leaves undone runs on the caller", "[threads]") {
    const Eigen::MatrixXd points = enough_points(2);
    SpectralClusterer<> clusterer = on_threads(3);
    clusterer.options.executor = [](int /*tasks*/, const std::function<void(int)>& /*task*/) {};
    CHECK(identical(clusterer.fit(points), fit(points)));
}

TEST_CASE("Progress rises from 0 to 1 on the caller's thread, and is not kept", "[threads]") {
    const Eigen::MatrixXd points = enough_points(GENERATE(2, 20));
    SpectralClusterer<> clusterer = on_threads(3);
    std::vector<double> fractions;
    std::atomic<bool> elsewhere{false};
    clusterer.options.progress = [&, caller = std::this_thread::get_id()](std::string_view /*stage*/,
                                                                          double fraction) {
        if (std::this_thread::get_id() != caller) elsewhere = true;
        fractions.push_back(fraction);
        return true;
    };
    const Result result = clusterer.fit(points);
    CHECK_FALSE(elsewhere);
    REQUIRE(fractions.size() > 5);
    CHECK(fractions.front() == 0);
    CHECK(fractions.back() == 1);
    CHECK(std::is_sorted(fractions.begin(), fractions.end()));
    fractions.clear();
    CHECK(result.with_clusters(4).count == 4);
    CHECK(fractions.empty());
}

TEST_CASE("A fit that is cancelled at any call stops at that call", "[threads][hard_inputs]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 150, GENERATE(2, 20), 4).points;
    SpectralClusterer<> clusterer = on_threads(GENERATE(1, 3));
    clusterer.options.clusters = 4;
    int calls = 0, last = 0;
    bool refused = false;
    clusterer.options.progress = [&](std::string_view /*stage*/, double /*fraction*/) {
        refused = refused || ++calls == last;
        return calls != last;
    };
    // With threads the number of calls varies, so this runs until a fit ends before its last call.
    for (bool cancelled = true; cancelled;) {
        last += 1 + last / 3;
        calls = 0;
        refused = cancelled = false;
        try {
            clusterer.fit(points);
        } catch (const Cancelled&) {
            cancelled = true;
        }
        CHECK(cancelled == refused);
        CHECK(calls <= last);
    }
    CHECK(last > 10);
}

TEST_CASE("An exception from the progress callback reaches the caller from any stage", "[threads]") {
    struct Interrupted : std::runtime_error {
        using std::runtime_error::runtime_error;
    };
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 150, 2, 4).points;
    const std::string stage = GENERATE("neighbors", "unmix");
    CAPTURE(stage);
    SpectralClusterer<> clusterer = on_threads(1);
    clusterer.options.clusters = 4;
    clusterer.options.count_rule = CountRule::eigengap;
    int calls = 0;
    clusterer.options.progress = [&](std::string_view name, double /*fraction*/) {
        // The first call announces the stage. The second comes from within it.
        if (name == stage && ++calls == 2) throw Interrupted("interrupted");
        return true;
    };
    CHECK_THROWS_AS(clusterer.fit(points), Interrupted);
}

/// Runs out of memory on any thread but the one that made it.
struct FailsOnWorkers {
    std::thread::id caller = std::this_thread::get_id();

    double operator()(double x) const {
        if (std::this_thread::get_id() != caller) throw std::bad_alloc();
        return Exponential{}(x);
    }
};

TEST_CASE("A failed allocation on a host's thread reaches the caller", "[threads][hard_inputs]") {
    const Eigen::MatrixXd points = enough_points(2);
    SpectralClusterer<VariableBandwidth<FailsOnWorkers>> clusterer;
    clusterer.options.threads = 3;
    clusterer.options.executor = on_other_threads;
    CHECK_THROWS_AS(clusterer.fit(points), std::bad_alloc);
}

TEST_CASE("A failed allocation on the library's worker reaches the caller", "[threads][hard_inputs]") {
    const Context context(on_threads(3).options);
    const FailsOnWorkers shape;
    std::atomic<bool> worker_came{false};
    const auto body = [&](int i) {
        if (std::this_thread::get_id() != shape.caller) worker_came = true;
        while (!worker_came) std::this_thread::yield();  // Or the caller could finish alone.
        shape(i);
    };
    CHECK_THROWS_AS(context.for_each(100, 1, body), std::bad_alloc);
    std::atomic<int> visits{0};
    context.for_each(100, 1, [&](int /*i*/) { ++visits; });
    CHECK(visits == 100);
}

}  // namespace context_test
