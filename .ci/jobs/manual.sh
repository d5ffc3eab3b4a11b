# Every Cargo command that the manual shows, in the dev profile so as to reuse what is built.

# The manual's $URL: a repository of the files as they are now, committed or not.
export URL=file://$scratch/repository
git init --quiet --bare "$scratch/repository"
git --git-dir="$scratch/repository" --work-tree=. add --all
git --git-dir="$scratch/repository" --work-tree=. -c user.name=ci -c user.email= commit -qm Snapshot

cargo() {
    local word words=()
    for word in "${@:2}"; do
        [[ $word == --release ]] || words+=("$word")
    done
    case $1 in
    # Cargo reuses the checkout's build even for $URL. The `packages` job compiles a copy.
    install)
        command cargo install --debug --force --root "$scratch/installed" "${words[@]}"
        (cd "$scratch" && step installed/bin/search romania)
        ;;
    add) (
        enter_new_project
        command cargo add "${words[@]}"
        run_readme "$root/$(grep -o '^search-[a-z]*' Cargo.toml)/README.md"
    ) ;;
    # The `test` job runs them.
    test) command cargo test --quiet --no-run "${words[@]}" ;;
    # Criterion's test mode, which takes each benchmark once.
    bench) command cargo test --benches "${words[@]}" ;;
    *) command cargo "$1" "${words[@]}" ;;
    esac
}

mapfile -t lines < <(sed -nE 's/ +#.*//; s/^(\$ )?(cargo .*)/\2/p' ./*.md ./*/*.md | sort -u)
for line in "${lines[@]}"; do
    step eval "$line"
done

# So that the loop above misses no example.
for example in ./*/examples/*.rs; do
    step grep -qE -- "--example $(basename "$example" .rs)\b" README.md
done
