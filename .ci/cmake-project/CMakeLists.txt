# A small project that is built and tested as those around LLVM are. ../cmake-check runs it.
cmake_minimum_required(VERSION 3.20)
project(Calls LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(LLVM 22.1 REQUIRED CONFIG)
find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
list(APPEND CMAKE_MODULE_PATH "${LLVM_CMAKE_DIR}")
include(AddLLVM)

add_library(CallCount src/CallCount.cpp)
target_include_directories(CallCount PUBLIC src SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(CallCount PUBLIC LLVM)

add_executable(tally-calls src/main.cpp)
target_link_libraries(tally-calls CallCount)
set_target_properties(tally-calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

foreach(name CallCount Fault)
  add_executable(${name}Tests unittests/${name}Test.cpp)
  target_link_libraries(${name}Tests CallCount GTest::gtest_main)
  set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY unittests/${name})
endforeach()

foreach(folder test test/Unit)
  configure_lit_site_cfg(
    ${PROJECT_SOURCE_DIR}/${folder}/lit.site.cfg.py.in ${PROJECT_BINARY_DIR}/${folder}/lit.site.cfg.py
    MAIN_CONFIG ${PROJECT_SOURCE_DIR}/${folder}/lit.cfg.py)
endforeach()
configure_file(llvm-lit.in bin/llvm-lit @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

add_lit_testsuite(check "Running the tests" ${PROJECT_BINARY_DIR}/test
  PARAMS greeting=hello
  ARGS ${CALLS_LIT_ARGS}
  DEPENDS tally-calls CallCountTests FaultTests)
