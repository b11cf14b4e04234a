#include <eigencluster/count/judge.hpp>
#include <eigencluster/count/judge_weights.hpp>

#include "support/catch.hpp"
#include "support/pair.hpp"

namespace judge_test {

using namespace eigencluster;
using namespace support;

using detail::Perceptron;

const detail::TrainedJudge judge{{detail::few_dimensions_table.data()},
                                 {detail::many_dimensions_table.data()}};

TEST_CASE("The network is its matrix products, with or without the lines", "[count]") {
    Random random(1);
    TwoSides sides(halves(random, 200, 2));
    const Eigen::VectorXf table = random.normal_matrix(Perceptron::table_size, 1, 0.2).cast<float>();
    detail::Features features(sides.pair());
    if (GENERATE(false, true))
        detail::describe_lines(sides.pair(), detail::lines_of(sides.pair()).value(), features);
    Eigen::VectorXf values = features.values;
    const float* next = table.data();
    for (const int units : {Perceptron::first, Perceptron::second, 1}) {
        const Eigen::Map<const Eigen::MatrixXf> layer(next, units, values.size() + 1);
        values = (layer.col(0) + layer.rightCols(values.size()) * values).eval();
        if (units > 1) values = values.cwiseMax(0);
        next += layer.size();
    }
    CHECK_THAT(Perceptron{table.data()}(features), WithinAbs(values[0], 1e-4));
}

TEST_CASE("The judge parts two Gaussians, and not the halves of one", "[count]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(1, 2, 3);
    CAPTURE(seed, columns);
    Random random(seed);
    CHECK(judge(TwoSides(halves(random, 600, columns)).pair()).logit < -2);
    CHECK(judge(TwoSides(blobs(random, corners(7, std::max(2, columns)).topRows(2), {300})).pair()).logit >
          2);
}

TEST_CASE("A plain gap parts two groups whatever the weights say", "[count]") {
    std::vector<float> table(Perceptron::table_size, 0);
    table.back() = table[table.size() - 1 - Perceptron::second] = -10;
    const detail::TrainedJudge never{{table.data()}, {table.data()}};
    const auto logit = [&](const Eigen::MatrixXd& row, double gap) {
        return never(TwoSides(in_a_row(row, 2, 200 + gap)).pair()).logit;
    };
    const Eigen::MatrixXd independent = Random(1).uniform_matrix(200, 1, 0, 200);
    CHECK(logit(independent, 6) == -10);
    CHECK(logit(independent, 30) > 0);
    CHECK(logit(lattice(200, 1), 1) == -10);
    CHECK(logit(lattice(200, 1), 6) > 0);
}

}  // namespace judge_test
