#include "saved.hpp"

#include <nlohmann/json.hpp>

#include "message.hpp"
#include "read/bytes.hpp"
#include "read/lines.hpp"

namespace eigencluster::cli {
namespace {

/// CBOR follows. Unlike JSON, it keeps names that are not UTF-8.
constexpr std::string_view attachment_tag = "columns1";

void adopt_attachment(std::string_view cbor, Saved& saved) {
    const auto fields = nlohmann::json::from_cbor(cbor);
    Selection& selection = saved.selection.emplace();
    for (const auto& name : fields.at("names")) selection.columns.push_back({name.get<std::string>()});
    fields.at("coordinates").get_to(selection.coordinates);
    for (const auto column : selection.coordinates)
        require(column < selection.columns.size(), "its columns are damaged");
    selection.on_globe = fields.value("on_globe", false);
    fields.at("skip_missing").get_to(saved.skip_missing);
    std::vector<Standardizer::Moments> moments;
    for (const auto& column : fields.at("moments"))
        moments.push_back({column.at(0), column.at(1), column.at(2)});
    if (moments.empty()) return;
    require(moments.size() == selection.coordinates.size(), "its standardization is damaged");
    saved.standardizer.emplace(std::move(moments));
}

}  // namespace

void write_saved(std::ostream& out, const Input& input, const Result& result, bool skip_missing) {
    const Selection& selection = input.fitted.file.selection;
    auto names = nlohmann::json::array(), moments = nlohmann::json::array();
    for (const Column& column : selection.columns) names.push_back(column.name);
    if (input.standardizer) {
        for (const auto& [unit, mean, variance] : input.standardizer->columns())
            moments.push_back({unit, mean, variance});
    }
    std::string attachment(attachment_tag);
    nlohmann::json::to_cbor({{"names", names},
                             {"coordinates", selection.coordinates},
                             {"on_globe", selection.on_globe},
                             {"moments", moments},
                             {"skip_missing", skip_missing}},
                            attachment);
    result.save(out, attachment);
}

Saved read_saved(const std::string& path, const LoadOptions& options) {
    try {
        std::string attachment;
        Saved saved{
            Result::load(*open_input(path), {options.threads, options.skip_missing, &attachment}), {}, {}};
        if (attachment.starts_with(attachment_tag))
            adopt_attachment(std::string_view(attachment).substr(attachment_tag.size()), saved);
        return saved;
    } catch (const InvalidInput& error) {
        refuse("--load ", path, ": ", error.what());
    } catch (const nlohmann::json::exception&) {
        refuse("--load ", path, ": its list of columns is damaged");
    }
}

}  // namespace eigencluster::cli
