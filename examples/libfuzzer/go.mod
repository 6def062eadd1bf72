module github.com/compono-go/compono/examples/libfuzzer

go 1.25

require github.com/compono-go/compono v0.0.0

replace github.com/compono-go/compono => ../..
