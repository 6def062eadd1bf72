module github.com/compono-go/compono/examples/yaml

go 1.25

require (
	github.com/compono-go/compono v0.0.0
	gopkg.in/yaml.v3 v3.0.1
)

replace github.com/compono-go/compono => ../..
