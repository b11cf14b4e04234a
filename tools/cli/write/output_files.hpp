#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <ostream>
#include <string>
#include <vector>

#include "write/temporary_file.hpp"

namespace eigencluster::cli {

/// A path and the flag that gave it. An empty path stands for a flag that was not given.
struct NamedPath {
    std::string flag;
    std::string path;
};

/// Writes to temporary files and renames them once all are complete, so that none is ever partly written.
class OutputFiles {
public:
    /// Refuses an output that cannot be written, or that is an input or another output.
    OutputFiles(const std::vector<NamedPath>& inputs, const std::vector<NamedPath>& outputs);

    /// Does nothing for an empty path.
    void write(const std::string& path, const std::function<void(std::ostream&)>& contents);
    void commit();

private:
    struct Pending {
        /// In the target's folder, because a rename is atomic only within one file system.
        explicit Pending(const std::filesystem::path& to) : temporary(to.parent_path()), target(to) {}

        TemporaryFile temporary;
        std::filesystem::path target;
    };

    std::list<Pending> pending_;
};

}  // namespace eigencluster::cli
