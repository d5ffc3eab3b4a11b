# Black-box checks of the release program, where they lie beside the checkout.

acceptance=../shared/acceptance
if [[ -d $acceptance ]]; then
    need python3
    step cargo build --release -p search-cli
    SEARCH=$CARGO_TARGET_DIR/release/search step "$acceptance/run" basics strategies views records routes files answers anywhere changes games scale
else
    echo "Skipping the acceptance checks: $acceptance is absent."
fi
