#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "matrix.hpp"

namespace eigencluster::cli {

struct Node {
    std::string name;
    /// The line, or the row of an array, that names it first.
    std::size_t line;
};

/// Numbers the nodes of an edge list as they come.
class NodeNames {
public:
    /// Whole numbers under `direct` are looked up by their value, which is several times faster.
    explicit NodeNames(std::size_t direct) : direct_(direct) {}

    int add(const std::string& name, std::size_t line);
    std::optional<int> find(const std::string& name) const;

    /// Gives the nodes. If all are whole numbers, it puts them in their order, in `graph` too.
    std::vector<Node> finish(Sparse& graph) &&;

private:
    std::optional<std::size_t> direct_index(const std::string& name) const;

    std::size_t direct_;
    std::vector<Node> nodes_;
    /// One more than the node's number, or 0.
    std::vector<int> by_value_;
    std::unordered_map<std::string, int> by_name_;
};

}  // namespace eigencluster::cli
