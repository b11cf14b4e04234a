#pragma once

#include <Eigen/Core>

// What is slow to compile is declared in NAME.hpp and defined in NAME_impl.hpp. The first includes the
// second, unless EIGENCLUSTER_COMPILED says that the definitions are linked in from tools/compiled.cpp.

#ifdef EIGENCLUSTER_COMPILED
#define EIGENCLUSTER_DEFINITION

namespace eigencluster::detail {

/// Eigen's allocator changes with -march, with sanitizers and with its version, so a matrix that the compiled
/// library made would be freed wrongly by a file with other settings. Only the library's own settings have a
/// definition of `check`, which makes that a link error. The name is the message.
template <int Alignment, int UsesMalloc, int EigenVersion>
struct BuildEigenclusterCompiledWithTheSameMarchSanitizersAndEigen {
    static bool check() noexcept;
};

using OwnSettings = BuildEigenclusterCompiledWithTheSameMarchSanitizersAndEigen<
    EIGEN_DEFAULT_ALIGN_BYTES, EIGEN_MALLOC_ALREADY_ALIGNED, 100 * EIGEN_MAJOR_VERSION + EIGEN_MINOR_VERSION>;

template <>
bool OwnSettings::check() noexcept;

/// One in each file: of an inline variable, the linker would look at one copy only.
[[maybe_unused]] static const bool settings_match = OwnSettings::check();

}  // namespace eigencluster::detail
#else
#define EIGENCLUSTER_DEFINITION inline
#endif
