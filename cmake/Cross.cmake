# A toolchain file for Debian's cross compilers. scripts/tasks/cross-build.sh sets:
#
#   CROSS_TRIPLET    such as aarch64-linux-gnu
#   CROSS_LIBRARIES  a folder into which that CPU's library packages are unpacked
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_TRIPLET CROSS_LIBRARIES)

set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${CROSS_TRIPLET})
set(CMAKE_CXX_COMPILER ${CROSS_TRIPLET}-g++)
set(CMAKE_PREFIX_PATH ${CROSS_LIBRARIES}/usr)

# Only Boost's headers are used, so the build machine's serve.
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)
