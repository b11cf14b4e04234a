#include "write/output_files.hpp"

#include <cerrno>
#include <fstream>

#include "message.hpp"

namespace eigencluster::cli {
namespace {

namespace fs = std::filesystem;

/// Follows links, so that writing replaces the file and keeps the link.
fs::path resolve(const std::string& path) {
    std::error_code error;
    const auto resolved = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : resolved;
}

bool same_file(const std::string& one, const std::string& other) {
    std::error_code missing;
    return resolve(one) == resolve(other) || fs::equivalent(one, other, missing);
}

std::string last_error() { return std::generic_category().message(errno); }

void check_writable(const NamedPath& output) {
    const auto problem = output.flag + ": cannot write " + output.path + ": ";
    require(output.path != "-", problem, "standard output holds the labels, so name a file");
    const auto target = resolve(output.path);
    std::error_code error;
    const auto status = fs::status(target, error);
    require(fs::status_known(status), problem, error.message());
    if (exists(status)) {
        require(is_regular_file(status), problem, "it is not a regular file");
        if (!std::ofstream(target, std::ios::app)) refuse(problem, last_error());
    }
    const TemporaryFile probe(target.parent_path());
    if (!std::ofstream(probe.path)) refuse(problem, last_error());
}

}  // namespace

OutputFiles::OutputFiles(const std::vector<NamedPath>& inputs, const std::vector<NamedPath>& outputs) {
    // The shell may have redirected the standard streams to files.
    std::vector<NamedPath> taken{{"standard output", "/dev/stdout"}};
    for (const auto& input : inputs) {
        if (!input.path.empty()) taken.push_back({input.flag, input.path == "-" ? "/dev/stdin" : input.path});
    }
    for (const auto& output : outputs) {
        if (output.path.empty()) continue;
        for (const auto& other : taken) {
            require(!same_file(output.path, other.path), output.flag, ' ', output.path, " would overwrite ",
                    other.flag, "; choose another name");
        }
        check_writable(output);
        taken.push_back(output);
    }
}

void OutputFiles::write(const std::string& path, const std::function<void(std::ostream&)>& contents) {
    if (path.empty()) return;
    const auto target = resolve(path);
    const auto& temporary = pending_.emplace_back(target).temporary.path;
    std::ofstream stream(temporary, std::ios::binary);
    // A private file stays private.
    if (stream && fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
    contents(stream);
    stream.close();
    if (!stream) throw std::runtime_error("could not write " + path + ": " + last_error());
}

void OutputFiles::commit() {
    for (const auto& file : pending_) fs::rename(file.temporary.path, file.target);
    pending_.clear();
}

}  // namespace eigencluster::cli
