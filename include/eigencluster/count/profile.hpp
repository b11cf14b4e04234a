#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <utility>

// How two groups are spread along a line.

namespace eigencluster::detail {

/// One side's places on the line.
struct Spread {
    double mean = 0, deviation = 0, skew = 0;
    /// The place that a tenth of its points pass, toward the other side.
    double face = 0;

    Spread() = default;
    /// `toward` is 1 if the other side lies higher, and else -1.
    Spread(const Eigen::ArrayXd& places, double toward) : mean(places.mean()) {
        Eigen::ArrayXd centered = toward * (places - mean);
        deviation = std::sqrt(centered.square().mean());
        skew = (centered / (deviation + 1e-300)).cube().mean();
        const auto tenth = centered.begin() + centered.size() * 9 / 10;
        std::nth_element(centered.begin(), tenth, centered.end());
        face = mean + toward * *tenth;
    }
};

/// How the density at the border lies under the lower of the two sides'.
struct Valley {
    double log_ratio = 0, z_score = 0;
};

struct Profile {
    Spread a, b;
    /// Under Silverman's bandwidth for the narrower side, and under a sixth of the way between the means.
    Valley fine, broad;

    Profile() = default;
    /// Each place of the first side stands for `weight` times as many points as one of the second.
    Profile(const Eigen::ArrayXd& first, const Eigen::ArrayXd& second, double weight, double rounding)
        : a(first, 1), b(second, -1) {
        const double width = (b.mean - a.mean) / (at_b - at_a);
        if (width < 1e-6 * (a.deviation + b.deviation) + 1e-300) return;
        const auto bin = [&](double place) {
            return std::clamp((place - a.mean) / width + at_a + 0.5, -1.0, 1e3);
        };
        Bins counts = Bins::Zero();
        const double unit = std::min(weight, 1 / weight);
        for (const auto& [places, amount] :
             {std::pair(&first, std::min(weight, 1.0)), {&second, std::min(1 / weight, 1.0)}}) {
            for (const double place : *places) {
                if (const double at = bin(place); at >= 0 && at < bins) counts[int(at)] += float(amount);
            }
        }
        const int from = std::clamp(int(bin(std::min(a.face, b.face))) - 1, at_a, at_b),
                  to = std::clamp(int(bin(std::max(a.face, b.face))) + 1, at_a, at_b);
        const double silverman = std::min(a.deviation, b.deviation) *
                                 std::pow(double(std::min(first.size(), second.size())), -0.2);
        const double least = std::max(0.7, 0.6 * rounding / width);
        fine = valley(counts, std::max(least, silverman / width), from, to, unit);
        broad = valley(counts, std::max(least, (at_b - at_a) / 6.0), from, to, unit);
    }

private:
    /// The histogram reaches half the way between the means past each of them.
    static constexpr int bins = 64, at_a = 16, at_b = 48, peak_reach = 4;
    using Bins = Eigen::Array<float, bins, 1>;

    /// `unit` is the count of one point of the lighter kind.
    static Valley valley(const Bins& counts, double bandwidth, int from, int to, double unit) {
        using Kernel = Eigen::Array<float, 2 * bins - 1, 1>;
        const Kernel kernel =
            (-(Kernel::LinSpaced(1 - bins, bins - 1) / float(bandwidth)).square().min(60.0F) / 2).exp();
        const auto density = [&](int at) {
            return double{(counts * kernel.segment<bins>(bins - 1 - at)).sum()};
        };
        double low = density(from), left = 0, right = 0;
        for (int at = from + 1; at <= to; ++at) low = std::min(low, density(at));
        for (int offset = -peak_reach; offset <= peak_reach; offset += 2) {
            left = std::max(left, density(at_a + offset));
            right = std::max(right, density(at_b + offset));
        }
        const double peak = std::min(left, right);
        return {std::log((peak + unit / 2) / (low + unit / 2)), 2 * (std::sqrt(peak) - std::sqrt(low))};
    }
};

}  // namespace eigencluster::detail
