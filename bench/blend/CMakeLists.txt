enable_language(CXX)
find_path(GLM_INCLUDE glm/glm.hpp REQUIRED)

orbital_benchmark(blend main.c textbook.c vectorised.c glm.cpp)
target_include_directories(bench_blend SYSTEM PRIVATE ${GLM_INCLUDE})
set_source_files_properties(textbook.c glm.cpp PROPERTIES COMPILE_OPTIONS "-O2")
# Only this file is built so. Linking with -ffast-math would flush subnormals for every contender.
set_source_files_properties(vectorised.c PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math;-march=native")

find_library(SLEEF_LIBRARY sleef REQUIRED)
target_sources(bench_blend PRIVATE sleef.c)
target_link_libraries(bench_blend PRIVATE ${SLEEF_LIBRARY})
set_source_files_properties(sleef.c PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
