# The tests, which include the manual's Rust and its `search` commands.

step cargo test --workspace --all-features
