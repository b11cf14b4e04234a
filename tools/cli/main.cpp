#include <iostream>
#include <new>

#include <nlohmann/json.hpp>

#include "arguments.hpp"
#include "explain.hpp"
#include "fit.hpp"
#include "input.hpp"
#include "message.hpp"
#include "progress.hpp"
#include "saved.hpp"
#include "write/output_files.hpp"
#include "write/page.hpp"
#include "write/summary.hpp"
#include "write/tables.hpp"

namespace eigencluster::cli {
namespace {

std::vector<AddedColumn> other_counts(const Result& result, const std::vector<int>& counts) {
    std::vector<AddedColumn> columns;
    for (const int count : counts) {
        try {
            columns.push_back({"label_" + std::to_string(count), result.with_clusters(count).labels});
        } catch (const InvalidInput& error) {
            refuse("--also-clusters ", count, ": ", explain(error.what(), nullptr));
        }
    }
    return columns;
}

void write_results(OutputFiles& files, const Arguments& arguments, const Options& options, const Input& input,
                   const Result& result, const Times& times) {
    const auto& file = input.fitted.file;
    const Tree tree = arguments.tree.empty() ? Tree() : result.tree();
    files.write(arguments.tree, [&](std::ostream& out) { write_tree(out, tree); });
    files.write(arguments.output, [&](std::ostream& out) {
        std::vector<AddedColumn> added = other_counts(result, arguments.also_clusters);
        if (!arguments.tree.empty()) added.push_back({"leaf", tree.leaf});
        write_table(out, file, result, added);
    });
    files.write(arguments.memberships, [&](std::ostream& out) { write_memberships(out, result); });
    if (input.predicted) {
        const auto predicted = predict(result, *input.predicted);
        files.write(arguments.predict_output,
                    [&](std::ostream& out) { write_table(out, input.predicted->file, predicted, {}); });
        files.write(arguments.predict_memberships,
                    [&](std::ostream& out) { write_memberships(out, predicted); });
    }
    files.write(arguments.summary, [&](std::ostream& out) { write_summary(out, file, result, times); });
    files.write(arguments.report,
                [&](std::ostream& out) { write_page(out, arguments, options, input, result, times.fit); });
    files.write(arguments.save,
                [&](std::ostream& out) { write_saved(out, input, result, arguments.format.skip_missing); });
    files.commit();
}

/// What is printed once all files are written.
struct Outcome {
    Eigen::VectorXi labels;
    std::vector<Node> nodes;
    std::vector<std::string> notes;
};

std::vector<std::string> notes_on(std::initializer_list<const Rows*> files) {
    std::vector<std::string> notes;
    for (const auto* rows : files) {
        if (rows == nullptr) continue;
        for (const auto& note : rows->file.notes) notes.push_back(rows->file.name + ": " + note);
    }
    return notes;
}

Outcome fit_and_write(const Arguments& arguments) {
    auto clusterer = make_clusterer(arguments);
    OutputFiles files({{"FILE", arguments.file},
                       {"--neighbor-distances", arguments.neighbor_distances},
                       {"--predict", arguments.predict}},
                      {{"--output", arguments.output},
                       {"--memberships", arguments.memberships},
                       {"--predict-output", arguments.predict_output},
                       {"--predict-memberships", arguments.predict_memberships},
                       {"--summary", arguments.summary},
                       {"--tree", arguments.tree},
                       {"--save", arguments.save},
                       {"--report", arguments.report}});
    ProgressBar bar(!arguments.quiet);
    StageClock stages;
    Stopwatch stopwatch;
    Times times;

    bar.show("reading", 0);
    auto input = read_input(arguments);
    times.read = stopwatch.lap();
    clusterer.options.progress = [&](std::string_view stage, double fraction) {
        if (fraction < 1) stages.enter(stage);
        bar.show(stage, fraction);
        return true;
    };
    auto result = fit(clusterer, input);
    times.stages = stages.finish();
    times.fit = stopwatch.lap();
    bar.show("writing", 1);
    write_results(files, arguments, clusterer.options, input, result, times);

    return {std::move(result.labels), std::move(input.fitted.file.nodes),
            notes_on({&input.fitted, input.predicted ? &*input.predicted : nullptr})};
}

Outcome load_and_predict(const Arguments& arguments) {
    const Options options = make_clusterer(arguments).options;
    OutputFiles files({{"FILE", arguments.file}, {"--load", arguments.load}},
                      {{"--output", arguments.output}, {"--memberships", arguments.memberships}});
    Saved saved = read_saved(arguments.load, {options.threads, options.skip_missing});
    TextFormat format = arguments.format;
    format.skip_missing |= saved.skip_missing;
    const Rows rows =
        read_like(arguments.file, format, saved.selection ? &*saved.selection : nullptr, saved.standardizer);
    if (options.clusters)
        saved.result = explained(nullptr, [&] { return saved.result.with_clusters(*options.clusters); });
    Prediction predicted = predict(saved.result, rows);
    files.write(arguments.output, [&](std::ostream& out) { write_table(out, rows.file, predicted, {}); });
    files.write(arguments.memberships, [&](std::ostream& out) { write_memberships(out, predicted); });
    files.commit();
    return {std::move(predicted.labels), {}, notes_on({&rows})};
}

/// Keeps a message valid UTF-8 and on one line, and a file's escape codes away from the terminal.
std::string printable(const std::string& message) {
    using nlohmann::json;
    const auto valid =
        json::parse(json(message).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
    std::string text;
    for (const char byte : valid) {
        const auto code = static_cast<unsigned char>(byte);
        const bool is_c1 = code < 0xA0 && !text.empty() && text.back() == '\xC2';
        if (is_c1) text.pop_back();
        text += is_c1 || code < ' ' || code == 127 ? '?' : byte;
    }
    return text;
}

void say(const std::string& message) { std::cerr << "eigencluster: " + printable(message) + '\n'; }

void run(const Arguments& arguments) {
    // The notes wait, so that a failure is the only line on standard error.
    const auto [labels, nodes, notes] =
        arguments.load.empty() ? fit_and_write(arguments) : load_and_predict(arguments);
    write_labels(std::cout, labels, nodes);
    if (!std::cout.flush()) throw std::runtime_error("could not write the labels to standard output");
    if (arguments.quiet) return;
    for (const auto& note : notes) say(note);
}

}  // namespace
}  // namespace eigencluster::cli

int main(int argc, char** argv) {
    using namespace eigencluster::cli;
    std::ios::sync_with_stdio(false);
    try {
        if (const auto arguments = parse_arguments(argc, argv)) run(*arguments);
        return 0;
    } catch (const eigencluster::InvalidInput& error) {
        say(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        say("out of memory; --landmarks or fewer --neighbors need less");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return 1;
}
