cmake_minimum_required(VERSION 3.21)
project(game C)
add_executable(game main.c)

include(FetchContent)
FetchContent_Declare(orbital GIT_REPOSITORY ${ORBITAL_URL} GIT_TAG main)
FetchContent_MakeAvailable(orbital)
target_link_libraries(game PRIVATE orbital::orbital)
