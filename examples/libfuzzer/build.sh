#!/bin/sh
# Builds the libFuzzer binary, as ./ledger_fuzzer or at the path given.
# Needs clang and its libFuzzer runtime: on Debian 12, clang and libclang-rt-14-dev.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Only the packages that these patterns match report coverage. Without the standard
# library and Compono's own, libFuzzer is faster, and keeps only inputs that matter.
go build -C "$(dirname "$0")" -buildmode=c-archive -tags=libfuzzer \
	-gcflags=./...=-d=libfuzzer -o "$work/target.a" ./driver
clang++ -fsanitize=fuzzer -o "${1:-ledger_fuzzer}" "$work/target.a"
