#pragma once

#include <filesystem>

#include "driver/application/application.h"
#include "targets/linker/image.h"

namespace jopt {

/// The `-o` of a command that writes a program: a jar, a folder of classes, or an image with its link
/// information. Make it before the inputs are read. Throws BadInput.
class ProgramOutput {
 public:
  static ProgramOutput image(Invocation& invocation) { return {invocation, Form::Image}; }
  /// In the form that the name asks for. Classes may replace one of the inputs.
  static ProgramOutput named(Invocation& invocation);

  const std::filesystem::path& path() const { return path_; }
  bool isImage() const { return form_ == Form::Image; }

  /// Refuses before the work a folder in which a file of the program would land on an input or another
  /// output.
  void checkRoomFor(const Program& program) const;

  void add(const Image& image);
  void add(const Application& application);

 private:
  enum class Form { Jar, Folder, Image };

  ProgramOutput(Invocation& invocation, Form form);

  Invocation& invocation_;
  std::filesystem::path path_;
  Form form_;
};

}  // namespace jopt
