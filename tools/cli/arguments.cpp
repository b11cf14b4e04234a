#include "arguments.hpp"

#include <algorithm>
#include <iostream>

#include "flags.hpp"
#include "message.hpp"

namespace eigencluster::cli {
namespace {

constexpr auto introduction = R"(Finds the clusters in a table of numbers, whatever their shapes, and prints
one label per row. Cluster 0 is the largest. No option is needed.
)";

constexpr auto examples = R"(Examples:
  eigencluster points.csv                          let it choose the count
  eigencluster points.csv --report report.html     look at the result
  eigencluster people.csv --columns age,income --standardize --output out.csv
  eigencluster embeddings.npy --metric cosine --clusters 20
  eigencluster friends.csv --kind edges            a graph, a row per edge

Exit status: 0 on success, 2 for bad input or options, 1 for other failures.)";

const Choices<Kind> kinds{{"points", Kind::points},
                          {"affinity", Kind::affinity},
                          {"distances", Kind::distances},
                          {"neighbors", Kind::neighbors},
                          {"edges", Kind::edges}};

void add_common(Flags& flags, Arguments& arguments) {
    flags.group("Most used");
    flags.option<int>("--clusters", "K", &Options::clusters, "Find exactly K clusters");
    flags.text(
        "--columns", "LIST",
        "Columns to use, by name or by number from 1, as in age,3,5-9 (default: all with numbers, but for "
        "IDs and times)",
        [&](const std::string& list) { arguments.columns.coordinates = CLI::detail::split(list, ','); });
    flags.flag("--standardize", arguments.standardize,
               "Give each column mean 0 and variance 1; use it for columns in different units");
    flags
        .enumeration("--metric", tools::metric_names, &Options::metric,
                     "Distance (cosine suits embeddings, haversine latitude and longitude)")
        ->each([&](const std::string& name) { arguments.on_globe = name == "haversine"; });
    flags.path("--output", "FILE.csv", arguments.output,
               "Write the input's columns with a label, a membership and an outlier score");
    flags.path("--report", "FILE.html", arguments.report, "Write a page that shows the clusters");
}

void add_count(Flags& flags) {
    flags.group("How many clusters");
    flags.option<int>("--min-clusters", "K", &Options::min_clusters, "Choose at least K");
    flags.option<int>("--max-clusters", "K", &Options::max_clusters, "Choose at most K");
    flags.option<double>("--min-cluster-size", "N", &Options::min_cluster_size,
                         "Smaller groups join a neighbor, or get -1 with --label-outliers");
    flags.option<double>("--max-cluster-size", "N", &Options::max_cluster_size,
                         "Larger clusters divide at their weakest borders");
    flags.option<double>("--min-gap", "X", &Options::min_gap,
                         "Never split points closer than X (meters for haversine)");
    flags.option<double>("--max-gap", "X", &Options::max_gap, "Never join groups farther apart than X");
    flags.enumeration("--count-rule", tools::count_rule_names, &Options::count_rule, "How to choose")
        ->excludes("--clusters");
    flags.toggle("--label-outliers", &Options::label_outliers, "Give outliers the label -1");
    flags
        .option<double>("--outlier-threshold", "X", &Options::outlier_threshold,
                        "Score from 0 to 1 above which a point is an outlier")
        ->needs("--label-outliers");
}

void add_input(Flags& flags, Arguments& arguments) {
    auto& format = arguments.format;
    flags.group("Reading");
    flags.choice("--kind", kinds, "What FILE holds (affinity by default for Matrix Market)",
                 [&](Kind kind) { arguments.kind = kind; });
    flags.enumeration("--graph-kind", tools::graph_kind_names, &Options::graph_kind,
                      "Whether a graph was made from points, or is a network with communities");
    flags.path("--neighbor-distances", "FILE", arguments.neighbor_distances,
               "With --kind neighbors, the distance for each index in FILE");
    flags.text("--weights", "COLUMN", "A column of weights; a weight of w acts as w copies",
               [&](const std::string& column) { arguments.columns.weights = column; });
    flags.toggle("--counted-weights", &Options::counted_weights,
                 "The rows are a sample, and each stands for as many as its weight");
    flags.text(
        "--known", "COLUMN",
        "A column of labels, empty where unknown. Rows share a cluster if and only if they share a label",
        [&](const std::string& column) { arguments.columns.known = column; });
    flags.toggle("--skip-missing", "Rows with an empty cell, NaN or infinity get -1",
                 [&, edit = flags.editor("--skip-missing", &Options::skip_missing)](bool skip) {
                     edit(format.skip_missing = skip);
                 });
    flags.choice<char>("--delimiter",
                       {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"pipe", '|'}},
                       "Found from the file unless given", [&](char mark) { format.delimiter = mark; });
    flags.choice<char>("--decimal", {{"point", '.'}, {"comma", ','}},
                       "The decimal mark; giving it allows separators between thousands",
                       [&](char mark) { format.decimal_mark = mark; });
    flags.text("--encoding", "NAME", "Of text that is not UTF-8 and has no byte-order mark, such as cp1252",
               [&](const std::string& name) { format.encoding = name; });
    flags.toggle("--header", "The first row holds names; --no-header: data",
                 [&](bool header) { format.header = header; });
    flags.text("--skip", "N", "Ignore the first N lines",
               [&](const std::string& word) { format.skip = Flags::number_in<std::size_t>("--skip", word); });
}

void add_output(Flags& flags, Arguments& arguments) {
    flags.group("More results");
    flags.path("--summary", "FILE.json", arguments.summary,
               "Write the count, the sizes, other plausible counts and the times");
    flags.path("--tree", "FILE.csv", arguments.tree,
               "Write the merges as a SciPy linkage, and add each row's leaf to --output");
    flags.path("--memberships", "FILE.csv", arguments.memberships,
               "Write each row's membership of each cluster");
    flags
        .text("--also-clusters", "LIST", "Add labels for other counts to --output, as in 3,8",
              [&](const std::string& list) {
                  for (const auto& word : CLI::detail::split(list, ',')) {
                      arguments.also_clusters.push_back(Flags::number_in<int>("--also-clusters", word));
                  }
              })
        ->needs("--output");
    flags.path("--predict", "FILE", arguments.predict, "Assign the rows of a second file to the clusters");
    flags.path("--predict-output", "FILE.csv", arguments.predict_output, "As --output, for those rows")
        ->needs("--predict");
    flags
        .path("--predict-memberships", "FILE.csv", arguments.predict_memberships,
              "As --memberships, for those rows")
        ->needs("--predict");
    flags.path("--save", "MODEL", arguments.save, "Write the fit, for --load");
    flags.path("--load", "MODEL", arguments.load,
               "Fit nothing, and assign the rows of FILE to the clusters of a saved fit");
    flags.flag("--quiet", arguments.quiet, "No progress bar and no notes");
}

void add_speed(Flags& flags) {
    flags.group("Speed");
    flags.option<int>("--threads", "N", &Options::threads,
                      "Default: one per core. The result does not depend on it");
    flags.option<int>("--landmarks", "N", &Options::landmarks,
                      "Fit at most N points; the others follow them");
    flags.toggle("--exact-neighbors", &Options::exact_neighbors, "Never search approximately");
}

void add_method(Flags& flags, Method& method) {
    flags.group("The method (the first name is the default; --no-NAME turns a switch off)");
    flags.name("--preset", tools::preset_names, method.preset,
               "A paper's method, which other flags then change");
    flags.name("--kernel", tools::kernel_names, method.kernel.name, "Edge weights");
    flags.name("--shape", tools::shape_names, method.shape, "The kernel's shape");
    flags.parameter<double>("--epsilon", method.kernel, "The kernel's scale (default: from the data)");
    flags.parameter<double>("--beta", method.kernel, "variable-bandwidth: power of the density");
    flags.toggle("--wide", "fixed-bandwidth: take epsilon from the spread of all the data",
                 [&](bool wide) { method.kernel.parameters["--wide"] = wide ? 1 : 0; });
    flags.parameter<int>("--tuning-neighbor", method.kernel,
                         "self-tuning: which neighbor sets the bandwidth");
    flags.name("--laplacian", tools::laplacian_names, method.laplacian.name, "Normalization");
    flags.parameter<double>("--alpha", method.laplacian,
                            "laplace-beltrami and diffusion-maps: power of the density");
    flags.parameter<double>("--power", method.laplacian, "density-weighted: how much valleys are deepened");
    flags.name("--unmixer", tools::unmixer_names, method.unmixer.name, "From eigenvectors to clusters");
    flags.parameter<int>("--lloyd-steps", method.unmixer, "lu-pivot and qr-pivot: steps of refinement");
    flags.parameter<int>("--starts", method.unmixer, "k-means: random starts, of which the best is kept");
    flags.parameter<int>("--seed", method.unmixer, "k-means: seed of those starts");
    flags.parameter<int>("--coordinates", method.unmixer, "mode-seeking: eigenvectors to seek modes in");
    flags.text("--neighbors", "N|all", "Neighbors per point in the graph",
               [edit = flags.editor("--neighbors", &Options::neighbors)](const std::string& word) {
                   edit(word == "all" ? all_pairs : Flags::number_in<int>("--neighbors", word));
               });
    flags.option<int>("--density-neighbors", "N", &Options::density_neighbors,
                      "Neighbors in the first guess at a bandwidth");
    flags.option<double>("--dimension", "X", &Options::dimension, "Intrinsic dimension (default: estimated)");
    flags.toggle("--full-density", &Options::full_density, "Sum the density over the kernel's whole reach");
    flags.toggle("--embed", &Options::embed, "Cluster the eigenmap when the dimension is high");
    flags.toggle("--coarsen", &Options::coarsen, "Merge tightly joined points first");
    flags.toggle("--refine", &Options::refine, "Smooth the memberships along the graph");
}

/// The saved fit has settled all else.
void check_with_load(const Arguments& arguments) {
    constexpr std::array<std::string_view, 14> allowed{
        "FILE",      "--load",      "--clusters",     "--output",    "--memberships",
        "--threads", "--quiet",     "--skip-missing", "--delimiter", "--decimal",
        "--header",  "--no-header", "--skip",         "--encoding"};
    for (const auto& [flag, value] : arguments.given)
        require(std::ranges::contains(allowed, flag), flag, " does not apply with --load");
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
    Arguments arguments;
    CLI::App app(introduction, "eigencluster");
    app.formatter(std::make_shared<PlainFormatter>());
    app.get_formatter()->label("Positionals", "Input");
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "eigencluster " EIGENCLUSTER_CLI_VERSION);
    app.add_option(
           "FILE", arguments.file,
           wrapped(
               "Delimited text (CSV), .npy or Matrix Market, plain or gzipped, with one row per point; - for "
               "standard input"))
        ->type_name("")
        ->required();

    Flags flags(app, arguments.method);
    add_common(flags, arguments);
    add_count(flags);
    add_input(flags, arguments);
    add_output(flags, arguments);
    add_speed(flags);
    add_method(flags, arguments.method);
    try {
        app.parse(count, words);
    } catch (const CLI::CallForHelp&) {
        // Not as CLI11's footer, which it sets as one paragraph from version 2.5 on.
        std::cout << app.help() << examples << '\n';
        return std::nullopt;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        refuse(error.what(), " (see --help)");
    }
    for (const auto* option : app.parse_order()) {
        // Not `get_name`, which is empty for a flag that the help leaves out.
        const std::string flag = option->get_positional() ? "FILE" : "--" + option->get_lnames().front();
        arguments.given.emplace_back(flag, option->get_expected_max() == 0 ? "" : option->results().back());
    }

    require(arguments.predict.empty() || !arguments.predict_output.empty() ||
                !arguments.predict_memberships.empty(),
            "--predict needs --predict-output or --predict-memberships");
    require((arguments.kind == Kind::neighbors) != arguments.neighbor_distances.empty(),
            "--kind neighbors and --neighbor-distances go together");
    require(!arguments.standardize || !arguments.on_globe,
            "--standardize does not apply to --metric haversine");
    if (!arguments.load.empty()) check_with_load(arguments);
    if (arguments.kind) check_applicable(arguments, *arguments.kind);
    return arguments;
}

void check_applicable(const Arguments& arguments, Kind kind) {
    const auto forbid = [&](std::initializer_list<const char*> flags) {
        for (const auto& [flag, value] : arguments.given)
            require(!std::ranges::contains(flags, flag), flag, " does not apply to --kind ",
                    kinds[static_cast<std::size_t>(kind)].first);
    };
    const bool is_graph = kind == Kind::affinity || kind == Kind::edges;
    if (!is_graph) forbid({"--graph-kind"});
    if (kind == Kind::points) return;
    forbid({"--metric", "--standardize", "--predict", "--landmarks", "--exact-neighbors", "--skip-missing"});
    if (kind == Kind::edges || kind == Kind::neighbors) forbid({"--known"});
    if (kind != Kind::edges) forbid({"--weights"});
    if (!is_graph) return;
    forbid({"--kernel", "--shape", "--epsilon", "--beta", "--wide", "--tuning-neighbor", "--neighbors",
            "--density-neighbors", "--full-density", "--min-gap", "--max-gap"});
}

}  // namespace eigencluster::cli
