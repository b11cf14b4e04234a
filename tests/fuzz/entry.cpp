#include <eigencluster/error.hpp>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        read_arbitrary({reinterpret_cast<const char*>(data), size});
    } catch (const eigencluster::InvalidInput& error) {
        const std::string_view message = error.what();
        ensure(!message.empty() && message.find_first_of("\r\n") == std::string_view::npos);
    }
    return 0;
}
