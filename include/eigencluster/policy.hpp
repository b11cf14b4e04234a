#pragma once

#include <any>
#include <functional>
#include <optional>
#include <type_traits>

#include "contracts.hpp"
#include "kernel/variable_bandwidth.hpp"
#include "laplacian/density_weighted.hpp"
#include "unmix/lu_pivot.hpp"

namespace eigencluster {
namespace detail {

template <class Kernel>
inline constexpr bool is_kernel = std::is_invocable_r_v<Graph<float>, const Kernel&, const Neighbors<float>&,
                                                        const Density<float>&, const Context&>;

template <class Laplacian>
inline constexpr bool is_laplacian =
    std::is_invocable_r_v<Problem<float>, const Laplacian&, Graph<float>, const Context&>;

template <class Unmixer, class = void>
inline constexpr bool counts_itself = false;
template <class Unmixer>
inline constexpr bool
    counts_itself<Unmixer, std::void_t<decltype(std::declval<const Unmixer&>().vectors())>> = true;

template <class Kernel, class = void>
inline constexpr bool has_epsilon = false;
template <class Kernel>
inline constexpr bool
    has_epsilon<Kernel, std::void_t<decltype(std::declval<const Kernel&>().epsilon.has_value())>> = true;

template <class Policy, class = void>
inline constexpr bool has_check = false;
template <class Policy>
inline constexpr bool has_check<Policy, std::void_t<decltype(std::declval<const Policy&>().check())>> = true;

/// Refuses bad options before any work, and even if the data never reaches that policy.
template <class Policy>
void check_policy([[maybe_unused]] const Policy& policy) {
    if constexpr (has_check<Policy>) policy.check();
}

template <class Kernel>
bool epsilon_is_given([[maybe_unused]] const Kernel& kernel) {
    if constexpr (has_epsilon<Kernel>) {
        return kernel.epsilon.has_value();
    } else {
        return false;
    }
}

}  // namespace detail

// Each of these holds any policy of its family, chosen at run time. `fit` itself goes through them,
// so the pipeline is compiled once however many combinations a program uses.

class AnyKernel {
public:
    template <class Kernel = VariableBandwidth<>>
    AnyKernel(Kernel kernel = {}) : scaled_(detail::epsilon_is_given(kernel)) {
        static_assert(detail::is_kernel<Kernel>,
                      "a Kernel needs: Graph<float> operator()(const Neighbors<float>&, const "
                      "Density<float>&, const Context&) const");
        detail::check_policy(kernel);
        if constexpr (detail::is_kernel<Kernel>) call_ = std::move(kernel);
    }

    Graph<float> operator()(const Neighbors<float>& neighbors, const Density<float>& density,
                            const Context& context) const {
        return detail::call_kernel(call_, neighbors, density, context);
    }

    /// Whether the policy has an `epsilon` with a value, which speaks of the user's own units.
    bool has_given_epsilon() const { return scaled_; }

private:
    bool scaled_;
    std::function<Graph<float>(const Neighbors<float>&, const Density<float>&, const Context&)> call_;
};

namespace detail {
template <>
inline bool epsilon_is_given(const AnyKernel& kernel) {
    return kernel.has_given_epsilon();
}
}  // namespace detail

class AnyLaplacian {
public:
    template <class Laplacian = DensityWeighted>
    AnyLaplacian(Laplacian laplacian = {}) {
        static_assert(detail::is_laplacian<Laplacian>,
                      "a Laplacian needs: Problem<float> operator()(Graph<float>, const Context&) const");
        detail::check_policy(laplacian);
        if constexpr (detail::is_laplacian<Laplacian>) call_ = std::move(laplacian);
    }

    Problem<float> operator()(Graph<float> graph, const Context& context) const {
        return detail::call_laplacian(call_, std::move(graph), context);
    }

private:
    std::function<Problem<float>(Graph<float>, const Context&)> call_;
};

class AnyUnmixer {
public:
    template <class Unmixer = LuPivot>
    AnyUnmixer(Unmixer unmixer = {}) : policy_(unmixer) {
        detail::check_policy(unmixer);
        if constexpr (detail::counts_itself<Unmixer>) {
            constexpr bool valid = std::is_invocable_r_v<Unmixing, const Unmixer&, const Spectrum&,
                                                         std::optional<int>, const Context&>;
            static_assert(valid,
                          "an Unmixer with vectors() needs: Unmixing operator()(const Spectrum&, "
                          "std::optional<int> count, const Context&) const");
            vectors_ = unmixer.vectors();
            detail::require_positive(vectors_, "the unmixer's vectors()");
            if constexpr (valid) call_ = std::move(unmixer);
        } else {
            constexpr bool valid =
                std::is_invocable_r_v<Unmixing, const Unmixer&, const Spectrum&, const Context&>;
            static_assert(valid,
                          "an Unmixer needs: Unmixing operator()(const Spectrum&, const Context&) const");
            if constexpr (valid) {
                call_ = [unmixer](const Spectrum& spectrum, std::optional<int> /*count*/,
                                  const Context& context) { return unmixer(spectrum, context); };
            }
        }
    }

    Unmixing operator()(const Spectrum& spectrum, std::optional<int> count, const Context& context) const {
        Unmixing result = call_(spectrum, count, context);
        detail::check_returned(result, spectrum.vectors.rows(), count);
        return result;
    }

    /// Zero unless the policy finds the count itself.
    int vectors() const { return vectors_; }

    /// The policy if it has just this type, or null.
    template <class Unmixer>
    const Unmixer* as() const {
        return std::any_cast<Unmixer>(&policy_);
    }

private:
    std::any policy_;
    int vectors_ = 0;
    std::function<Unmixing(const Spectrum&, std::optional<int>, const Context&)> call_;
};

}  // namespace eigencluster
