#pragma once

#include <functional>
#include <string>

namespace jopt::test {

/// Takes members and statements out of Java text for as long as it stays interesting: the outer ones first,
/// and many at a time, as in Misherghi and Su's hierarchical delta debugging (2006).
std::string reduceSource(std::string source, const std::function<bool(const std::string&)>& isInteresting);

}  // namespace jopt::test
