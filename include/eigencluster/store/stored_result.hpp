#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "../unmix/k_means.hpp"
#include "../unmix/mode_seeking.hpp"
#include "../unmix/qr_pivot.hpp"
#include "fields.hpp"
#include "soundness.hpp"

// The fields of a saved result, in their order. Files of every released version must keep loading, so a
// change here needs a new `format_version`, and a branch for the older ones.

namespace eigencluster::detail {

static_assert(sizeof(Mix) == 32 && sizeof(int) == 4 && sizeof(BoxTree::Node) == 16,
              "these are stored as they lie in memory");

/// One of the library's unmixers, as numbers.
struct StoredUnmixer {
    int kind = 0, first = 0, second = 0;

    static StoredUnmixer of(const AnyUnmixer& unmixer) {
        if (const auto* own = unmixer.as<LuPivot>()) return {0, own->lloyd_steps};
        if (const auto* own = unmixer.as<QrPivot>()) return {1, own->lloyd_steps};
        if (const auto* own = unmixer.as<KMeans>()) return {2, own->starts, own->seed};
        if (const auto* own = unmixer.as<ModeSeeking>()) return {3, own->coordinates};
        refuse("a result with an unmixer of your own cannot be saved, since other counts need its code");
    }

    AnyUnmixer policy() const {
        if (kind == 0) return LuPivot{first};
        if (kind == 1) return QrPivot{first};
        if (kind == 2) return KMeans{first, second};
        require_intact(kind == 3, "its unmixer is unknown");
        return ModeSeeking{first};
    }
};

template <class Archive>
class StoredLayout {
public:
    explicit StoredLayout(Archive& archive) : fields_(archive) {}

    void result(std::string& attachment, Options& options, StoredUnmixer& unmixer, Model& model, Cut& cut) {
        fields_.array(attachment);
        put(options);
        fields_(unmixer.kind, unmixer.first, unmixer.second);
        put(model);
        Labelling& labelling = cut.labelling;
        fields_(cut.given, labelling.count);
        fields_.arrays(labelling.memberships.entry, labelling.memberships.table, labelling.stray, cut.score,
                       cut.outlier, cut.sizes);
        fields_.records(cut.scales, [&](OutlierScale& scale) {
            fields_(scale.nearest, scale.core, scale.reach, scale.gap_reach);
        });
        fields_.indices(cut.exemplars);
        fields_.indices(cut.modes);
    }

private:
    void put(Options& o) {
        fields_(o.clusters, o.min_clusters, o.max_clusters, o.min_cluster_size, o.max_cluster_size, o.min_gap,
                o.max_gap, o.count_rule, o.metric, o.graph_kind, o.label_outliers, o.outlier_threshold,
                o.skip_missing, o.neighbors, o.density_neighbors, o.dimension, o.full_density,
                o.exact_neighbors, o.landmarks, o.embed, o.coarsen, o.refine);
    }

    void put(Model& model) {
        fields_.arrays(model.rows.point, model.rows.weight, model.rows.followers);
        fields_(model.rows.has_landmarks);
        Geometry& geometry = model.geometry;
        if (fields_.has(geometry.points != nullptr)) shared(geometry.points);
        Neighbors<float>& neighbors = geometry.neighbors;
        shared(neighbors.edges);
        fields_(neighbors.listed, neighbors.unit, neighbors.weight_unit, neighbors.columns,
                geometry.dimension, geometry.has_lengths, geometry.embedded);
        fields_.array(geometry.log_radius);
        fields_.matrix(model.eigenmap);

        Constraints& limits = model.constraints;
        fields_(limits.least_size, limits.least_component, limits.min_gap);
        put(limits.ties);
        put(limits.regions);
        fields_.array(limits.known);

        put(model.problem, neighbors.edges);
        put(model.hierarchy, model.problem.graph.edges);
        if (!fields_.has(model.communities.has_value())) return;
        Communities& found = model.communities ? *model.communities : model.communities.emplace();
        put(found.network, neighbors.edges);
        fields_(found.edges);
        put(found.groups);
        put(found.coarse, neighbors.edges);
        fields_.matrix(found.leading.vectors);
        fields_.array(found.leading.values);
    }

    void put(Hierarchy& hierarchy, const std::shared_ptr<const Edges<float>>& fine) {
        Dendrogram& tree = hierarchy.dendrogram;
        fields_.arrays(tree.leaf, tree.strays);
        put(tree.coarse, fine);
        fields_.records(tree.merges, [&](Merge& merge) {
            int kind = Archive::reads ? 0 : merge.kind;
            fields_(merge.a, merge.b, merge.logit, kind, merge.height, merge.size, merge.modularity);
            if constexpr (Archive::reads)
                merge.kind = static_cast<Merge::Kind>(std::clamp<int>(kind, Merge::weak, Merge::clear));
        });
        fields_(tree.most_clusters, tree.larger_scale, tree.judged);
        fields_.records(hierarchy.candidates,
                        [&](Candidate& candidate) { fields_(candidate.count, candidate.score); });
    }

    void put(Points& points) {
        if (fields_.has(points.coordinates.index() == 1)) {
            if constexpr (Archive::reads) points.coordinates = RowMatrix<float>();
        }
        std::visit([&](auto& coordinates) { fields_.matrix(coordinates); }, points.coordinates);
        Frame& frame = points.frame;
        fields_.arrays(points.weight, frame.varying, frame.constant, frame.constant_value, points.tree.nodes,
                       points.tree.corners);
        fields_(points.exact_repeats, frame.metric, frame.columns, frame.scale, frame.fits_float,
                points.tree.columns);
    }

    void put(Edges<float>& edges) {
        fields_.indices(edges.start);
        fields_.arrays(edges.target, edges.length, edges.copies);
        fields_(edges.weighted, edges.resolution);
    }

    void put(Partition& parts) {
        fields_.array(parts.group);
        fields_(parts.count);
    }

    /// Its edges are stored only if they are not the `earlier` ones.
    void put(Problem<float>& problem, const std::shared_ptr<const Edges<float>>& earlier) {
        Graph<float>& graph = problem.graph;
        if (fields_.has(graph.edges != earlier)) {
            shared(graph.edges);
        } else if constexpr (Archive::reads) {
            graph.edges = earlier;
        }
        fields_.arrays(graph.weight, graph.self, graph.bandwidth, problem.mass);
        fields_(graph.epsilon, graph.reach, graph.dimension, graph.unit, problem.symmetric);
    }

    template <class Value>
    void shared(std::shared_ptr<const Value>& pointer) {
        if constexpr (Archive::reads) pointer = std::make_shared<Value>();
        put(const_cast<Value&>(*pointer));  // NOLINT(*-const-cast): it is new, or only read
    }

    Fields<Archive> fields_;
};

inline void save(const Cut& cut, std::string_view attachment, std::ostream& out) {
    const Fit& fit = *cut.fit;
    StoredUnmixer unmixer = StoredUnmixer::of(fit.unmixer);
    std::string own(attachment);
    Options options = fit.options;
    auto& model = const_cast<Model&>(fit.model);  // NOLINT(*-const-cast): a writer changes nothing
    auto& clusters = const_cast<Cut&>(cut);       // NOLINT(*-const-cast)
    const auto write = [&](Writer& writer) {
        StoredLayout<Writer>(writer).result(own, options, unmixer, model, clusters);
    };
    Writer counter;
    write(counter);
    Writer writer(out, counter.written);
    write(writer);
    writer.finish();
}

/// Also gives the attachment. The result's methods get the context's threads.
inline std::pair<Cut, std::string> load(std::istream& in, bool skip_missing, const Context& context) {
    std::string attachment;
    Options options;
    StoredUnmixer unmixer;
    Model model;
    Cut cut;
    Reader reader(in);
    StoredLayout<Reader>(reader).result(attachment, options, unmixer, model, cut);
    reader.finish();

    options.threads = context.options.threads;
    options.skip_missing |= skip_missing;
    check(options);
    Soundness(model, context).check(options, cut);
    cut.fit = std::make_shared<const Fit>(std::move(model), std::move(options), unmixer.policy(), Judge{});
    return {std::move(cut), std::move(attachment)};
}

}  // namespace eigencluster::detail
