// Clusters the nodes of a weighted graph.

#include <eigencluster/eigencluster.hpp>
#include <iostream>

int main() {
    // Three teams of 12 who all work together, and one weak tie from each team to the next.
    constexpr int nodes = 36, team = 12;
    Eigen::SparseMatrix<double> affinity(nodes, nodes);
    for (int i = 0; i < nodes; ++i) {
        for (int j = i - i % team; j < i; ++j) affinity.insert(i, j) = affinity.insert(j, i) = 1;
        if (i > 0 && i % team == 0) affinity.insert(i, i - 1) = affinity.insert(i - 1, i) = 0.1;
    }

    const auto teams = eigencluster::SpectralClusterer<>{}.fit_affinity(affinity);

    for (const int label : teams.labels) std::cout << label << ' ';
    std::cout << '\n';
    return teams.count == 3 ? 0 : 1;
}
