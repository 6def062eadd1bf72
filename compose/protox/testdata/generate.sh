#!/bin/sh
# Makes the Go code of the test messages, for the open and the opaque API. It needs protoc.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
go build -o "$work" google.golang.org/protobuf/cmd/protoc-gen-go
for api in open opaque; do
	name=${api}pb
	mkdir "$work/$name"
	options=paths=source_relative,default_api_level=API_$(echo $api | tr a-z A-Z)
	for file in order.proto part.proto; do
		sed "s/NAME/$name/" $file >"$work/$name/$file"
		options=$options,M$name/$file=github.com/compono-go/compono/compose/protox/testdata/$name
	done
	protoc --plugin="$work/protoc-gen-go" -I "$work" --go_out=. --go_opt="$options" $name/order.proto $name/part.proto
done
