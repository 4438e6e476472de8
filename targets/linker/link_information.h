#pragma once

#include <string>
#include <string_view>

#include "targets/linker/layout.h"

// The `.link.txt` file that JOPizer writes beside an image, and that JopSim and WCA read.
namespace jopt {

std::string linkInformationOf(const ImageLayout& layout);

/// Gives an image the names of its methods and classes. Lines that name none are skipped.
void applyLinkInformation(std::string_view text, Image& image);

}  // namespace jopt
