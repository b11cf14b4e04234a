// Finds the objects in a point cloud, reading an array of structs in place.

#include <cmath>
#include <eigencluster/eigencluster.hpp>
#include <iostream>
#include <random>
#include <vector>

struct Hit {
    float x, y, z;
    int intensity;
};

int main() {
    // A pole inside a round fence. Both have the same center, so k-means could not part them.
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit;
    std::vector<Hit> cloud;
    for (int i = 0; i < 5000; ++i) {
        const float radius = i < 4000 ? 2.0F : 0.2F, angle = 6.2832F * unit(random);
        cloud.push_back({radius * std::cos(angle), radius * std::sin(angle), unit(random), 0});
    }

    const auto points = eigencluster::rows(&cloud[0].x, cloud.size(), 3, sizeof(Hit));
    const auto objects = eigencluster::SpectralClusterer<>{}.fit(points);

    for (const double size : objects.sizes) std::cout << "an object of " << size << " points\n";
    return objects.count == 2 ? 0 : 1;
}
