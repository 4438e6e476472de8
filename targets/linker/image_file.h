#pragma once

#include <filesystem>
#include <string>

#include "targets/linker/image.h"

namespace jopt {

/// The content of a `.jop` file: decimal words, each followed by a comma, and `//` comments.
std::string imageText(const Image& image);

/// Where JOP's tools look for an image's link information.
std::filesystem::path linkInformationPath(const std::filesystem::path& image);

/// Reads an image of jopt's or JOPizer's, and the names in its link information if that is beside it. Throws
/// BadInput.
Image readImage(const std::filesystem::path& path);

}  // namespace jopt
