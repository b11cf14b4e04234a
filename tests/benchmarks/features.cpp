// Times every policy, preset and feature, and prints a Markdown row per case.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <print>
#include <sstream>
#include <string>
#include <vector>

#include <eigencluster/eigencluster.hpp>

#include "support/data.hpp"
#include "support/scores.hpp"

namespace {

namespace ec = eigencluster;
using Eigen::Index;
using support::Groups;
using Clusterer = ec::SpectralClusterer<ec::AnyKernel, ec::AnyLaplacian, ec::AnyUnmixer>;

constexpr const char* usage =
    "usage: benchmark_features [--threads N] [--columns N] [FILTER...] [SIZE...]\n"
    "Runs the cases whose name, such as float/kernel/self-tuning, contains any FILTER.\n"
    "The default sizes are 1000 and 100000. The cases under special/ have sizes of their own,\n"
    "which a SIZE replaces, and columns of their own. The others have 2 columns, or noise in any more.\n";

struct Request {
    std::vector<std::string> filters;
    std::vector<int> sizes;
    int threads = 2, columns = 2;

    bool wants(const std::string& name) const {
        return filters.empty() ||
               std::ranges::any_of(filters, [&](const std::string& filter) { return name.contains(filter); });
    }

    std::vector<int> sizes_or(const std::vector<int>& usual) const { return sizes.empty() ? usual : sizes; }
};

/// What a case found. Cases that do not cluster leave it empty.
struct Outcome {
    int count = 0;
    Eigen::VectorXi labels{};
};

Outcome outcome_of(const ec::Result& result) { return {result.count, result.labels}; }

/// Prints the best of up to five runs, or of as many as start within a second.
void measure(const std::string& name, const Eigen::VectorXi& truth, const std::function<Outcome()>& run) {
    using Clock = std::chrono::steady_clock;
    std::print("| {} | {} | ", name, truth.size());
    std::fflush(stdout);
    try {
        Outcome outcome;
        double best = std::numeric_limits<double>::infinity(), total = 0;
        for (int runs = 0; runs < 5 && total < 1; ++runs) {
            const auto start = Clock::now();
            outcome = run();
            const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
            best = std::min(best, seconds);
            total += seconds;
        }
        if (outcome.count == 0) {
            std::println("{:.3g} | | |", best);
        } else {
            std::println("{:.3g} | {} | {:.3f} |", best, outcome.count,
                         support::adjusted_rand_index(truth, outcome.labels));
        }
    } catch (const std::exception& error) {
        std::println("{} | | |", error.what());
    }
    std::fflush(stdout);
}

/// Unit Gaussians on a square grid, `step` apart.
Groups grid_of_blobs(int size, int count, double step, int seed) {
    support::Random random(seed);
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    return support::blobs(random, step * support::lattice(side, 2).topRows(count),
                          {std::max(1, size / count)});
}

Groups four_blobs(int size, int columns, int seed) {
    Groups groups = grid_of_blobs(size, 4, 7, seed);
    const Index added = std::max(0, columns - 2);
    groups.points.conservativeResize(Eigen::NoChange, 2 + added);
    groups.points.rightCols(added) = support::Random(seed + 2).normal_matrix(groups.size(), added, 0.5);
    return groups;
}

/// Three separate arcs of a closed curve that winds through 100 dimensions.
Groups curve(int size) {
    support::Random random(0);
    Groups groups{Eigen::MatrixXd(size, 100), Eigen::VectorXi(size), 3};
    for (int i = 0; i < size; ++i) {
        groups.labels[i] = i % 3;
        const double angle = (i % 3 + random.uniform(0, 0.8)) * 2 * support::pi / 3;
        for (Index harmonic = 1; harmonic <= 50; ++harmonic) {
            const auto pace = static_cast<double>(harmonic);
            groups.points(i, 2 * harmonic - 2) = std::cos(pace * angle) / pace;
            groups.points(i, 2 * harmonic - 1) = std::sin(pace * angle) / pace;
        }
    }
    return groups;
}

/// Unit vectors around 20 directions, with noise of which a part has a low rank.
Groups embeddings(int size) {
    support::Random random(0);
    const Eigen::MatrixXd centers = random.normal_matrix(20, 384), nuisance = random.normal_matrix(20, 384);
    Groups groups = support::blobs(random, centers, {std::max(1, size / 20)}, 0.9);
    groups.points += random.normal_matrix(groups.size(), 20, 0.15) * nuisance;
    groups.points.rowwise().normalize();
    return groups;
}

/// The lists that a user's own index would give, and a graph made of them.
struct Lists {
    static constexpr int each = 16;
    Eigen::MatrixXi indices;
    Eigen::MatrixXd distances;
    Eigen::SparseMatrix<double> affinity;

    explicit Lists(const Eigen::MatrixXd& points)
        : indices(points.rows(), each),
          distances(points.rows(), each),
          affinity(points.rows(), points.rows()) {
        const ec::Context context;
        const ec::Points distinct = ec::make_points(points, context);
        const ec::Neighbors<float> neighbors = ec::find_neighbors(distinct, context);
        const ec::Edges<float>& edges = *neighbors.edges;
        Eigen::VectorXi row_of(distinct.size());
        for (int row = 0; row < points.rows(); ++row) row_of[distinct.of_row[row]] = row;
        std::vector<Eigen::Triplet<double>> entries;
        indices.setConstant(-1);
        distances.setZero();
        for (int row = 0; row < points.rows(); ++row) {
            const Index first = edges.start[distinct.of_row[row]];
            const Index listed = std::min<Index>(each, edges.start[distinct.of_row[row] + 1] - first);
            for (Index j = 0; j < listed; ++j) {
                indices(row, j) = row_of[edges.target[first + j]];
                distances(row, j) = edges.length[first + j] * neighbors.unit;
                const double scaled = edges.length[first + j] / edges.length[first + listed - 1];
                entries.emplace_back(row, indices(row, j), std::exp(-4 * scaled * scaled));
            }
        }
        affinity.setFromTriplets(entries.begin(), entries.end());
    }
};

template <class Kernel, class Laplacian, class Unmixer>
Clusterer erased(const ec::SpectralClusterer<Kernel, Laplacian, Unmixer>& preset) {
    return {preset.kernel, preset.laplacian, preset.unmixer, preset.options};
}

Clusterer with_options(const std::function<void(ec::Options&)>& change) {
    Clusterer clusterer;
    change(clusterer.options);
    return clusterer;
}

struct Method {
    std::string name;
    Clusterer clusterer;
};

std::vector<Method> methods() {
    using ec::CountRule;
    // One cluster more than the data has, so that there are eigenvectors to solve for and to unmix.
    const ec::Options overcut = with_options([](ec::Options& o) { o.clusters = 5; }).options;
    return {
        {"default", {}},
        {"kernel/fixed-bandwidth", {ec::FixedBandwidth<>{}}},
        {"kernel/self-tuning", {ec::SelfTuning<>{}}},
        {"kernel/cutoff", {ec::VariableBandwidth<ec::Cutoff>{}}},
        {"laplacian/laplace-beltrami", {{}, ec::LaplaceBeltrami{}}},
        {"laplacian/unnormalized", {{}, ec::Unnormalized{}}},
        {"laplacian/symmetric", {{}, ec::Symmetric{}}},
        {"laplacian/random-walk", {{}, ec::RandomWalk{}}},
        {"laplacian/diffusion-maps", {{}, ec::DiffusionMaps{}}},
        {"unmixer/lu-pivot", {{}, {}, ec::LuPivot{}, overcut}},
        {"unmixer/qr-pivot", {{}, {}, ec::QrPivot{}, overcut}},
        {"unmixer/k-means", {{}, {}, ec::KMeans{}, overcut}},
        {"unmixer/mode-seeking", {{}, {}, ec::ModeSeeking{3}}},
        {"count/persistence", with_options([](ec::Options& o) { o.count_rule = CountRule::persistence; })},
        {"count/zero-eigenvalues",
         with_options([](ec::Options& o) { o.count_rule = CountRule::zero_eigenvalues; })},
        {"count/eigengap", with_options([](ec::Options& o) { o.count_rule = CountRule::eigengap; })},
        {"option/min-gap", with_options([](ec::Options& o) { o.min_gap = 0.01; })},
        {"option/haversine", with_options([](ec::Options& o) { o.metric = ec::Metric::haversine; })},
        {"option/full-density", with_options([](ec::Options& o) { o.full_density = true; })},
        {"preset/berry-sauer", erased(ec::berry_sauer())},
        {"preset/eigenmap-modes", erased(ec::eigenmap_modes())},
    };
}

/// The cases for one type of input, whose name is `prefix`.
template <class Scalar>
struct Cases {
    using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

    const Request& request;
    std::string prefix;

    Clusterer threaded(Clusterer clusterer = {}) const {
        clusterer.options.threads = request.threads;
        return clusterer;
    }

    bool wants(const std::string& name) const { return request.wants(prefix + name); }

    void run(const std::string& name, const Groups& data, const std::function<Outcome()>& body) const {
        if (wants(name)) measure(prefix + name, data.labels, body);
    }

    void fits(const Groups& data) const {
        const Matrix points = data.points.cast<Scalar>();
        for (const Method& method : methods()) {
            run(method.name, data, [&] { return outcome_of(threaded(method.clusterer).fit(points)); });
        }
        const Eigen::VectorXd weights = support::Random(2).uniform_matrix(data.size(), 1, 1, 3);
        run("option/weights", data, [&] { return outcome_of(threaded().fit(points, weights)); });
        run("eigenmap-20", data, [&] {
            ec::eigenmap(points, 20, ec::SpectralClusterer<>{{}, {}, {}, threaded().options});
            return Outcome{};
        });
        run("estimate-density", data, [&] {
            ec::estimate_density(points, threaded().options);
            return Outcome{};
        });
    }

    void after_a_fit(const Groups& data, const Groups& others) const {
        if (!wants("result/predict") && !wants("result/another-count") && !wants("result/memberships") &&
            !wants("result/diagram") && !wants("result/load"))
            return;
        const Matrix points = data.points.cast<Scalar>(), fresh = others.points.cast<Scalar>();
        const ec::Result result = threaded().fit(points);
        run("result/predict", others, [&] { return Outcome{result.count, result.predict(fresh).labels}; });
        run("result/another-count", data, [&] { return outcome_of(result.with_clusters(result.count + 1)); });
        std::stringstream file;
        if (wants("result/load")) result.save(file);
        run("result/load", data, [&] { return outcome_of(ec::Result::load(file.seekg(0))); });
        run("result/memberships", data, [&] {
            result.memberships();
            return Outcome{};
        });
        run("result/diagram", data, [&] {
            result.diagram();
            return Outcome{};
        });
    }

    void graphs(const Groups& data) const {
        if (wants("input/affinity") || wants("input/neighbors")) {
            const Lists lists(data.points);
            const Eigen::SparseMatrix<Scalar> affinity = lists.affinity.cast<Scalar>();
            const Matrix distances = lists.distances.cast<Scalar>();
            run("input/affinity", data, [&] { return outcome_of(threaded().fit_affinity(affinity)); });
            run("input/neighbors", data,
                [&] { return outcome_of(threaded().fit_neighbors(lists.indices, distances)); });
        }
        if (!wants("input/distances") || data.size() > 10'000) return;  // The matrix is dense.
        Matrix distances(data.size(), data.size());
        for (Index i = 0; i < data.size(); ++i)
            distances.col(i) = (data.points.rowwise() - data.points.row(i)).rowwise().norm().cast<Scalar>();
        run("input/distances", data, [&] { return outcome_of(threaded().fit_distances(distances)); });
    }

    void special(const std::string& name, int usual_size, const std::function<Groups(int)>& make) const {
        if (!wants(name)) return;
        for (const int size : request.sizes_or({usual_size})) {
            const Groups data = make(size);
            const Matrix points = data.points.cast<Scalar>();
            run(name, data, [&] { return outcome_of(threaded().fit(points)); });
        }
    }

    /// The size is that of all the fits together.
    void small_fits() const {
        const std::string name = "special/fits-of-200";
        if (!wants(name)) return;
        std::vector<Matrix> sets;
        sets.reserve(100);
        for (int seed = 0; seed < 100; ++seed)
            sets.emplace_back(grid_of_blobs(200, 4, 7, seed).points.cast<Scalar>());
        const Clusterer clusterer = threaded();
        for (const int size : request.sizes_or({10'000 * 200})) {
            measure(prefix + name, Eigen::VectorXi::Zero(size), [&] {
                for (int fit = 0; fit < size / 200; ++fit)
                    clusterer.fit(sets[static_cast<std::size_t>(fit) % sets.size()]);
                return Outcome{};
            });
        }
    }

    void all() const {
        for (const int size : request.sizes_or({1000, 100'000})) {
            const Groups data = four_blobs(size, request.columns, 0);
            fits(data);
            after_a_fit(data, four_blobs(size, request.columns, 1));
            graphs(data);
        }
        small_fits();
        special("special/1000-clusters", 200'000, [](int size) { return grid_of_blobs(size, 1000, 10, 0); });
        special("special/curve-100d", 100'000, curve);
        special("special/embeddings-384d", 200'000, embeddings);
    }
};

std::optional<int> number_in(const std::string& word) {
    if (word.empty() || word.size() > 9 || word.find_first_not_of("0123456789") != std::string::npos)
        return {};
    return std::stoi(word);
}

std::optional<Request> parse(const std::vector<std::string>& words) {
    Request request;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::optional<int> size = number_in(words[i]);
        if (words[i] == "--threads" || words[i] == "--columns") {
            int& field = words[i] == "--threads" ? request.threads : request.columns;
            const std::optional<int> value = ++i < words.size() ? number_in(words[i]) : std::nullopt;
            if (!value) return {};
            field = *value;
        } else if (words[i].starts_with('-') || size == 0) {
            return {};
        } else if (size) {
            request.sizes.push_back(*size);
        } else {
            request.filters.push_back(words[i]);
        }
    }
    return request;
}

}  // namespace

int main(int argc, char** argv) {
    const std::optional<Request> request = parse(std::vector<std::string>(argv + 1, argv + argc));
    if (!request) {
        std::fputs(usage, stderr);
        return 2;
    }
    std::puts("| Case | Points | Seconds | Count | ARI |\n|---|---|---|---|---|");
    Cases<float>{*request, "float/"}.all();
    Cases<double>{*request, "double/"}.all();
}
