# The real runtimes of `make runtimes DEPS=conda`. With apt, only dotnet-sdk comes from here.
channels: [conda-forge, nodefaults]
dependencies:
  - dotnet-sdk=10.0.401
  - nodejs=26.10.0
  - openjdk=25.0.2
  - ruby=4.0.6
