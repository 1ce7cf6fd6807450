enable_language(CXX)
find_path(GLM_INCLUDE glm/glm.hpp REQUIRED)

set(ORBITAL_BENCH_ARCH native CACHE STRING
    "The processor that the blend's vectorised rivals are built for; ours use the same lanes")

orbital_benchmark(blend main.c poses.c textbook.c vectorised.c glm.cpp)
target_include_directories(bench_blend SYSTEM PRIVATE ${GLM_INCLUDE})
set_source_files_properties(textbook.c glm.cpp PROPERTIES COMPILE_OPTIONS "-O2")
# Only this file is built so. Linking with -ffast-math would flush subnormals for every contender.
set_source_files_properties(vectorised.c PROPERTIES
                            COMPILE_OPTIONS "-O3;-ffast-math;-march=${ORBITAL_BENCH_ARCH}")

find_library(SLEEF_LIBRARY sleef REQUIRED)
target_sources(bench_blend PRIVATE sleef.c)
target_link_libraries(bench_blend PRIVATE ${SLEEF_LIBRARY})
set_source_files_properties(sleef.c PROPERTIES COMPILE_OPTIONS "-O3;-march=${ORBITAL_BENCH_ARCH}")
