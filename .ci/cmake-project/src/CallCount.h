#pragma once

#include <optional>
#include <string_view>

/// How many calls the module in `text` has, if it is valid IR.
std::optional<unsigned> countCalls(std::string_view text);
