find_package(glm REQUIRED)
add_library(glm_reference STATIC glm_reference.cpp)
target_link_libraries(glm_reference PRIVATE orbital::orbital glm::glm)
target_link_libraries(test_view_matrices PRIVATE glm_reference)
