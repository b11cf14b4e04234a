#include "read/node_names.hpp"

#include <algorithm>
#include <eigencluster/options.hpp>

#include "message.hpp"
#include "read/cell.hpp"

namespace eigencluster::cli {

std::optional<std::size_t> NodeNames::direct_index(const std::string& name) const {
    const auto value = parse_count(name);
    // 007 is another name than 7.
    if (!value || *value >= direct_ || (name.size() > 1 && name[0] == '0')) return std::nullopt;
    return static_cast<std::size_t>(*value);
}

int NodeNames::add(const std::string& name, std::size_t line) {
    const auto index = direct_index(name);
    if (index && *index >= by_value_.size()) by_value_.resize(*index + 1);
    int& number = index ? by_value_[*index] : by_name_[name];
    if (number == 0) {
        require(nodes_.size() < limits::points, "has more than the limit of ", limits::points, " nodes");
        nodes_.push_back({name, line});
        number = static_cast<int>(nodes_.size());
    }
    return number - 1;
}

std::optional<int> NodeNames::find(const std::string& name) const {
    int number = 0;
    if (const auto index = direct_index(name)) {
        number = *index < by_value_.size() ? by_value_[*index] : 0;
    } else if (const auto found = by_name_.find(name); found != by_name_.end()) {
        number = found->second;
    }
    return number > 0 ? std::optional(number - 1) : std::nullopt;
}

std::vector<Node> NodeNames::finish(Sparse& graph) && {
    graph.rows = graph.columns = nodes_.size();
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (const Node& node : nodes_) {
        const auto value = parse_count(node.name);
        if (!value) return std::move(nodes_);
        order.emplace_back(*value, order.size());
    }
    std::ranges::sort(order);
    std::vector<Node> sorted;
    std::vector<int> place(nodes_.size());
    for (const auto& [value, old] : order) {
        place[old] = static_cast<int>(sorted.size());
        sorted.push_back(std::move(nodes_[old]));
    }
    for (Entry& entry : graph.entries) {
        entry.row = place[static_cast<std::size_t>(entry.row)];
        entry.column = place[static_cast<std::size_t>(entry.column)];
    }
    return sorted;
}

}  // namespace eigencluster::cli
