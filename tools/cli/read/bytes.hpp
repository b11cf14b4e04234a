#pragma once

#include <istream>
#include <memory>
#include <string>

namespace eigencluster::cli {

/// Opens a file, or standard input for "-", and unpacks gzip. What is packed or piped is read into memory, so
/// that every input has a size to check its header against.
std::unique_ptr<std::istream> open_input(const std::string& path);

/// The text in UTF-8. A byte-order mark overrules `encoding`. With neither, the bytes stay as they are.
std::string decoded(std::string bytes, const std::string& encoding);

}  // namespace eigencluster::cli
