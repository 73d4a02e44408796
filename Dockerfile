# Runs `make bench`, with the results in a folder that you mount. docs/install.md has more.
#
#   docker build -t strbench .
#   docker run --rm -v "$PWD/results:/strbench/results" strbench PROFILE=smoke
ARG BASE=debian:12
FROM ${BASE}

WORKDIR /strbench
# The packages come first, so that a change to the source does not fetch them again.
COPY scripts/tasks/apt.sh scripts/tasks/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends git make \
 && scripts/tasks/apt.sh \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && git config --system safe.directory /strbench

COPY . .
ARG CMAKE_ARGS=
ARG JOBS
# `make bench` brings the build up to date first, and must be able to as any --user.
RUN umask 0 && make build && chmod -R a+rwX build && chmod -R a+rX .

# matplotlib keeps a cache of fonts, and an arbitrary user has no home.
ENV MPLCONFIGDIR=/tmp/matplotlib
ENTRYPOINT ["make", "bench"]
