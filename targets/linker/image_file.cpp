#include "targets/linker/image_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "support/error.h"
#include "support/files.h"
#include "targets/linker/link_information.h"

namespace jopt {
namespace {

std::vector<std::int32_t> parseImageWords(std::string_view text, const std::filesystem::path& path) {
  std::vector<std::int32_t> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n,", at)) != std::string_view::npos;) {
    if (text.substr(at, 2) == "//") {
      at = text.find('\n', at);
      continue;
    }
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), words.emplace_back());
    if (error != std::errc()) {
      throw BadInput(fmt::format("{}:{}: an image has only 32-bit decimal numbers and // comments",
                                 path.string(), std::ranges::count(text.substr(0, at), '\n') + 1));
    }
    at = end - text.data();
  }
  return words;
}

}  // namespace

std::string imageText(const Image& image) {
  std::string text = "// An image for JOP, linked by jopt. The first word is its length.\n";
  for (const std::int32_t word : image.words) fmt::format_to(std::back_inserter(text), "\t{},\n", word);
  return text;
}

std::filesystem::path linkInformationPath(const std::filesystem::path& image) {
  return image.string() + ".link.txt";
}

Image readImage(const std::filesystem::path& path) {
  Image image{.words = parseImageWords(readTextFile(path), path)};
  const std::vector<std::int32_t>& words = image.words;
  const auto refuse = [&](std::string_view problem) {
    throw BadInput(fmt::format("{}: {}", path.string(), problem));
  };
  if (words.size() <= layout::pointersAddress)
    refuse("the image is empty, as JOPizer leaves it when it fails");
  if (words[layout::lengthAddress] != std::ssize(words)) {
    refuse(fmt::format("the image has {} words, and says that it has {}", words.size(),
                       words[layout::lengthAddress]));
  }
  if (static_cast<Address>(words[layout::pointersAddress]) + std::uint64_t{layout::InitialiserCount} >=
      words.size()) {
    refuse("the image's second word does not lead to its pointers");
  }
  if (probeFile(linkInformationPath(path))) {
    image.linkInformation = readTextFile(linkInformationPath(path));
    applyLinkInformation(image.linkInformation, image);
  }
  return image;
}

}  // namespace jopt
