// The runner of Catch2 2, where its package brings none.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
