#pragma once

#include <string>
#include <string_view>

#include "targets/linker/layout.h"

// The `.link.txt` file that JOPizer writes beside an image, and that JopSim and WCA read.
namespace jopt {

std::string linkInformationOf(const ImageLayout& layout);

/// Gives an image the names of its methods and classes. Lines that name none are skipped.
void applyLinkInformation(std::string_view text, Image& image);

/// Classes with just those names, for what takes a program to look names up in.
Program namesOf(const Image& image);

/// The method of the image that a user means. Throws BadInput.
const Method& linkedMethodNamed(const Image& image, std::string_view typed);

}  // namespace jopt
