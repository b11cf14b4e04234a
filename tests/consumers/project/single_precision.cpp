// What <windows.h> defines with Microsoft's compiler. libstdc++ would undefine two on its first inclusion.
#include <cstddef>
#ifndef _WIN32
#define near
#define far
#endif
#define small char
#define min(a, b) not_a_function
#define max(a, b) not_a_function

#include "two_patches.hpp"

#if !defined(min) || !defined(max)
#error "the user's macros are gone"
#endif

bool separates_in_single_precision() { return separates_two_patches<float>(); }
