// Inputs and words to start from. They are gathered from the project's files at each run, so they follow the formats.
#pragma once

#include <string>
#include <vector>

namespace weft::fuzz {

using Seeds = std::vector<std::string>;

/// The project's small files with one of these endings.
[[nodiscard]] Seeds filesEndingIn(const std::vector<std::string>& endings);

/// The manual's code blocks that start with `start`, counted from the name of their language: `xml\n<Sheet`.
[[nodiscard]] Seeds examplesStarting(const std::string& start);

/// The short texts in the C++ files of these folders: names of elements, attributes, keys and values.
[[nodiscard]] std::vector<std::string> wordsIn(const std::vector<std::string>& folders);

/// Both lists.
[[nodiscard]] Seeds joined(Seeds first, const Seeds& second);

} // namespace weft::fuzz
