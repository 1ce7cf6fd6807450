# Builds orbital::jansson from source, as a static library, for what users download ready-built.
set(JANSSON_SOURCE "" CACHE PATH "Jansson's source: see tools/jansson-source.sh")

set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(JANSSON_BUILD_DOCS OFF CACHE BOOL "")
set(JANSSON_EXAMPLES OFF CACHE BOOL "")
set(JANSSON_INSTALL OFF CACHE BOOL "")
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
add_subdirectory(${JANSSON_SOURCE} jansson EXCLUDE_FROM_ALL)
target_compile_options(jansson PRIVATE -w)
target_include_directories(jansson INTERFACE $<BUILD_INTERFACE:${CMAKE_BINARY_DIR}/jansson/include>)
add_library(orbital::jansson ALIAS jansson)
