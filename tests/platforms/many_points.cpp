// Enough points that the products behind an even sample of them pass 32 bits.

#include <eigencluster/eigencluster.hpp>
#include <iostream>

int main() {
    constexpr int each = 300'000;
    Eigen::VectorXd points(2 * each);
    for (int i = 0; i < 2 * each; ++i) points[i] = i < each ? i : i + each;
    const auto result = eigencluster::SpectralClusterer<>{}.fit(points);
    if (result.count == 2 && (result.labels.head(each).array() != result.labels.tail(each).array()).all())
        return 0;
    std::cerr << "two runs of points gave " << result.count << " clusters\n";
    return 1;
}
