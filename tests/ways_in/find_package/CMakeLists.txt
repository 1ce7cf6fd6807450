cmake_minimum_required(VERSION 3.21)
project(game C)
add_executable(game main.c)

find_package(orbital REQUIRED)
target_link_libraries(game PRIVATE orbital::orbital)

add_executable(player play_shot.c)
target_link_libraries(player PRIVATE orbital::shot)
