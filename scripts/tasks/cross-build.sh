# What cross.sh and cross-bench.sh share. They source this file, and set `root` first.

# choose_cpu CPU FOLDER: sets `cpu`, `triplet`, `debian` and `libraries`.
choose_cpu() {
  cpu=$1
  case $cpu in
    aarch64) debian=arm64 triplet=aarch64-linux-gnu ;;
    ppc64le) debian=ppc64el triplet=powerpc64le-linux-gnu ;;
    s390x) debian=s390x triplet=s390x-linux-gnu ;;
    x86_64) debian=amd64 triplet=x86_64-linux-gnu ;;
    *)
      echo "Unknown CPU '$cpu': choose from aarch64, ppc64le, s390x and x86_64." >&2
      exit 2
      ;;
  esac
  libraries=$2/libraries
}

# Unpacks the CPU's libraries into the build folder. Installing them beside the system's own would
# need the very same version of libc for both, which Debian does not always have.
fetch_libraries() {
  [ ! -d "$libraries" ] || return 0
  rm -rf "$libraries.apt"
  mkdir -p "$libraries.apt/lists/partial"
  (
    cd "$libraries.apt"
    wanted="libabsl-dev libgtest-dev libhwy-dev zlib1g-dev $*"
    set -- -qq -o APT::Architecture="$debian" -o APT::Architectures="$debian" -o Dir::Cache="$PWD" \
      -o Dir::State::Lists="$PWD/lists" -o Dir::State::status=/dev/null \
      -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update || true
    # The names of the shared libraries' packages change from release to release.
    shared=$(apt-cache "$@" depends $wanted | awk '/Depends: lib(absl|benchmark|hwy)/ { print $2 }')
    apt-get "$@" download $wanted $shared
    for package in ./*.deb; do dpkg-deb --extract "$package" unpacked; done
  )
  mv "$libraries.apt/unpacked" "$libraries"
  rm -rf "$libraries.apt"
}

# install_for_cpu [PACKAGE]...: qemu, the compiler, and the tests' libraries with these others.
install_for_cpu() {
  compiler=g++-$(echo $triplet | tr _ -)
  [ "$debian" != "$(dpkg --print-architecture)" ] || compiler=g++
  "$root/scripts/tasks/apt.sh" qemu-user "$compiler"
  fetch_libraries "$@"
}

# configure_for_cpu FOLDER CMAKE_ARGUMENT...
configure_for_cpu() {
  cmake -S "$root" -G Ninja --log-level=WARNING --toolchain "$root/cmake/Cross.cmake" \
    -DCROSS_TRIPLET=$triplet -DCROSS_LIBRARIES="$libraries" -B "$@"
}
