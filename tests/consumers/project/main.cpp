#include <cstdint>  // nanoflann 1.4 forgets it.
#include <iostream>
#include <nanoflann.hpp>

#include "two_patches.hpp"

// Debian's copies are on the default include path, where they could stand in unnoticed.
#ifdef EXPECT_NEW_DEPENDENCIES
static_assert(EIGEN_MAJOR_VERSION >= 5, "an older Eigen was included");
static_assert(NANOFLANN_VERSION >= 0x150, "an older nanoflann was included");
#endif

int main() {
    if (separates_two_patches<double>() && separates_in_single_precision()) return 0;
    std::cerr << "the two patches were not separated\n";
    return 1;
}
