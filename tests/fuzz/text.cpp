#include <cmath>

#include "fuzz.hpp"
#include "read/records.hpp"
#include "read/text_table.hpp"

using namespace eigencluster::cli;

void read_arbitrary(std::string_view bytes) {
    // The options come from the length, so that the corpus stays plain text. Most inputs get none.
    TextFormat format;
    ColumnRequest request;
    const auto variant = bytes.size() % 16;
    if (variant == 1 || variant == 2) format.header = variant == 1;
    if (variant == 3 || variant == 4) format.decimal_mark = variant == 3 ? '.' : ',';
    if (variant == 5) format.delimiter = ' ';
    if (variant == 6) format.skip = 1;
    if (variant == 7) request = {{"x", "3-4"}, "2", nullptr};

    const auto table = read_text_table(std::string(bytes), format, request);
    const auto& points = table.points;
    ensure(points.rows > 0 && points.columns > 0 && points.values.size() == points.rows * points.columns);
    for (const double value : points.values) ensure(std::isfinite(value));

    // The output table relies on finding the same rows again.
    const auto& layout = table.source.layout;
    Records records(bytes, layout.delimiter, layout.first_data_line);
    std::vector<std::size_t> lines;
    while (const Record* record = records.next()) {
        if (!record->comment) lines.push_back(record->line);
    }
    ensure(lines == table.source.lines);
}
