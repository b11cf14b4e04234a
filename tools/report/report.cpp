#include "report/report.hpp"

#include <algorithm>

#include "report/counts.hpp"
#include "report/encode.hpp"
#include "report/page.hpp"
#include "report/sample.hpp"
#include "report/tree_top.hpp"

namespace eigencluster::report {
namespace {

/// Enough to see past the count, unless it is too large for that.
int branches_for(int count) { return count <= 20 ? std::max(count + 4, 10) : 12; }

Rows choose_rows(const Subject& subject, const Result& result, const Tree& tree, const Counts& counts) {
    // Rows with a high score but a cluster's color would draw a false rim around it, so only the farthest are
    // added.
    constexpr Index farthest = 300;
    Rows fitted, outliers;
    Index labelled = 0;
    for (int row = 0; row < tree.leaf.size(); ++row) {
        if (tree.leaf[row] < 0) continue;
        fitted.push_back(row);
        labelled += result.labels[row] < 0 ? 1 : 0;
        if (result.labels[row] < 0 || result.outlier_score[row] > subject.options.outlier_threshold)
            outliers.push_back(row);
    }
    const auto isolation = [&](int row) {
        return std::pair(result.labels[row] < 0, result.outlier_score[row]);
    };
    std::ranges::stable_sort(outliers, [&](int a, int b) { return isolation(a) > isolation(b); });
    outliers.resize(std::min(outliers.size(), labelled + farthest));
    // A layout takes its time for each point.
    const SampleSizes sizes =
        has_few_columns(subject) ? SampleSizes{25'000, 10'000, 25'000} : SampleSizes{12'000, 8'000, 5'000};
    return sample_rows(std::move(fitted), counts.labelings, counts.exemplars, outliers, sizes);
}

/// Only those past the count show whether the others are near zero, so with too many there are none.
Eigen::VectorXd telling_eigenvalues(const Result& result) {
    constexpr int most_clusters = 120;
    const int count = std::max(result.count, result.candidates.empty() ? 0 : result.candidates[0].count);
    return count > most_clusters ? Eigen::VectorXd() : result.eigenvalues(std::max(count + 8, 12));
}

/// What does not depend on the rows that are drawn.
Json describe_fit(const Subject& subject, const Result& result, const Tree& tree) {
    const CountRule rule = subject.options.count_rule;
    const bool by_scale = rule == CountRule::persistence || rule == CountRule::zero_eigenvalues;
    const bool given = subject.options.clusters.has_value();
    return {{"title", shortened(subject.title, 300)},
            {"points", result.labels.size()},
            {"skipped", (tree.leaf.array() < 0).count()},
            {"columns", subject.table.coordinates.size()},
            {"dimension", result.dimension},
            {"seconds", subject.seconds},
            {"notes", subject.notes},
            {"placeName", subject.place_name},
            {"sameUnits", subject.keeps_units},
            {"given", given},
            {"hasProbabilities", !by_scale},
            {"byPersistence", rule == CountRule::persistence && !given && result.modes.empty()},
            {"diagram", encode(result.diagram(), result.candidates)},
            {"eigenvalues", telling_eigenvalues(result)}};
}

/// JSON in which a user's text cannot close the script element.
std::string as_script(const Json& data) {
    std::string script;
    for (const char byte : data.dump(-1, ' ', false, Json::error_handler_t::replace))
        script += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
    return script;
}

}  // namespace

void write(std::ostream& out, const Subject& subject, const Result& result) {
    constexpr double most_bytes = 4.8e6;
    constexpr Index most_texts = 12;
    const Tree tree = result.tree();
    detail::require(tree.leaf.size() > 0, "there are no clustered rows to report on");
    const TreeTop top = top_of(tree, branches_for(result.count));
    Counts counts = offer_counts(subject, result, tree, static_cast<int>(top.splits.size()) + 1);
    const Rows rows = choose_rows(subject, result, tree, counts);
    counts.labelings.add(top.branch);
    Picture picture = picture_of(subject, rows, result.labels, top.position);
    const Table& table = subject.table;
    const auto texts = table.text_names.empty() ? Buffer<Buffer<std::string>>() : table.texts(rows);

    Json data = describe_fit(subject, result, tree);
    data.update({{"counts", counts.described},
                 {"splits", top.splits},
                 {"layout", picture.layout},
                 {"start", {picture.across, picture.up}}});
    std::string script;
    // Long texts and many columns leave room for fewer rows.
    for (double share = 1; script.empty() || static_cast<double>(script.size()) > most_bytes;) {
        if (!script.empty()) share *= 0.9 * most_bytes / static_cast<double>(script.size());
        const auto part = [&](Index size) {
            return static_cast<Index>(std::ceil(share * static_cast<double>(size)));
        };
        const Rows drawn = leading(rows, part(rows.size()));
        const Labelings labelings = counts.labelings.of(drawn);
        data.update({{"atoms", labelings.atom},
                     {"labels", labelings.labels},
                     {"places", Json::array()},
                     {"axes", Json::array()},
                     {"texts", Json::array()}});
        for (const int row : drawn) data["places"].push_back(subject.place(row));
        for (const Axis& axis : picture.axes) data["axes"].push_back(encode(axis, part(axis.values.size())));
        for (Index column = 0; column < std::min(table.text_names.size(), most_texts); ++column)
            data["texts"].push_back(encode(table.text_names[column], texts, column, drawn.size()));
        script = as_script(data);
        detail::require(drawn.size() > 1 || static_cast<double>(script.size()) <= most_bytes,
                        "the names of the columns alone would take the report past 5 MB");
    }
    constexpr std::string_view slot = "REPORT_DATA";
    const auto at = page().find(slot);
    out << page().substr(0, at) << script << page().substr(at + slot.size());
}

}  // namespace eigencluster::report
