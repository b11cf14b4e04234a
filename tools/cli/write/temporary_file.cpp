#include "write/temporary_file.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <random>
#include <stdexcept>

#include <unistd.h>

namespace eigencluster::cli {
namespace {

/// A signal handler may read nothing but atomics. There is room for more than all the output flags.
std::array<std::atomic<const char*>, 16> temporary_paths{};

void remove_and_end(int signal) {
    for (const auto& slot : temporary_paths) {
        if (const char* path = slot) unlink(path);
    }
    // The caller has to see which signal it was, or a shell's loop would go on.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

std::atomic<const char*>& watch(const char* path) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ}) {
        // One that was ignored, as under nohup, stays so.
        if (std::signal(signal, remove_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    auto* const slot = std::find(temporary_paths.begin(), temporary_paths.end(), nullptr);
    if (slot == temporary_paths.end()) throw std::length_error("too many output files");
    *slot = path;
    return *slot;
}

std::string hidden_name() {
    std::random_device random;
    return ".eigencluster-" + std::to_string(random()) + std::to_string(random());
}

}  // namespace

TemporaryFile::TemporaryFile(const std::filesystem::path& folder)
    : path((folder / hidden_name()).string()), slot_(watch(path.c_str())) {}

TemporaryFile::~TemporaryFile() {
    unlink(path.c_str());
    slot_ = nullptr;
}

}  // namespace eigencluster::cli
