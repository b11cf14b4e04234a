#include "python/data.hpp"

// nanobind turns std::invalid_argument, and so InvalidInput, into ValueError.
NB_MODULE(_core, module) {
    using namespace eigencluster::python;
    module.attr("version") = EIGENCLUSTER_VERSION;
    bind_result(module);
    bind_fit(module);
    bind_report(module);
    bind_representatives(module);
}
