#include "shared/policies.hpp"

#include <optional>
#include <type_traits>

#include <eigencluster/eigencluster.hpp>

namespace eigencluster::tools {
namespace {

/// The parameters given for one policy. Those that it does not take are left over.
class Parameters {
public:
    Parameters(const PolicyChoice& choice, Spelling spell) : left_(choice.parameters), spell_(spell) {}

    template <class Field>
    void take(const char* name, Field& field) {
        if (const auto node = left_.extract(spell_(name))) field = static_cast<Field>(node.mapped());
    }

    void refuse_rest(const char* family, const char* policy) const {
        if (!left_.empty())
            detail::refuse(left_.begin()->first, " does not apply to ", spell_(family), ' ', policy);
    }

private:
    std::map<std::string, double> left_;
    Spelling spell_;
};

template <class Policy>
void set(Policy& /*has no parameters*/, Parameters& /*given*/) {}

template <class Shape>
void set(VariableBandwidth<Shape>& kernel, Parameters& given) {
    given.take("epsilon", kernel.epsilon);
    given.take("beta", kernel.beta);
}

template <class Shape>
void set(FixedBandwidth<Shape>& kernel, Parameters& given) {
    given.take("epsilon", kernel.epsilon);
    given.take("wide", kernel.wide);
}

template <class Shape>
void set(SelfTuning<Shape>& kernel, Parameters& given) {
    given.take("epsilon", kernel.epsilon);
    given.take("neighbor", kernel.neighbor);
}

void set(DensityWeighted& laplacian, Parameters& given) { given.take("power", laplacian.power); }
void set(LaplaceBeltrami& laplacian, Parameters& given) { given.take("alpha", laplacian.alpha); }
void set(DiffusionMaps& laplacian, Parameters& given) { given.take("alpha", laplacian.alpha); }
void set(LuPivot& unmixer, Parameters& given) { given.take("lloyd_steps", unmixer.lloyd_steps); }
void set(QrPivot& unmixer, Parameters& given) { given.take("lloyd_steps", unmixer.lloyd_steps); }
void set(ModeSeeking& unmixer, Parameters& given) { given.take("coordinates", unmixer.coordinates); }

void set(KMeans& unmixer, Parameters& given) {
    given.take("starts", unmixer.starts);
    given.take("seed", unmixer.seed);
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
           const PolicyChoice& choice, const Preset& preset, Spelling spell) {
    Any chosen;
    auto name = names.begin();
    const auto consider = [&](auto policy) {
        constexpr bool in_preset = std::is_same_v<decltype(policy), Preset>;
        if (choice.name.empty() ? in_preset : choice.name == *name) {
            if constexpr (in_preset) policy = preset;
            Parameters given(choice, spell);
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
AnyKernel choose_kernel(const PolicyChoice& choice, const Preset& preset, Spelling spell) {
    return choose<AnyKernel, VariableBandwidth<Shape>, FixedBandwidth<Shape>, SelfTuning<Shape>>(
        "kernel", kernel_names, choice, reshaped<Shape>(preset), spell);
}

template <class Preset>
AnyClusterer change(const Preset& preset, const Method& method, Spelling spell) {
    AnyClusterer clusterer;
    clusterer.kernel = method.shape == "cutoff"
                           ? choose_kernel<Cutoff>(method.kernel, preset.kernel, spell)
                           : choose_kernel<Exponential>(method.kernel, preset.kernel, spell);
    clusterer.laplacian =
        choose<AnyLaplacian, DensityWeighted, LaplaceBeltrami, Unnormalized, Symmetric, RandomWalk,
               DiffusionMaps>("laplacian", laplacian_names, method.laplacian, preset.laplacian, spell);
    clusterer.unmixer = choose<AnyUnmixer, LuPivot, QrPivot, KMeans, ModeSeeking>(
        "unmixer", unmixer_names, method.unmixer, preset.unmixer, spell);
    const bool seeks_modes = method.unmixer.name.empty()
                                 ? std::is_same_v<decltype(preset.unmixer), ModeSeeking>
                                 : method.unmixer.name == "mode-seeking";
    detail::require(!seeks_modes || method.edits.count(spell("count_rule")) == 0, spell("count_rule"),
                    " does not apply to ", spell("unmixer"), " mode-seeking");
    clusterer.options = preset.options;
    for (const auto& edit : method.edits) edit.second(clusterer.options);
    detail::check(clusterer.options);
    return clusterer;
}

}  // namespace

AnyClusterer make_clusterer(const Method& method, Spelling spell) {
    if (method.preset == "eigenmap-modes") return change(eigenmap_modes(), method, spell);
    if (method.preset == "berry-sauer") {
        std::optional<double> epsilon;
        Parameters(method.kernel, spell).take("epsilon", epsilon);
        return change(berry_sauer(epsilon), method, spell);
    }
    return change(SpectralClusterer<>{}, method, spell);
}

}  // namespace eigencluster::tools
