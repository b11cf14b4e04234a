#include "read/text_table.hpp"

#include "message.hpp"
#include "support/catch.hpp"

namespace eigencluster::cli {
namespace {

using Numbers = std::vector<double>;

Numbers numbers_in(const std::string& text, const TextFormat& format = {},
                   const ColumnRequest& request = {}) {
    return read_text_table(text, format, request).points.values;
}

std::string names_in(const std::string& text) {
    std::string names;
    const auto table = read_text_table(text, {}, {});
    for (const auto index : table.selection.coordinates) names += table.selection.columns[index].name + '|';
    return names;
}

TextFormat with_decimal(char mark) { return {{}, mark, {}, 0}; }
TextFormat with_header(bool header) { return {{}, {}, header, 0}; }

TEST_CASE("a table reads the same however it was saved") {
    const std::string text = GENERATE(
        "1.5,-2\n30,0.25\n", "x,y\r\n1.5,-2\r\n30,0.25", "x,y\r1.5,-2\r30,0.25\r",
        "\xEF\xBB\xBF"
        "1.5,-2\n30,0.25\n",
        "x;y\n1,5;-2\n30;0,25\n", "1.5;-2\n30;0.25\n", "x\ty\n1,5\t-2\n30\t,25\n", "1.5|-2\n30|.25\n",
        "  1.5 \t -2  \n+30  2.5e-1\n", "1.5, -2\n30, 0.25\n", "1.5,\t-2\n30,\t0.25\n",
        "\"x\",\"y\"\n\"1.5\",\" -2 \"\n\"30\",\"0.25\"\n", "x,y\n\"1,5\",-2\n30,\"0,25\"\n",
        "x,y,\n1.5,-2,\n30,0.25,\n", "x,y\n1.5,-2,\n30,0.25,\n", "\n\nx,y\n\n1.5,-2\n  \n,\n30,0.25\n,,\n",
        "# made \"by hand\n1.5,-2\n#7,8\n30,0.25\n", "Survey of 2024\n\nx,y\n1.5,-2\n30,0.25\n",
        "Survey\n1.5,-2\n30,0.25\n", "\"Big\" survey\nx,y\n1.5,-2\n30,0.25\n",
        "sep=;\nx;y\n1,5;-2\n30;0,25\n", "Rows,2,\nBy,Ann,\n,,\nname,x,y\n,m,m\na,1.5,-2\nb,30,0.25\n",
        "Room 100\t1.5\t-2\nRoom 200\t30\t0.25\n", "\"a,\n\"\"b\"\"\",1.5,-2\n5\" pipe,30,0.25\n",
        "a;b,1.5,-2\nc;d,30,0.25\n", ",x,y\n0,1.5,-2\n1,30,0.25\n",
        "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 30 0.25\n", "2024-01-02 10:00,1.5,-2\n2024-01-03 11:00,30,0.25\n",
        "01.02.2024;1,5;-2\n02.02.2024;30;0,25\n", "x,note,y\n1.5,,-2\n30,NA,0.25\n");
    CAPTURE(text);
    const auto table = read_text_table(text, {}, {});
    CHECK(table.points.columns == 2);
    CHECK(table.points.values == Numbers{1.5, -2, 30, 0.25});
}

TEST_CASE("three fixed decimals are not taken for thousands") {
    CHECK(numbers_in("1.500\t7\n2.250\t8\n") == Numbers{1.5, 7, 2.25, 8});
}

TEST_CASE("one column is a table too") {
    CHECK(numbers_in("1\n2.5\n") == Numbers{1, 2.5});
    CHECK(numbers_in("Series 7\n\nheight in m\n1\n2.5\n") == Numbers{1, 2.5});
    CHECK(numbers_in("height\n1,5\n2\n", {';', {}, {}, 0}) == Numbers{1.5, 2});
}

TEST_CASE("the header is found among titles and units") {
    CHECK(names_in("Wells\nx,y\nm,m\n1,2.5\n") == "x|y|");
    CHECK(names_in("place,\nx,y\n1,2.5\n") == "x|y|");
    CHECK(names_in("# made by a script\n# x y\n1 2.5\n") == "x|y|");
    CHECK(names_in("x y\na 1 2.5\nb 3 4\n") == "x|y|");
    CHECK(read_text_table("Wells\nx,y\nm,m\n1,2.5\n", {}, {}).source.layout.skipped_lines ==
          std::vector<std::size_t>{1, 3});
}

TEST_CASE("damaged or ambiguous text is refused with its place and a fix") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"x,y\n1,2\n3,nan\n", "line 3, column 2 (\"y\"): \"nan\" is not a finite"},
        {"1,2\n-inf,4\n", "line 2, column 1: \"-inf\" is not a finite"},
        {"1,2\n1e999,4\n", "line 2, column 1: \"1e999\" is not a finite"},
        {"1,2\n3,\n", "line 2, column 2: a number is missing"},
        {"NA,NA\n3,4\n", "line 1, column 1: \"NA\" is a missing number"},
        {"1,2\n#N/A,4\n", "line 2, column 1: \"#N/A\" is a missing number"},
        {"oops,2\n3,4\n5,6\n", "line 1, column 1: \"oops\" is not a plain number"},
        {"1\n3,4\n5,6\n", "line 1, column 2: the row has 1 cell, but the others have 2"},
        {"1,2\n3,4\n5,6,7\n", "line 3, column 3: the row has 3 cells"},
        {"1,2\n3,4\nend\n", "line 3, column 2: the row has 1 cell"},
        {"\"a\nb\",1\r\n\r\nc,x\r\nd,2\r\n", "line 4, column 2"},
        {"x,y\n1,5,2,5\n", "line 1 names 2 columns, but the rows have 4"},
        {"height\n1,5\n2,25\n", "--delimiter semicolon"},
        {"1,5 2,5\n3,5 4,5\n", "line 1, column 2: \"5 2\" is not a plain number"},
        {"a,1\n\"b,2\nc,3\n", "line 2: a quote is not closed"},
        {"z,0\n\"a\" b,1\n\"c\" d,2\ne,3\n", "line 2: a quote is not closed"},
        {"a,1\n#b,2\n", "line 2, column 1: this may be a comment or a row"},
        {"a,1\nb,2\nTotal,3\n", "line 3, column 1: \"Total\" seems to mark a row of totals"},
        {"x,cost\n1,$5\n2,$6\n", "line 2, column 2 (\"cost\"): \"$5\" is not a plain number"},
        {"1\t1,234\n2\t7\n", "line 1, column 2 has \"1,234\", which may be a fraction or thousands"},
        {"1;1.234\n2;7\n", "--decimal"},
        {"1\t1.500\n2\t7\n", "--decimal"},
        {"height\nabout 2\n3\n4\n", "line 2, column 1 (\"height\"): \"about 2\""},
        {"1,5;2\n3;1.234\n", "line 1, column 1 has \"1,5\", but line 2, column 2 has \"1.234\""},
        {"1;1.234,5\n", "is read only with --decimal comma"},
        {"0,1\n0.5,0.25\n", "--header or --no-header"},
        {"land,2020,2021\na,5,7\n", "--header or --no-header"},
        {"x,y\n", "no rows of numbers"},
    }));
    CAPTURE(text);
    CHECK_THROWS_WITH(numbers_in(text), ContainsSubstring(message));
}

TEST_CASE("a column that is empty in the first rows is not lost") {
    std::string text;
    for (int row = 0; row < 2000; ++row) text += "1.5,,2\n";
    CHECK_THROWS_WITH(numbers_in(text + "1,7,2\n"),
                      ContainsSubstring("line 1, column 2: a number is missing"));
}

TEST_CASE("options settle what is ambiguous") {
    CHECK(numbers_in("1\t1,234\n", with_decimal('.')) == Numbers{1, 1234});
    CHECK(numbers_in("1\t1,234\n", with_decimal(',')) == Numbers{1, 1.234});
    CHECK(numbers_in("-1.234,5;1 000\n", with_decimal(',')) == Numbers{-1234.5, 1000});
    CHECK_THROWS_AS(numbers_in("1;1.5\n", with_decimal(',')), InvalidInput);
    CHECK(numbers_in("0,1\n0.5,2\n", with_header(true)) == Numbers{0.5, 2});
    CHECK(numbers_in("0,1\n0.5,2\n", with_header(false)) == Numbers{0, 1, 0.5, 2});
    CHECK(numbers_in("7\n8,9\n1,2\n", {{}, {}, {}, 2}) == Numbers{1, 2});
}

TEST_CASE("columns are picked by name, number and range") {
    const auto pick = [](std::vector<std::string> words) {
        return numbers_in("a,B,c-d,e,e,note\n1,2,3,4,5,hi\n", {}, {std::move(words), {}, nullptr});
    };
    CHECK(pick({"b", "a"}) == Numbers{2, 1});
    CHECK(pick({"c-d", "4-5"}) == Numbers{3, 4, 5});
    CHECK_THROWS_WITH(pick({"z"}), ContainsSubstring("no column is named \"z\""));
    CHECK_THROWS_WITH(pick({"e"}), ContainsSubstring("several columns"));
    CHECK_THROWS_WITH(pick({"0"}), ContainsSubstring("columns 1 to 6"));
    CHECK_THROWS_WITH(pick({"2-7"}), ContainsSubstring("columns 1 to 6"));
    CHECK_THROWS_WITH(pick({"a", "1"}), ContainsSubstring("twice"));
    CHECK_THROWS_WITH(pick({"note"}), ContainsSubstring("line 2, column 6"));
    CHECK_THROWS_WITH(numbers_in("0,1\n5,6\n", with_header(true), {{"1"}, {}, nullptr}),
                      ContainsSubstring("also a position"));
}

TEST_CASE("weights are not a coordinate") {
    const auto table = read_text_table("x,w,y\n1,9,2\n", {}, {{}, "w", nullptr});
    CHECK(table.points.values == Numbers{1, 2});
    CHECK(table.weights == Numbers{9});
}

TEST_CASE("a second file gives the columns of the first") {
    const auto fitted = read_text_table("x,w,y\n1,9,2\n", {}, {{}, "w", nullptr}).selection;
    const ColumnRequest like{{}, {}, &fitted};
    CHECK(numbers_in("y,z,x\n4,7,3\n", {}, like) == Numbers{3, 4});
    CHECK(numbers_in("3,7,4\n", {}, like) == Numbers{3, 4});
    CHECK(numbers_in("3,4\n", {}, like) == Numbers{3, 4});
    CHECK_THROWS_WITH(numbers_in("x,z\n3,4\n", {}, like), ContainsSubstring("named \"y\""));
    CHECK_THROWS_WITH(numbers_in("3\n", {}, like), ContainsSubstring("the fit used 2"));
}

}  // namespace
}  // namespace eigencluster::cli
