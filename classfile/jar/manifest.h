#pragma once

#include <string>
#include <string_view>

namespace jopt {

constexpr std::string_view manifestName = "META-INF/MANIFEST.MF";

/// The value of a key in the main section of a manifest, or empty.
std::string manifestValue(std::string_view manifest, std::string_view key);

/// The first manifest, with the Main-Class and Multi-Release of the later one where it has none.
std::string mergedManifest(std::string_view first, std::string_view later);

/// Whether a file in a jar is a part of its signature.
bool isSignatureFile(std::string_view name);

/// The manifest without the digests of files, which signing adds.
std::string withoutDigests(std::string_view manifest);

}  // namespace jopt
