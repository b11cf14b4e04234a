// Catch2 2 is one header, whose runner is compiled here once. Catch2 3 brings its own.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
