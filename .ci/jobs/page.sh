# The page that --draw writes: its script's types and style, then a run in a browser.

need npm
need chromium
step cargo build -p search-cli
cd search-cli
step npm install --no-package-lock --no-audit --no-fund
step npm run check
step npm test
