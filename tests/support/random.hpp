#pragma once

#include <Eigen/Core>

#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace support {

inline constexpr double pi = 3.14159265358979323846;

/// Seeded random numbers. The standard fixes its engines but not its distributions, so these are
/// written out to be the same on every standard library.
///
/// The order in which a call's arguments are evaluated is not fixed either: draw once per
/// statement, or inside braces.
class Random {
public:
    explicit Random(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

    /// In [low, high).
    double uniform(double low = 0, double high = 1) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
    }

    double normal(double mean = 0, double sigma = 1) {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return mean + sigma * radius * std::cos(2 * pi * uniform());
    }

    /// In [low, high], both included.
    int integer(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
    }

    Eigen::MatrixXd uniform_matrix(Eigen::Index rows, Eigen::Index columns, double low = 0, double high = 1) {
        return matrix(rows, columns, [&] { return uniform(low, high); });
    }

    Eigen::MatrixXd normal_matrix(Eigen::Index rows, Eigen::Index columns, double sigma = 1) {
        return matrix(rows, columns, [&] { return normal(0, sigma); });
    }

    Eigen::MatrixXd integer_matrix(Eigen::Index rows, Eigen::Index columns, int low, int high) {
        return matrix(rows, columns, [&] { return integer(low, high); });
    }

    template <class Value>
    void shuffle(std::vector<Value>& values) {
        for (int i = static_cast<int>(values.size()) - 1; i > 0; --i) {
            std::swap(values[static_cast<std::size_t>(i)], values[static_cast<std::size_t>(integer(0, i))]);
        }
    }

    /// The numbers 0 to size - 1, shuffled.
    std::vector<int> permutation(Eigen::Index size) {
        std::vector<int> order(static_cast<std::size_t>(size));
        std::iota(order.begin(), order.end(), 0);
        shuffle(order);
        return order;
    }

private:
    template <class Draw>
    static Eigen::MatrixXd matrix(Eigen::Index rows, Eigen::Index columns, Draw draw) {
        Eigen::MatrixXd values(rows, columns);
        for (Eigen::Index i = 0; i < rows; ++i) {
            for (Eigen::Index j = 0; j < columns; ++j) {
                values(i, j) = draw();
            }
        }
        return values;
    }

    std::mt19937_64 engine_;
};

}  // namespace support
