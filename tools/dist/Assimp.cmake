# A static Assimp that reads only the formats of cli/model/model.c, and what it needs to read them.
# Its own build cannot do that from Debian's source, which lacks the libraries that Assimp bundles.

# third_party(NAME SOURCE...)
function(third_party name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -w -O1 -fno-strict-aliasing)
  # Most of the time to compile C++ goes to its headers, so files are compiled many at once.
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# ---- zlib, for binary FBX ----

set(zlib_sources adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
list(TRANSFORM zlib_sources PREPEND ${SOURCES}/zlib/)
third_party(zlib ${zlib_sources})
target_include_directories(zlib PUBLIC ${SOURCES}/zlib)

# ---- Draco's decoder, for compressed glTF ----

set(draco ${SOURCES}/draco/src/draco)
file(GLOB_RECURSE draco_sources ${draco}/attributes/*.cc ${draco}/compression/*.cc ${draco}/core/*.cc
     ${draco}/mesh/*.cc ${draco}/metadata/*.cc ${draco}/point_cloud/*.cc)
list(FILTER draco_sources EXCLUDE REGEX "(_test|encod)[a-z_]*\\.cc$")
third_party(draco ${draco_sources} ${draco}/core/encoder_buffer.cc)
set_target_properties(draco PROPERTIES UNITY_BUILD ON)
file(CONFIGURE OUTPUT include/draco/draco_features.h CONTENT [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])
target_include_directories(draco PUBLIC ${SOURCES}/draco/src ${CMAKE_BINARY_DIR}/include)

# ---- Assimp ----

set(code ${SOURCES}/assimp/code)
file(GLOB assimp_sources ${code}/CApi/*.cpp ${code}/Common/*.cpp ${code}/Geometry/*.cpp
     ${code}/Material/*.cpp)
foreach(step ConvertToLHProcess ProcessHelper TriangulateProcess ValidateDataStructure)
  list(APPEND assimp_sources ${code}/PostProcessing/${step}.cpp)
endforeach()
set_source_files_properties(${assimp_sources} PROPERTIES UNITY_GROUP common)
foreach(format BVH FBX glTF2 Obj Ply STL)
  file(GLOB reader ${code}/AssetLib/${format}/*.cpp)
  set_source_files_properties(${reader} PROPERTIES UNITY_GROUP ${format})
  list(APPEND assimp_sources ${reader})
endforeach()
# Their names, or those of windows.h, clash with their neighbours'.
set_source_files_properties(${code}/AssetLib/FBX/FBXImporter.cpp ${code}/AssetLib/FBX/FBXParser.cpp
                            ${code}/Common/DefaultIOSystem.cpp ${code}/Common/DefaultLogger.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
list(FILTER assimp_sources EXCLUDE REGEX "(Export|ZipArchive)[A-Za-z]*\\.cpp$")
third_party(assimp ${assimp_sources} ${code}/AssetLib/glTF/glTFCommon.cpp)
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# Its two registries name a switch for each reader and each step of processing.
file(READ ${code}/Common/ImporterRegistry.cpp readers)
file(READ ${code}/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${readers} ${steps}")
list(FILTER left_out EXCLUDE REGEX "_NO_(BVH|FBX|GLTF|GLTF2|OBJ|PLY|STL|TRIANGULATE|VALIDATEDS)_")
# Public, since they change structs in its headers, such as aiBone.
target_compile_definitions(assimp PUBLIC ${left_out})
target_compile_definitions(assimp PRIVATE ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                           ASSIMP_ENABLE_DRACO RAPIDJSON_HAS_STDSTRING RAPIDJSON_NOMEMBERITERATORCLASS)

file(STRINGS ${SOURCES}/assimp/CMakeLists.txt project_line REGEX "^PROJECT\\(Assimp VERSION")
string(REGEX MATCHALL "[0-9]+" version_parts "${project_line}")
list(POP_FRONT version_parts ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH)
set(GIT_COMMIT_HASH 0)
foreach(header config.h revision.h)
  configure_file(${SOURCES}/assimp/include/assimp/${header}.in include/assimp/${header})
endforeach()

target_include_directories(assimp SYSTEM PUBLIC ${SOURCES}/assimp/include ${CMAKE_BINARY_DIR}/include)
target_include_directories(assimp PRIVATE ${code} ${SOURCES}/assimp ${SOURCES}/rapidjson/include
                           ${SOURCES}/utfcpp/source)
target_link_libraries(assimp PRIVATE draco zlib)
