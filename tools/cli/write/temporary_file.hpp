#pragma once

#include <atomic>
#include <filesystem>
#include <string>

namespace eigencluster::cli {

/// A new hidden name in a folder. A file of that name is removed with this object, or when a signal such as
/// SIGINT or SIGTERM ends the program.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::filesystem::path& folder);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    const std::string path;

private:
    std::atomic<const char*>& slot_;
};

}  // namespace eigencluster::cli
