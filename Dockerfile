# Any image of Debian 12 or later with Rust and a C linker will do.
ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm

FROM ${BUILDER} AS build
WORKDIR /build
# Naming a target keeps static linking away from procedural macros, which cannot be linked so.
ENV CARGO_BUILD_TARGET=host-tuple
# Packed relocations, and optimising the program as one unit, keep the image under 18 MB.
ENV RUSTFLAGS="-C target-feature=+crt-static -C link-arg=-Wl,-z,pack-relative-relocs"
ENV CARGO_PROFILE_RELEASE_LTO=fat CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1

# The dependencies get a layer of their own, which a change to src/ leaves cached. Cargo insists on
# the source of the library, tests and benchmarks that the manifest names, so those entries go.
COPY Cargo.toml Cargo.lock ./
RUN sed -i -E '/^\[+(lib|test|bench)\]/,/^$/d' Cargo.toml \
    && mkdir src && echo 'fn main() {}' > src/main.rs \
    && cargo build --release --locked

# Cargo goes by modification times, and the real main.rs may be older than the empty one.
COPY src src
RUN touch src/main.rs && cargo build --release --locked && cp target/*/release/knightwalk /knightwalk

COPY LICENSE-* ./
COPY deploy/NOTICE deploy/collect-licences deploy/
RUN bash deploy/collect-licences /licences

FROM scratch
LABEL org.opencontainers.image.title="knightwalk" \
      org.opencontainers.image.licenses="(MIT OR Apache-2.0) AND LGPL-3.0-only AND LGPL-2.1-or-later"
COPY --from=build /licences /licences
COPY --from=build /knightwalk /knightwalk
USER 65532:65532
# Every address: those of IPv4, and those of IPv6 where there is any.
ENV KNIGHTWALK_HOST=::
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/knightwalk", "healthcheck"]
ENTRYPOINT ["/knightwalk"]
