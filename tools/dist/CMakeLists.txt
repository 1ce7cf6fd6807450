# The command as users download it: one file that needs only the system's own libraries.
# `./dev dist` runs this, and supplies the two folders.
cmake_minimum_required(VERSION 3.21)
project(orbital_dist LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "Holds the source folders assimp, draco, rapidjson, utfcpp and zlib")

add_compile_options(-ffunction-sections -fdata-sections)
include(../../cmake/JanssonSource.cmake)
include(Assimp.cmake)

set(ORBITAL_SHOT ON CACHE BOOL "")
set(ASSIMP_INCLUDE_DIR ${SOURCES}/assimp/include)
set(ASSIMP_LIBRARY assimp)
add_subdirectory(../.. orbital)

target_link_options(orbital_command PRIVATE -s -Wl,--gc-sections)
if(WIN32)
  target_link_options(orbital_command PRIVATE -static -Wl,--no-insert-timestamp)
else()
  target_link_options(orbital_command PRIVATE -static-libstdc++ -static-libgcc)
endif()
