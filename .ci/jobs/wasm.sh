# The libraries with their default features, in WebAssembly under Node.

need node nodejs
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p}' Cargo.lock)

# This writes the JavaScript that gives a module its clock, as `wasm-bindgen --target nodejs` does.
enter_new_project
generator=$PWD
echo "wasm-bindgen-cli-support = \"=$bindgen\"" >>Cargo.toml
cp "$root/.ci/wasm/generate.rs" src/main.rs

enter_new_project
cat >>Cargo.toml <<TOML
search-core.path = "$root/search-core"
search-problems.path = "$root/search-problems"
wasm-bindgen = "=$bindgen"
TOML
cp "$root/.ci/wasm/main.rs" src
rust_of "$root/README.md" >src/readme.rs
# An included file cannot have inner doc comments.
grep -v '^//!' "$root/search-problems/examples/game.rs" >src/game.rs
(
    use_oldest_rust wasm32-unknown-unknown
    step cargo build --target wasm32-unknown-unknown
    cp "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/user.wasm" "$generator"
)

cd "$generator"
step cargo run
step timeout 60 node module/user.js | tee printed
step grep -q "of 200 units .* with 0 collisions" printed
step grep -qx "Every search ran\." printed
