// Repeats the experiments of the two papers.
//
//   example_papers [FOLDER]    draws them as SVG files, by default in the current folder
//   example_papers --tables    prints the tables of docs/papers.md

#include <algorithm>
#include <cmath>
#include <ctime>
#include <eigencluster/eigencluster.hpp>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "support/paper_data.hpp"
#include "svg.hpp"

namespace {

namespace ec = eigencluster;
using Eigen::Index;

constexpr int seeds = 20;

/// Points in three dimensions are seen from above and from the side at once.
Eigen::MatrixXd flat(Eigen::MatrixXd points) {
    if (points.cols() == 3) points.col(1) = 0.85 * points.col(1) + 0.5 * points.col(2);
    if (points.cols() == 3) points.col(0) += 0.3 * points.col(2);
    return points;
}

std::string percent(double share) { return std::to_string(std::lround(100 * share)) + "%"; }

ec::Unmixing raw_modes(const Eigen::MatrixXd& points, const ec::Options& options = {}) {
    return ec::seek_modes(points, Eigen::VectorXd::Ones(points.rows()), std::nullopt, ec::Context(options));
}

void draw_set(const paper::Set& set, const std::string& folder) {
    const paper::Data data = set(1);
    svg::Figure figure(4);
    const auto add = [&](const std::string& kernel, const ec::Result& result) {
        figure.scatter(kernel + ": " + std::to_string(result.count) + " clusters", flat(data.points),
                       result.labels);
        figure.diagram(kernel + ": count", result.diagram(), result.count);
    };
    add("Fixed bandwidth", paper::fixed_bandwidth().fit(data.points));
    add("Variable bandwidth", ec::berry_sauer().fit(data.points));
    figure.save(folder + set.name + ".svg");
}

void draw_boxes(const std::string& folder) {
    const paper::Data data = paper::boxes(1);
    const ec::PersistenceDiagram diagram = ec::berry_sauer().fit(data.points).diagram();
    svg::Figure scales(3), tuned(3);
    scales.diagram("Variable bandwidth: count", diagram, 3);
    for (const auto& range : diagram.persistent()) {
        if (range.count > 3) continue;
        scales.scatter(std::to_string(range.count) + " clusters", data.points, diagram.labels_at(range.to));
    }
    scales.save(folder + "boxes-scales.svg");
    for (int k = 3; k <= 8; ++k) {
        const Eigen::VectorXi labels = paper::self_tuning_labels(data.points, k, 3);
        tuned.scatter(
            "k = " + std::to_string(k) + ": " + percent(paper::accuracy(data.labels, labels)) + " right",
            data.points, labels);
    }
    tuned.save(folder + "boxes-self-tuning.svg");
}

Eigen::VectorXd laplace_beltrami_values(int seed) {
    return paper::circle_eigenvalues(seed, ec::berry_sauer(0.02));
}

Eigen::VectorXd random_walk_values(int seed) {
    return paper::circle_eigenvalues(seed, paper::fixed_bandwidth(0.05)) / (0.05 * 0.05);
}

void draw_circle(const std::string& folder) {
    const Eigen::Matrix<double, 7, 1> exact{0, 1, 1, 4, 4, 9, 9};
    svg::Figure figure(2);
    figure.compare("LaplaceBeltrami", laplace_beltrami_values(1), exact, 12);
    figure.compare("RandomWalk", random_walk_values(1), exact, 12);
    figure.save(folder + "circle.svg");
}

void draw_gaussians(const std::string& folder) {
    const paper::Gaussians data = paper::gaussians(1, 3);
    const ec::Result result = ec::eigenmap_modes().fit(data.points);
    const ec::Unmixing raw = raw_modes(data.points);
    svg::Figure figure(4);
    figure.scatter("As drawn", data.points, data.labels);
    figure.scatter("The eigenmap and its modes", result.spectrum(3).vectors.rightCols(2), result.labels,
                   result.modes);
    figure.scatter("Those modes on the sphere", data.points, result.labels, result.modes);
    figure.scatter("Modes of the raw coordinates", data.points, raw.labels, raw.modes);
    figure.save(folder + "gaussians.svg");
}

template <class Holds>
int seeds_where(const Holds& holds) {
    int count = 0;
    for (int seed = 1; seed <= seeds; ++seed) count += holds(seed) ? 1 : 0;
    return count;
}

template <class Clusterer>
int recovered(const paper::Set& set, const Clusterer& method) {
    return seeds_where([&](int seed) {
        const paper::Data data = set(seed);
        return paper::recovers(data.labels, method.fit(data.points).labels);
    });
}

void print_sets() {
    std::cout << "\nSeeds recovered: fixed, variable with k = 4, 8, 16, 32, 64\n";
    for (const paper::Set& set : paper::sets) {
        std::cout << "| " << set.name << " | " << recovered(set, paper::fixed_bandwidth());
        for (const int k : {4, 8, 16, 32, 64}) {
            auto method = ec::berry_sauer();
            method.options.density_neighbors = k;
            std::cout << " | " << recovered(set, method);
        }
        std::cout << " |\n";
    }
    std::cout << "\nSeeds recovered, stratified and independent: berry_sauer, the default\n";
    for (const paper::Set& set : paper::sets) {
        const paper::Set even{set.name, set.make, paper::Sampling::stratified},
            uneven{set.name, set.make, paper::Sampling::independent};
        std::cout << "| " << set.name << " | " << recovered(even, ec::berry_sauer()) << " | "
                  << recovered(uneven, ec::berry_sauer()) << " | "
                  << recovered(even, ec::SpectralClusterer<>{}) << " | "
                  << recovered(uneven, ec::SpectralClusterer<>{}) << " |\n";
    }
}

template <class Clusterer>
void print_ranges(const char* name, const Clusterer& method) {
    Eigen::Array3i counts = Eigen::Array3i::Zero();
    for (int seed = 1; seed <= seeds; ++seed) {
        const paper::Data data = paper::boxes(seed);
        const ec::PersistenceDiagram diagram = method.fit(data.points).diagram();
        if (paper::range_with(paper::strict_diagram(data.points, method), data.labels)) ++counts[0];
        if (paper::range_with(diagram, data.labels)) ++counts[1];
        if (paper::range_with(diagram, data.labels / 2)) ++counts[2];
    }
    std::cout << "| " << name << " | " << counts[0] << " | " << counts[1] << " | " << counts[2] << " |\n";
}

void print_boxes() {
    std::cout << "\nSeeds with a range of epsilon for: three boxes as components, three boxes with small "
                 "components attached, the dense pair against the sparse box\n";
    print_ranges("fixed", paper::fixed_bandwidth());
    print_ranges("variable", ec::berry_sauer());
    auto listed = ec::berry_sauer();
    listed.options.neighbors = 24;
    print_ranges("variable, 24 neighbors", listed);
    std::cout << "\nSelfTuning on the boxes: k, seeds recovered, least accuracy\n";
    for (int k = 3; k <= 8; ++k) {
        double least = 1;
        const int count = seeds_where([&](int seed) {
            const paper::Data data = paper::boxes(seed);
            const Eigen::VectorXi labels = paper::self_tuning_labels(data.points, k, 3);
            least = std::min(least, paper::accuracy(data.labels, labels));
            return paper::recovers(data.labels, labels);
        });
        std::cout << "| " << k << " | " << count << " | " << least << " |\n";
    }
}

void print_geometry() {
    std::cout << "\nThe circle: eigenvalues of seed 1, least and largest error of a seed\n";
    for (const auto values : {laplace_beltrami_values, random_walk_values}) {
        Eigen::VectorXd errors(seeds);
        for (int seed = 1; seed <= seeds; ++seed) errors[seed - 1] = paper::circle_error(values(seed));
        std::cout << "| " << values(1).transpose() << " | " << errors.minCoeff() << " | " << errors.maxCoeff()
                  << " |\n";
    }
    std::cout << "\n1,000 points of a sphere: dimension, mean estimate, true density, mean estimate at the "
                 "true dimension\n";
    for (const int d : {1, 2, 3, 5, 10}) {
        ec::Options options = ec::berry_sauer().options;
        options.dimension = d;
        double dimension = 0, density = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            dimension += ec::estimate_dimension(paper::sphere(seed, 1000, d), options) / seeds;
            density += ec::estimate_density(paper::sphere(seed, 1000, d), options).mean() / seeds;
        }
        std::cout << "| " << d << " | " << dimension << " | "
                  << std::tgamma((d + 1) / 2.0) / 2 / std::pow(paper::pi, (d + 1) / 2.0) << " | " << density
                  << " |\n";
    }
}

void print_gaussians() {
    std::cout << "\nGaussians; seeds with that count, with a mode within sigma of each center, and with an "
                 "accuracy within 5 points of the nearest center's\n";
    for (int count = 1; count <= 3; ++count) {
        Eigen::Array3i counts = Eigen::Array3i::Zero();
        for (int seed = 1; seed <= seeds; ++seed) {
            const paper::Gaussians data = paper::gaussians(seed, count);
            const ec::Result result = ec::eigenmap_modes().fit(data.points);
            if (result.count == count) ++counts[0];
            if (data.farthest_from(result.modes) < paper::Gaussians::sigma) ++counts[1];
            if (data.shortfall(result.labels) <= 0.05) ++counts[2];
        }
        std::cout << "| " << count << " | " << counts[0] << " | " << counts[1] << " | " << counts[2]
                  << " |\n";
    }
}

/// Prints the seeds with three modes, the mean accuracy and the median milliseconds of processor time.
template <class Label>
void print_modes_of(const std::vector<paper::Gaussians>& samples, const Label& label) {
    std::vector<double> times;
    double accuracy = 0;
    int three = 0;
    for (const paper::Gaussians& data : samples) {
        const std::clock_t start = std::clock();
        const Eigen::VectorXi labels = label(data);
        times.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        accuracy += paper::accuracy(data.labels, labels) / seeds;
        three += labels.maxCoeff() == 2 ? 1 : 0;
    }
    std::ranges::sort(times);
    std::cout << " | " << three << " | " << accuracy << " | " << std::lround(times[seeds / 2]);
}

void print_modes() {
    std::cout
        << "\nThree Gaussians: points, columns, noise, accuracy of the nearest center; then seeds with three "
           "modes, accuracy and milliseconds for the eigenmap and for the raw coordinates\n";
    auto method = ec::eigenmap_modes();
    method.options.threads = 1;
    struct Case {
        int each, columns;
        double noise;
    };
    for (const Case c :
         {Case{300, 3, 0}, Case{300, 100, 0}, Case{300, 100, 0.05}, Case{2000, 3, 0}, Case{2000, 100, 0}}) {
        std::vector<paper::Gaussians> samples;
        double best = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            paper::Gaussians& data = samples.emplace_back(paper::gaussians(seed, 3, c.columns, c.each));
            data.points +=
                support::Random(seeds + seed).normal_matrix(data.points.rows(), c.columns, c.noise);
            best += paper::accuracy(data.labels, data.nearest_centers()) / seeds;
        }
        std::cout << "| " << 3 * c.each << " | " << c.columns << " | " << c.noise << " | " << best;
        print_modes_of(samples, [&](const paper::Gaussians& data) { return method.fit(data.points).labels; });
        print_modes_of(samples, [&](const paper::Gaussians& data) {
            return raw_modes(data.points, method.options).labels;
        });
        std::cout << " |\n";
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::string argument = argc > 1 ? argv[1] : ".";
    if (argument == "--tables") {
        std::cout << std::unitbuf << std::setprecision(3) << "Seeds 1 to " << seeds << '\n';
        print_sets();
        print_boxes();
        print_geometry();
        print_gaussians();
        print_modes();
        return 0;
    }
    const std::string folder = argument + '/';
    for (const paper::Set& set : paper::sets) draw_set(set, folder);
    draw_boxes(folder);
    draw_circle(folder);
    draw_gaussians(folder);
}
