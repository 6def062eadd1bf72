#!/bin/bash -eu
# The package, its entry point, and the name of the binary in $OUT.
compile_go_fuzzer github.com/compono-go/compono/examples/libfuzzer/property Fuzz ledger_fuzzer
