#include "CallCount.h"

#include <iostream>
#include <iterator>
#include <string>

int main() {
  auto calls = countCalls(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  if (!calls) {
    std::cerr << "error: the input is not IR\n";
    return 1;
  }
  std::cout << "calls: " << *calls << "\n";
}
