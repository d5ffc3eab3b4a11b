# Everything compiles with the `rust-version` that Cargo.toml declares.

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/rust-$version

if command -v micromamba >/dev/null; then
    toolchain=$CARGO_TARGET_DIR/toolchain
    [[ -d $toolchain ]] || step micromamba create -qy -p "$toolchain" -c conda-forge "rust=$version"
    PATH=$toolchain/bin:$PATH
    # That build of Rust asks for its own C compiler by default.
    export "CARGO_TARGET_$(rustc --print host-tuple | tr '[:lower:]-' '[:upper:]_')_LINKER=cc"
else
    step rustup toolchain install --profile minimal "$version"
    export RUSTUP_TOOLCHAIN=$version
fi

rustc --version | grep -F "rustc $version."
step cargo check --workspace --all-features --locked
