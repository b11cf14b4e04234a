#include "report/picture.hpp"

#include <algorithm>
#include <cmath>

#include "report/layout.hpp"
#include "report/principal_axes.hpp"
#include "shared/column_names.hpp"

namespace eigencluster::report {
namespace {

/// Cuts the circle of longitudes where it is emptiest, so that no place is torn at 180 degrees.
void unwrap(Eigen::VectorXd& longitudes) {
    for (double& one : longitudes) one = std::remainder(one, 360);
    Eigen::VectorXd sorted = longitudes;
    std::ranges::sort(sorted);
    // A map of the whole world keeps its usual middle, unless a wider sea than this lies elsewhere.
    constexpr double margin = 1.5;
    double west = sorted[0], widest = margin * (sorted[0] + 360 - sorted[sorted.size() - 1]);
    for (Index i = 1; i < sorted.size(); ++i) {
        if (sorted[i] - sorted[i - 1] > widest)
            std::tie(west, widest) = std::pair(sorted[i], sorted[i] - sorted[i - 1]);
    }
    for (double& one : longitudes) one += one < west ? 360 : 0;
}

/// Under another metric than haversine, columns are a map if they have the names and the range.
void mark_map(Picture& picture, const Subject& subject) {
    const auto find = [&](bool (*names)(std::string_view), double most, Index on_globe) -> Index {
        if (subject.options.metric == Metric::haversine) return subject.table.coordinates[on_globe];
        return std::ranges::find_if(picture.axes,
                                    [&](const Axis& axis) {
                                        return names(axis.name) && (axis.values.array().abs() <= most).all();
                                    }) -
               picture.axes.begin();
    };
    const Index latitude = find(names_latitude, 90, 0), longitude = find(names_longitude, 360, 1);
    if (std::max(latitude, longitude) >= picture.axes.size() || latitude == longitude) return;
    picture.axes[latitude].kind = "latitude";
    picture.axes[longitude].kind = "longitude";
    unwrap(picture.axes[longitude].values);
    if (picture.axes[latitude].was_clustered && picture.axes[longitude].was_clustered)
        std::tie(picture.across, picture.up) = std::pair(longitude, latitude);
}

/// The share of the variance that lies between the clusters.
double parting(const Eigen::VectorXd& values, const Buffer<int>& labels) {
    const Eigen::ArrayXd centered = values.array() - values.mean();
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(labels.array().maxCoeff() + 2), sizes = sums;
    for (Index i = 0; i < labels.size(); ++i) {
        sums[labels[i] + 1] += centered[i];
        sizes[labels[i] + 1] += 1;
    }
    const double share = (sums.square() / sizes.max(1)).sum() / centered.square().sum();
    return detail::is_finite(share) ? share : 0;
}

void add_columns(Picture& picture, const Subject& subject, const Rows& rows) {
    // The more columns there are, the fewer rows and digits each gets.
    constexpr Index most_numbers = 400'000, most_columns = 4096, few_columns = 12, least_rows = 120;
    const Table& table = subject.table;
    const Index columns = table.number_names.size();
    if (columns == 0) return;
    const Index each = std::min(rows.size(), std::max(most_numbers / columns, least_rows));
    const bool are_drawn = has_few_columns(subject);
    const RowMatrix<double> numbers = table.numbers(are_drawn ? rows : leading(rows, each));
    Buffer<char> was_clustered(columns, 0);
    for (const int column : table.coordinates) was_clustered[column] = 1;
    const Index last = are_drawn ? table.coordinates.array().maxCoeff() : 0;
    for (Index column = 0; column < std::min(columns, std::max(most_columns, last + 1)); ++column) {
        const bool is_drawn = are_drawn && was_clustered[column] != 0;
        picture.axes.push_back(
            {table.number_names[column], "column",
             numbers.col(column).head(is_drawn ? rows.size() : (column < most_columns ? each : 0)),
             is_drawn ? 1e7 : (columns <= few_columns ? 1e5 : 1e3), was_clustered[column] != 0});
    }
}

void start_with_columns(Picture& picture, const Subject& subject, const Rows& rows,
                        const Buffer<int>& labels) {
    Buffer<int> pair = subject.table.coordinates;
    if (pair.size() == 1) {
        pair.push_back(static_cast<int>(picture.axes.size()));
        const auto place = [&](int row) { return static_cast<double>(subject.place(row)); };
        picture.axes.push_back({subject.place_name, "place", rows.array().unaryExpr(place), 1e9});
    } else if (pair.size() == 3) {
        // The third gives way unless the other two hide what it shows.
        const auto merit = [&](int at) {
            return parting(picture.axes[pair[at]].values, labels) / (at == 2 ? 2 : 1);
        };
        pair.erase(pair.begin() + 2 - detail::sorted_by(3, [&](int at) { return merit(2 - at); })[0]);
    }
    std::tie(picture.across, picture.up) = std::pair(pair[0], pair[1]);
}

/// Some rows as the metric sees them, moved and scaled to fit a float. `unit` gets the scale.
template <class Scalar>
RowMatrix<float> gather(const View<Scalar>& points, const Rows& rows, Metric metric, double& unit) {
    const auto point = [&](Index i) -> Eigen::RowVectorXd {
        const Eigen::RowVectorXd given = points.row(rows[i]).template cast<double>();
        return metric == Metric::cosine ? given.stableNormalized() : given;
    };
    const Eigen::RowVectorXd origin = point(0) / 2;
    unit = detail::typical(rows.size(), [&](int i) { return (point(i) / 2 - origin).cwiseAbs().maxCoeff(); });
    if (unit == 0) unit = 1;
    RowMatrix<float> gathered(rows.size(), points.cols());
    for (Index i = 0; i < rows.size(); ++i)
        gathered.row(i) =
            ((point(i) / 2 - origin) / unit).cwiseMin(1e15).cwiseMax(-1e15).template cast<float>();
    unit = std::min(2 * unit, 1e280);
    return gathered;
}

void start_with_layout(Picture& picture, const Eigen::MatrixX2d& plane, std::string explanation) {
    std::tie(picture.across, picture.up) = std::pair(picture.axes.size(), picture.axes.size() + 1);
    picture.axes.push_back({"layout 1", "layout", plane.col(0), 1e4});
    picture.axes.push_back({"layout 2", "layout", plane.col(1), 1e4});
    picture.layout = std::move(explanation);
}

Buffer<int> at_rows(const Eigen::VectorXi& values, const Rows& rows) {
    Buffer<int> some = rows;
    for (int& row : some) row = values[row];
    return some;
}

}  // namespace

bool has_few_columns(const Subject& subject) {
    return !subject.links && subject.table.coordinates.size() <= 3;
}

Picture picture_of(const Subject& subject, const Rows& rows, const Eigen::VectorXi& labels,
                   const Eigen::VectorXi& position) {
    Picture picture;
    const Buffer<int> drawn = at_rows(labels, rows);
    add_columns(picture, subject, rows);
    if (has_few_columns(subject)) start_with_columns(picture, subject, rows, drawn);
    mark_map(picture, subject);
    if (has_few_columns(subject)) return picture;

    if (subject.links) {
        // A network's many ties between its communities would draw them all into one ball.
        const bool loosens = !subject.links_are_distances;
        start_with_layout(
            picture,
            lay_out(links_among(rows, subject, labels), drawn, at_rows(position, rows), loosens ? 0.1 : 1),
            std::string("each node is drawn near those that it has its strongest links to, starting from its "
                        "cluster's place in the tree.") +
                (loosens ? " Links between clusters pull less, so a gap here is no proof of a split." : ""));
        return picture;
    }
    double unit = 1;
    const auto* floats = std::get_if<View<float>>(&subject.points);
    const RowMatrix<float> points = floats != nullptr ? gather(*floats, rows, subject.options.metric, unit)
                                                      : gather(std::get<View<double>>(subject.points), rows,
                                                               subject.options.metric, unit);
    start_with_layout(picture,
                      lay_out(links_among(points, subject.options), drawn, at_rows(position, rows), 1),
                      "each point is drawn near its nearest neighbors in all the clustered columns, starting "
                      "from its cluster's place in the tree.");
    const Eigen::MatrixXd principal = principal_axes(points, 3);
    for (Index axis = 0; axis < principal.cols(); ++axis)
        picture.axes.push_back(
            {"principal axis " + std::to_string(axis + 1), "principal", unit * principal.col(axis), 1e3});
    return picture;
}

}  // namespace eigencluster::report
