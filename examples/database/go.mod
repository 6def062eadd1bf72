module github.com/compono-go/compono/examples/database

go 1.25

require (
	github.com/compono-go/compono v0.0.0
	github.com/ncruces/go-sqlite3 v0.32.0
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/ncruces/julianday v1.0.0 // indirect
	github.com/tetratelabs/wazero v1.11.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.41.0 // indirect
)

replace github.com/compono-go/compono => ../..
