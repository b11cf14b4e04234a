#include "read/edge_list.hpp"

#include <sstream>

#include "support/catch.hpp"

namespace eigencluster::cli {
namespace {

/// Each edge as from>to:weight.
std::string edges_in(const std::string& text, const TextFormat& format = {},
                     const ColumnRequest& request = {}) {
    const EdgeList list = read_edge_list(text, format, request);
    std::ostringstream out;
    for (const Entry& entry : list.graph.entries) {
        out << list.nodes.at(static_cast<std::size_t>(entry.row)).name << '>'
            << list.nodes.at(static_cast<std::size_t>(entry.column)).name << ':' << entry.value << ' ';
    }
    return out.str();
}

TEST_CASE("edge lists are read as they are published and typed") {
    const std::string numbers = "1>2:1 2>3:1 3>1:1 ", names = "a>b:1 b>c:1 c>a:1 ",
                      weighted = "a>b:0.5 b>c:2 c>a:1 ";
    const auto [text, edges] = GENERATE_COPY(table<std::string, std::string>({
        {"# Nodes: 3 Edges: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t1\n", numbers},
        {"% sym unweighted\n% 3 3 3\n1  2\n\n2\t3\r\n3 1", numbers},
        {"My friends, 2024\n\nwho;whom\n1;2\n2;3\n3;1\n", numbers},
        {"1,2.0\n2,3.0\n3,1e0\n", numbers},
        {"1 2 {}\n2 3 {}\n3 1 {}\n", numbers},
        {"a,b\nb,c\nc,a\n", names},
        {"\xEF\xBB\xBFSource,Target,\n\"a\",b,\nb,c,\n,,\nc,a,\n", names},
        {"Friends of the club\nfrom to\na b\nb c\nc a\n", names},
        {",target,source\n0,b,a\n1,c,b\n2,a,c\n", names},
        {"a b 0.5\nb c 2\nc a\n", weighted},
        {"who;whom;calls\na;b;0,5\nb;c;2\nc;a;1\n", weighted},
        {"Source,Target,Type,Id,Weight\na,b,Directed,7,0.5\nb,c,Directed,8,2\nc,a,Directed,9,1\n", weighted},
        {"a b 0.5 1700000000\nb c 2 1700000001\nc a 1 1700000002\n", weighted},
        {"Lee, Ann\tBo Li\nBo Li\t\"#ai\"\n", "Lee, Ann>Bo Li:1 Bo Li>#ai:1 "},
        {"7 007\n007 90000000000\n", "7>007:1 007>90000000000:1 "},
    }));
    CAPTURE(text);
    CHECK(edges_in(text) == edges);
}

TEST_CASE("the user can name an edge list's header and columns") {
    TextFormat format;
    format.header = true;
    CHECK(edges_in("who,whom\na,b\nb,c\n", format) == "a>b:1 b>c:1 ");
    const std::string text = "year,u,v,calls\n2020,a,b,3\n2021,b,c,4\n";
    CHECK(edges_in(text, {}, {{"u", "v"}, {}}) == "a>b:1 b>c:1 ");
    CHECK(edges_in(text, {}, {{"2-4"}, {}}) == "a>b:3 b>c:4 ");
    CHECK(edges_in(text, {}, {{"v", "u"}, "calls"}) == "b>a:3 c>b:4 ");
}

TEST_CASE("damaged or ambiguous edge lists are refused") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"# nothing\n", "has no edges"},
        {"source,target\n", "has no edges below its header"},
        {"a,b\nb,c\nc\n", "line 3, column 2: a node is missing"},
        {"a,b,1\nb,c,-1\nc,a,2\n", "line 2, column 3: \"-1\" is not a weight"},
        {"a,b,1\nb,c,nan\nc,a,2\n", "line 2, column 3"},
        {"a,b,1\nb,c,\nc,a,2\n", "line 2, column 3"},
        {"1,2\n2,NaN\n3,1\n", "line 2, column 2: \"NaN\" is a missing node"},
        {"who,whom\na,b\nb,c\n", "--header or --no-header"},
        {"a,b\nb,c\n#ai,b\n", "line 3 may be a comment"},
        {"a b\nb c\nNew York c\n", "line 3 has 3 cells"},
        {"1 2 {'weight': 3}\n2 3 {'weight': 4}\n", "line 1: the attributes in braces"},
        {"a,b\nb,c\n\"c,a\n", "line 3: a quote is not closed"},
    }));
    CHECK_THROWS_WITH(edges_in(text), ContainsSubstring(message));
}

TEST_CASE("numbered nodes come in their order, and others as they were met") {
    CHECK(read_edge_list("10 9\n9 2\n", {}, {}).nodes[0].name == "2");
    CHECK(read_edge_list("z y\ny x\n", {}, {}).nodes[0].name == "z");
}

}  // namespace
}  // namespace eigencluster::cli
