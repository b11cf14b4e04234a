// The library as the trainer calls it: a whole fit under a judge that has the trainer's weights, and that
// records the pairs it meets.

#include <algorithm>
#include <cmath>
#include <eigencluster/count/judge.hpp>
#include <eigencluster/eigencluster.hpp>
#include <eigencluster/model/outliers.hpp>
#include <string>

namespace {

using namespace eigencluster;
using namespace eigencluster::detail;

/// As `Job` in bridge.py.
struct Job {
    /// Rows of points. With `starts` and `targets`, the entries of a compressed affinity matrix.
    const float* values;
    const int *starts, *targets;
    int rows, columns;
    /// Zero leaves each of the last three to the library.
    int metric, neighbors, clusters, least_size;
    /// Both tables, or null to let the truth judge.
    const float* tables;
    /// Each row's class from 1, or null to record nothing. With `zero_is_unknown`, a 0 is not noise.
    const int* truth;
    int zero_is_unknown;
    /// Out: each row's label, and a record of up to `most_records` pairs. A record holds the features, the
    /// target, the table that it is for, the logit that it got, and the share of the data on its smaller
    /// side.
    int* labels;
    float* records;
    int most_records;
};

Result fit(const Job& job, const Judge& judge, const Context& context) {
    const Pipeline pipeline{{}, {}, {}, context, judge};
    if (job.starts == nullptr) {
        return with_view(Eigen::Map<const RowMatrix<float>>(job.values, job.rows, job.columns),
                         [&](const auto& rows) { return pipeline.from_points(rows, {}); });
    }
    const Eigen::Map<const Eigen::SparseMatrix<float, Eigen::RowMajor>> matrix(
        job.rows, job.rows, job.starts[job.rows], job.starts, job.targets, job.values);
    return with_sparse_view(matrix, an_affinity_matrix,
                            [&](const SparseView& view) { return pipeline.from_affinity(view); });
}

/// Says from the true classes whether two sides are different clusters.
class Truth {
public:
    Truth(const Job& job, const Context& context) : zero_is_unknown_(job.zero_is_unknown != 0) {
        const Buffer<int> point =
            job.starts != nullptr
                ? iota(job.rows)
                : make_points(Eigen::Map<const RowMatrix<float>>(job.values, job.rows, job.columns), context)
                      .of_row;
        class_of_.resize(point.array().maxCoeff() + 1);
        Buffer<int> seen(class_of_.size(), 0);
        totals_ = Eigen::VectorXd::Zero(*std::max_element(job.truth, job.truth + job.rows) + 1);
        for (int row = 0; row < job.rows; ++row) {
            // A place that several classes share takes that of a random row.
            totals_[job.truth[row]] += 1;
            if ((noise(row) + 1) / 2 * ++seen[point[row]] < 1) class_of_[point[row]] = job.truth[row];
        }
    }

    /// From 0 for the same classes to 1 for different ones, or negative if that is not known.
    double target(const Pair& pair) const {
        const Eigen::VectorXd a = classes(pair.setting, pair.a), b = classes(pair.setting, pair.b);
        if (a.isZero() || b.isZero()) return zero_is_unknown_ ? -1 : 0;
        return std::clamp(1.3 - 1.6 * a.normalized().dot(b.normalized()), 0.0, 1.0);
    }

private:
    /// All zero for a side that is mostly without a class, unless it holds much of one.
    Eigen::VectorXd classes(const Setting& setting, const Side& side) const {
        const Buffer<int> sample = setting.sample(side, 200);
        Eigen::VectorXd counts = Eigen::VectorXd::Zero(totals_.size());
        for (const int point : sample) counts[class_of_[point]] += side.points / double(sample.size());
        const bool is_noise = counts[0] > side.points / 2;
        counts[0] = 0;
        return is_noise && (3 * counts.array() <= totals_.array()).all() ? Eigen::VectorXd(0 * counts)
                                                                         : counts;
    }

    bool zero_is_unknown_;
    Buffer<int> class_of_;
    Eigen::VectorXd totals_;
};

/// Keeps a weighted sample of the pairs, in which large and doubtful ones are likeliest.
class Recorder {
public:
    explicit Recorder(const Job& job) : job_(job) {}

    void offer(const Pair& pair, float logit, const Truth& truth) {
        const double share = pair.a.size / pair.setting.whole.size;
        const double if_doubtful = std::clamp(job_.rows / 1e5, 0.15, 1.0);
        const double weight = std::max(std::pow(8 * share, 0.7), if_doubtful / (1 + std::exp(-1.0 - logit)));
        const double key = (noise(job_.rows * std::int64_t{1'000'003} + offered_++) + 1) / 2 / weight;
        const bool full = keys_.size() == job_.most_records;
        const Index place = full ? std::ranges::max_element(keys_) - keys_.begin() : keys_.size();
        if (key > 1 || (full && key > keys_[place])) return;
        const double target = truth.target(pair);
        if (target < 0) return;
        Features features(pair);
        if (const auto lines = lines_of(pair)) describe_lines(pair, *lines, features);
        float* const record = job_.records + place * (Features::count + 4);
        const std::array outcome{float(target), has_many_dimensions(pair.setting.geometry) ? 1.0F : 0.0F,
                                 logit, float(share)};
        std::copy(outcome.begin(), outcome.end(),
                  std::copy(features.values.begin(), features.values.end(), record));
        if (!full) keys_.push_back(key);
        keys_[place] = key;
    }

    int count() const { return static_cast<int>(keys_.size()); }

private:
    const Job& job_;
    Buffer<double> keys_;
    std::int64_t offered_ = 0;
};

Options options_of(const Job& job) {
    Options options;
    options.threads = 1;
    options.graph_kind = GraphKind::geometric;  // The judge sees no other.
    options.metric = static_cast<Metric>(job.metric);
    if (job.neighbors > 0) options.neighbors = job.neighbors;
    if (job.clusters > 0) options.clusters = job.clusters;
    options.min_cluster_size = job.least_size;
    return options;
}

int run(const Job& job) {
    const Context context(options_of(job));
    const std::optional<Truth> truth =
        job.truth != nullptr ? std::optional(Truth(job, context)) : std::nullopt;
    Recorder recorder(job);
    const auto judge = [&](const Pair& pair) {
        const bool is_stray = pair.a.size < TrainedJudge::least_size;
        Verdict verdict{-Merge::certain, pair.border.shortest};
        if (job.tables != nullptr) {
            verdict = TrainedJudge{{job.tables}, {job.tables + Perceptron::table_size}}(pair);
        } else if (truth && !is_stray) {
            // Chance splits off small lumps of other classes, which no judge could know.
            const bool is_lump = pair.a.size < 0.003 * pair.setting.whole.size;
            verdict.logit = static_cast<float>(10 * std::max(0.0, truth->target(pair)) - (is_lump ? 11 : 5));
        }
        if (truth && !is_stray) recorder.offer(pair, job.tables != nullptr ? verdict.logit : -4, *truth);
        return verdict;
    };
    const Eigen::VectorXi labels = fit(job, judge, context).labels;
    std::copy(labels.begin(), labels.end(), job.labels);
    return recorder.count();
}

/// Per row, its cluster's features and then how many spreads its log radius lies past the core's.
void profile_rows(const Job& job) {
    const Context context(options_of(job));
    const Eigen::VectorXi labels = fit(job, {}, context).labels;
    const Source source = with_view(Eigen::Map<const RowMatrix<float>>(job.values, job.rows, job.columns),
                                    [&](const auto& rows) { return source_of(rows, {}, {}, context); });
    const Neighbors<float>& neighbors = source.neighbors;
    const Geometry geometry = geometry_of(source.points, neighbors,
                                          bootstrap(neighbors, local_dimension(neighbors), context), false);
    Partition clusters{Buffer<int>(neighbors.size()), labels.maxCoeff() + 1};
    for (int row = 0; row < job.rows; ++row)
        job.labels[row] = clusters.group[source.rows.point[row]] = labels[row];
    const Buckets members(clusters);
    Buffer<RadiusProfile> profiles;
    for (int cluster = 0; cluster < clusters.count; ++cluster)
        profiles.emplace_back(geometry, members[cluster]);
    float* next = job.records;
    for (int row = 0; row < job.rows; ++row) {
        const RadiusProfile& profile = profiles[labels[row]];
        for (const double feature : profile.features) *next++ = static_cast<float>(feature);
        *next++ = static_cast<float>(
            (log_radius_of(geometry, source.rows.point[row], profile.nearest) - profile.core) /
            profile.spread);
    }
}

}  // namespace

/// The numbers in each row's record, or -1 if the library refused the job.
extern "C" int eigencluster_profile(const void* job) {
    try {
        profile_rows(*static_cast<const Job*>(job));
        return RadiusProfile::feature_count + 1;
    } catch (const std::exception&) {
        return -1;
    }
}

/// The number of records, or -1 if the library refused the job.
extern "C" int eigencluster_run(const void* job) {
    try {
        return run(*static_cast<const Job*>(job));
    } catch (const std::exception&) {
        return -1;
    }
}

/// The sizes of the two hidden layers, and then the features' names, separated by spaces.
extern "C" const char* eigencluster_layout() {
    static const std::string layout = [] {
        std::string text;
        const auto put = [&](const char* name, double /*value*/) { text += std::string(" ") + name; };
        const Context context;
        const Eigen::MatrixXf square{{0, 0}, {0, 1}, {0, 2}, {5, 0}, {5, 1}, {5, 2}};
        const Judge name_all = [&](const Pair& pair) {
            text = std::to_string(Perceptron::first) + " " + std::to_string(Perceptron::second);
            describe_graph(pair, put);
            describe_lines(pair, {}, put);
            return Verdict{0, 1};
        };
        with_view(square, [&](const auto& rows) {
            return Pipeline{{}, {}, {}, context, name_all}.from_points(rows, {});
        });
        return text;
    }();
    return layout.c_str();
}
