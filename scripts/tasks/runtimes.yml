# The runtime that Debian lacks. `make runtimes` installs it in the build folder.
channels: [conda-forge, nodefaults]
dependencies:
  - dotnet-sdk=10.0.401
