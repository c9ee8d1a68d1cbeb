#!/bin/bash
# Every link in the manual leads to a file and a heading that exist, and the README lists every page.
source "$(dirname "$0")/../lib.sh"

checkout=$(realpath "$CLI_DIR/../..")
prose() { sed '/^ *```/,/^ *```$/d' "$1"; }
anchors() { prose "$1" | sed -nE 's/^#+ //p' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

for page in "$checkout"/{README,kernels/README,docs/*}.md; do
    prose "$page" | { grep -oE '\]\([^) ]+\)' || true; } | sed -E "s|^..(.*).\$|\\1 ${page#"$checkout/"}|"
done >links
expect_match links '\.md#'

while read -r link page; do
    [[ $link != http* ]] || continue
    file=$checkout/$(dirname "$page")/${link%%#*}
    [[ $link != '#'* ]] || file=$checkout/$page
    [[ -e $file ]] || fail "$page links to $link, which is missing"
    [[ $link != *'#'* ]] || grep -qxFe "${link#*#}" <<<"$(anchors "$file")" || fail "$page links to $link, which is no heading"
done <links

for page in "$checkout"/docs/*.md; do
    expect_match "$checkout/README.md" "^\| \[.*\]\(docs/${page##*/}\)"
done
