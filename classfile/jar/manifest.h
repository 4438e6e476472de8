#pragma once

#include <string>
#include <string_view>

namespace jopt {

constexpr std::string_view manifestName = "META-INF/MANIFEST.MF";

/// The JVM finds the manifest by its name in any case.
bool isManifest(std::string_view name);

/// With each header on one line. Manifests fold theirs at 72 bytes, even inside a name or a letter.
std::string unfoldedManifest(std::string_view manifest);

/// The last value of a key in the main section of a manifest, or empty.
std::string manifestValue(std::string_view manifest, std::string_view key);

/// The first manifest, with the Main-Class and Multi-Release of the later one where it has none.
std::string mergedManifest(std::string_view first, std::string_view later);

/// Whether a file in a jar is a part of its signature.
bool isSignatureFile(std::string_view name);

/// The manifest without the digests of files, which signing adds.
std::string withoutDigests(std::string_view manifest);

}  // namespace jopt
