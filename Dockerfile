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
 && rm -rf /var/lib/apt/lists/*

COPY . .
ARG CMAKE_ARGS=
ARG JOBS
RUN make build && chmod -R a+rX .

# matplotlib keeps a cache of fonts, and an arbitrary user has no home.
ENV MPLCONFIGDIR=/tmp/matplotlib
# The build is finished, and another --user could not configure it again.
ENTRYPOINT ["make", "--old-file=build", "bench"]
