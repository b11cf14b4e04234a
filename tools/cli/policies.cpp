#include "policies.hpp"

#include <optional>
#include <type_traits>

#include <eigencluster/eigencluster.hpp>

#include "explain.hpp"
#include "message.hpp"

namespace eigencluster::cli {
namespace {

/// The flags given for one policy. Those that it does not take are left over.
class Parameters {
public:
    explicit Parameters(const PolicyChoice& choice) : left_(choice.parameters) {}

    template <class Field>
    void take(const char* flag, Field& field) {
        if (const auto node = left_.extract(flag)) field = static_cast<Field>(node.mapped());
    }

    void refuse_rest(const char* family, const char* policy) const {
        if (!left_.empty()) refuse(left_.begin()->first, " does not apply to ", family, ' ', policy);
    }

private:
    std::map<std::string, double> left_;
};

template <class Policy>
void set(Policy& /*has no parameters*/, Parameters& /*given*/) {}

template <class Shape>
void set(VariableBandwidth<Shape>& kernel, Parameters& given) {
    given.take("--epsilon", kernel.epsilon);
    given.take("--beta", kernel.beta);
}

template <class Shape>
void set(FixedBandwidth<Shape>& kernel, Parameters& given) {
    given.take("--epsilon", kernel.epsilon);
    given.take("--wide", kernel.wide);
}

template <class Shape>
void set(SelfTuning<Shape>& kernel, Parameters& given) {
    given.take("--epsilon", kernel.epsilon);
    given.take("--tuning-neighbor", kernel.neighbor);
}

void set(DensityWeighted& laplacian, Parameters& given) { given.take("--power", laplacian.power); }
void set(LaplaceBeltrami& laplacian, Parameters& given) { given.take("--alpha", laplacian.alpha); }
void set(DiffusionMaps& laplacian, Parameters& given) { given.take("--alpha", laplacian.alpha); }
void set(LuPivot& unmixer, Parameters& given) { given.take("--lloyd-steps", unmixer.lloyd_steps); }
void set(QrPivot& unmixer, Parameters& given) { given.take("--lloyd-steps", unmixer.lloyd_steps); }
void set(ModeSeeking& unmixer, Parameters& given) { given.take("--coordinates", unmixer.coordinates); }

void set(KMeans& unmixer, Parameters& given) {
    given.take("--starts", unmixer.starts);
    given.take("--seed", unmixer.seed);
}

/// A preset's kernel with another shape keeps its parameters.
template <class Shape>
VariableBandwidth<Shape> reshaped(const VariableBandwidth<>& kernel) {
    return {kernel.epsilon, kernel.beta};
}

template <class Shape>
FixedBandwidth<Shape> reshaped(const FixedBandwidth<>& kernel) {
    return {kernel.epsilon, kernel.wide};
}

/// The named one of `Policies`, or else the preset's. The preset's own type keeps the preset's parameters.
template <class Any, class... Policies, class Preset>
Any choose(const char* family, const std::array<const char*, sizeof...(Policies)>& names,
           const PolicyChoice& choice, const Preset& preset) {
    Any chosen;
    auto name = names.begin();
    const auto consider = [&](auto policy) {
        constexpr bool in_preset = std::is_same_v<decltype(policy), Preset>;
        if (choice.name.empty() ? in_preset : choice.name == *name) {
            if constexpr (in_preset) policy = preset;
            Parameters given(choice);
            set(policy, given);
            given.refuse_rest(family, *name);
            chosen = policy;
        }
        ++name;
    };
    (consider(Policies{}), ...);
    return chosen;
}

template <class Shape, class Preset>
AnyKernel choose_kernel(const PolicyChoice& choice, const Preset& preset) {
    return choose<AnyKernel, VariableBandwidth<Shape>, FixedBandwidth<Shape>, SelfTuning<Shape>>(
        "--kernel", kernel_names, choice, reshaped<Shape>(preset));
}

template <class Preset>
AnyClusterer change(const Preset& preset, const Method& method) {
    AnyClusterer clusterer;
    clusterer.kernel = method.shape == "cutoff" ? choose_kernel<Cutoff>(method.kernel, preset.kernel)
                                                : choose_kernel<Exponential>(method.kernel, preset.kernel);
    clusterer.laplacian =
        choose<AnyLaplacian, DensityWeighted, LaplaceBeltrami, Unnormalized, Symmetric, RandomWalk,
               DiffusionMaps>("--laplacian", laplacian_names, method.laplacian, preset.laplacian);
    clusterer.unmixer = choose<AnyUnmixer, LuPivot, QrPivot, KMeans, ModeSeeking>(
        "--unmixer", unmixer_names, method.unmixer, preset.unmixer);
    const bool seeks_modes = method.unmixer.name.empty()
                                 ? std::is_same_v<decltype(preset.unmixer), ModeSeeking>
                                 : method.unmixer.name == "mode-seeking";
    require(!seeks_modes || method.edits.count("--count-rule") == 0,
            "--count-rule does not apply to --unmixer mode-seeking");
    clusterer.options = preset.options;
    for (const auto& edit : method.edits) edit.second(clusterer.options);
    detail::check(clusterer.options);
    return clusterer;
}

AnyClusterer change_preset(const Method& method) {
    if (method.preset == "eigenmap-modes") return change(eigenmap_modes(), method);
    if (method.preset == "berry-sauer") {
        std::optional<double> epsilon;
        Parameters(method.kernel).take("--epsilon", epsilon);
        return change(berry_sauer(epsilon), method);
    }
    return change(SpectralClusterer<>{}, method);
}

}  // namespace

AnyClusterer make_clusterer(const Method& method) {
    return explained(nullptr, [&] { return change_preset(method); });
}

}  // namespace eigencluster::cli
