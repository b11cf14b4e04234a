// Groups embeddings by topic, lists the plausible counts, and takes another count from the same fit.

#include <eigencluster/eigencluster.hpp>
#include <iostream>
#include <random>

int main() {
    // 600 vectors around 6 directions stand for the output of a text or speaker model.
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    Eigen::MatrixXf directions(6, 128), vectors(600, 128);
    for (int c = 0; c < 128; ++c) {
        for (int i = 0; i < 6; ++i) directions(i, c) = normal(random);
        for (int i = 0; i < 600; ++i) vectors(i, c) = directions(i % 6, c) + normal(random);
    }

    eigencluster::SpectralClusterer<> clusterer;
    clusterer.options.metric = eigencluster::Metric::cosine;
    const auto topics = clusterer.fit(vectors);
    const auto coarser = topics.with_clusters(3);

    for (const auto& [count, score] : topics.candidates)
        std::cout << count << " topics score " << score << '\n';
    std::cout << "of 3 topics, the largest has " << coarser.sizes[0] << " vectors\n";
    return topics.count == 6 ? 0 : 1;
}
