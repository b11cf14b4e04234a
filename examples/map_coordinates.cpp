// Finds the stops among GPS fixes, and tells which stop a new fix belongs to.

#include <array>
#include <eigencluster/eigencluster.hpp>
#include <iostream>
#include <random>
#include <vector>

int main() {
    using Fix = std::array<double, 2>;  // Latitude and longitude, in degrees.
    const std::vector<Fix> places{{48.8584, 2.2945}, {48.8606, 2.3376}, {48.8530, 2.3499}};
    std::mt19937 random(1);
    std::normal_distribution<double> error(0, 0.0002);
    std::vector<Fix> fixes;
    for (const Fix& place : places) {
        for (int i = 0; i < 200; ++i) fixes.push_back({place[0] + error(random), place[1] + error(random)});
    }

    eigencluster::SpectralClusterer<> clusterer;
    clusterer.options.metric = eigencluster::Metric::haversine;
    clusterer.options.min_gap = 50;  // Meters.
    const auto stops = clusterer.fit(fixes);
    const auto later = stops.predict(std::vector<Fix>{{48.8585, 2.2946}});

    std::cout << stops.count << " stops; the new fix is at stop " << later.labels[0] << '\n';
    return stops.count == 3 && later.labels[0] == stops.labels[0] ? 0 : 1;
}
