find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(strbench_workloads STATIC ${sources})
target_link_libraries(strbench_workloads PUBLIC strbench::impls PRIVATE ZLIB::ZLIB)
