#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

/// Each target defines this. Only `InvalidInput` may come out of it.
void read_arbitrary(std::string_view bytes);

/// libFuzzer's entry point, which the replay program calls too.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);  // NOLINT(*-naming)

/// Unlike `assert`, stays in optimized builds.
inline void ensure(bool condition) {
    if (!condition) std::abort();
}
