# Style, lints, each feature alone, and the API reference.

cargo fmt --version >/dev/null 2>&1 || step rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || step rustup component add clippy
need shellcheck
need flake8
need mypy

step shellcheck .ci/run
# The jobs get their variables and `set -e` from .ci/run.
step shellcheck --shell=bash --exclude=SC2154,SC2164 .ci/jobs/*.sh
step flake8 --max-line-length 100 docs/samples
step mypy --strict --cache-dir "$scratch/mypy" docs/samples/*.py
step cargo fmt --check
step cargo clippy --workspace --all-targets --all-features -- -D warnings

# None, and then one at a time, because a workspace build unites them.
for feature in "" files graph prepared-grid puzzles road osm cache serde draw program petgraph default; do
    step cargo clippy -p search-problems --no-default-features --features "$feature" -- -D warnings
done

for feature in "" std threads serde distributed; do
    step cargo clippy -p search-core --no-default-features --features "$feature" -- -D warnings
done

# A grid alone brings nothing heavy with it.
tree=$(cargo tree -p search-problems --no-default-features --edges normal --prefix none)
step test -z "$(grep -E '^(rayon|flate2|csv|encoding_rs|petgraph)' <<<"$tree")"

# The fuzz target is outside the workspace. Naming a libFuzzer spares building one, and nothing links.
fuzz=search-problems/fuzz
cp Cargo.lock "$fuzz"
step cargo fmt --check --manifest-path "$fuzz/Cargo.toml"
step env CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a cargo check --manifest-path "$fuzz/Cargo.toml"

step env RUSTDOCFLAGS="-D warnings" cargo doc --workspace --all-features --no-deps
