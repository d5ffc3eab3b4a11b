# Style, lints, each feature alone, and the API reference.

cargo fmt --version >/dev/null 2>&1 || step rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || step rustup component add clippy
need shellcheck

step shellcheck .ci/run
# The jobs get their variables and `set -e` from .ci/run.
step shellcheck --shell=bash --exclude=SC2154,SC2164 .ci/jobs/*.sh
step cargo fmt --check
step cargo clippy --workspace --all-targets --all-features -- -D warnings

# One at a time, because a workspace build unites them. The `packages` job builds with none.
for feature in petgraph draw osm; do
    step cargo check -p search-problems --features "$feature"
done

# The fuzz target is outside the workspace. Naming a libFuzzer spares building one, and nothing links.
fuzz=search-problems/fuzz
cp Cargo.lock "$fuzz"
step cargo fmt --check --manifest-path "$fuzz/Cargo.toml"
step env CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a cargo check --manifest-path "$fuzz/Cargo.toml"

step env RUSTDOCFLAGS="-D warnings" cargo doc --workspace --all-features --no-deps
