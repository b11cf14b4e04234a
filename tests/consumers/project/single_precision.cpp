#include "two_patches.hpp"

bool separates_in_single_precision() { return separates_two_patches<float>(); }
