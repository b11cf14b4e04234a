#pragma once

#include <algorithm>
#include <cmath>

#include "../hierarchy/dendrogram.hpp"
#include "../hierarchy/verdict.hpp"
#include "features.hpp"

namespace eigencluster::detail {

/// Two hidden layers of rectified units. A table holds, for each layer, its biases and then the weights from
/// each of its inputs.
struct Perceptron {
    static constexpr int first = 64, second = 24;
    static constexpr int table_size = (Features::count + 1) * first + (first + 1) * second + second + 1;

    const float* table;

    float operator()(const Features& features) const {
        const float* next = table;
        const auto one = layer<first>(features.values.data(), features.filled, next);
        next = table + Index{Features::count + 1} * first;
        const auto two = layer<second>(one.max(0.0F).eval().data(), first, next);
        return layer<1>(two.max(0.0F).eval().data(), second, next)[0];
    }

private:
    template <int Size>
    static Eigen::Array<float, Size, 1> layer(const float* inputs, int count, const float*& next) {
        using Units = Eigen::Array<float, Size, 1>;
        Units sums = Eigen::Map<const Units>(next);
        for (int i = 0; i < count; ++i) sums += inputs[i] * Eigen::Map<const Units>(next += Size);
        next += Size;
        return sums;
    }
};

/// Among n evenly dense points on a curve, where chance gaps are longest, a gap of g spacings has a chance of
/// about n e^-g. This is -ln of that, widened for a spacing that few points gave, less a margin of e^5.
inline double gap_logit(const Pair& pair) {
    const auto& [setting, a, b, border] = pair;
    const double links = 2 * (std::min(a.size, b.size) - 1);
    // Rounding can widen a gap by a step in each direction.
    const double spacings = std::max(0.0, border.shortest - 1.5 * setting.rounding) /
                            std::max(a.mean(a.spacing), b.mean(b.spacing));
    // A lattice has no chance gaps. There each point's two nearest are equally far.
    const auto is_lattice = [](const Side& side) { return side.first_growth < 0.02 * side.later_growth; };
    if (is_lattice(a) && is_lattice(b) && !setting.counts) return spacings - 3;
    return links * std::log1p(spacings / links) - std::log(setting.whole.points) - 5;
}

/// One or two points have no spacing to speak of. They lie apart if the gap is wider than the other side is.
inline bool lies_apart(const Pair& pair) {
    const auto& [setting, a, b, border] = pair;
    if (b.points == 1) return false;
    constexpr double pair_widths = 10, least_spacings = 3;
    const double width =
        b.points == 2 ? pair_widths * b.waist.shortest
                      : b.mean(b.spacing) *
                            std::max(least_spacings, std::pow(b.points, 1 / setting.geometry.dimension));
    return border.shortest > width && (a.points == 1 || border.shortest > least_spacings * a.waist.shortest);
}

/// Many columns count too, since tight lumps lower the estimate of the dimension.
inline bool has_many_dimensions(const Geometry& geometry) {
    return geometry.dimension > highest_direct_dimension ||
           (geometry.points && geometry.points->columns() > 16);
}

/// The probability that two adjacent groups are different clusters. A plain gap is a floor under it.
struct TrainedJudge {
    /// Smaller groups are strays, unless they are one exactly repeated place.
    static constexpr double least_size = 3;
    /// The lines cost more than all else, and are skipped under this logit.
    static constexpr float plainly_one = -4;

    /// Data of many dimensions has its own table.
    Perceptron few_dimensions, many_dimensions;
    /// Strays of this size may be clusters all the same.
    double lowered_size = least_size;

    Verdict operator()(const Pair& pair) const {
        const Points* const points = pair.setting.geometry.points.get();
        const double floor = gap_logit(pair);
        double distance = pair.border.shortest;
        if (pair.a.size < least_size) {
            if (pair.a.size >= lowered_size && lies_apart(pair)) return {2 * Verdict::sure, distance};
            const bool apart = points != nullptr && points->exact_repeats && pair.a.points == 1 && floor > 0;
            return {apart ? static_cast<float>(std::min<double>(floor, Merge::certain)) : -Merge::certain,
                    distance};
        }
        const Perceptron& network =
            has_many_dimensions(pair.setting.geometry) ? many_dimensions : few_dimensions;
        Features features(pair);
        float logit = network(features);
        if (const auto lines = logit > plainly_one || floor > 0 ? lines_of(pair) : std::nullopt) {
            describe_lines(pair, *lines, features);
            logit = network(features);
            distance = std::max(distance, lines->means.b.face - lines->means.a.face);
        }
        const double floored = floor > 0 ? std::max<double>(logit, floor) : logit;
        return {static_cast<float>(std::clamp<double>(floored, 1 - Merge::certain, Merge::certain)),
                distance};
    }
};

}  // namespace eigencluster::detail
