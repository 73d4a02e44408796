# The toolchain of `make DEPS=conda`. Exact versions give two machines the same compiler and libraries.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2

  - benchmark=1.9.5
  - gtest=1.18.0
  - libabseil=20260526.0
  - libboost-devel=1.91.0
  - libhwy=1.4.0
  - nlohmann_json=3.12.0
  - simdutf=8.2.0
  - zlib=1.3.2
  # Its npm fetches StringZilla's headers.
  - nodejs=26.10.0

  - python=3.14.8
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - numpy=2.5.5
  - pytest=9.1.1
  - pytest-xdist=3.8.0
  - rich=15.0.0
  - scipy=1.18.1
