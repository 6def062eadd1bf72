module github.com/compono-go/compono/bench/realbugs

go 1.25

replace github.com/compono-go/compono => ../..

// Two versions of json-patch are under test, so the older one goes by another name.
replace example.com/json-patch-5.5.0 => github.com/evanphx/json-patch/v5 v5.5.0

require (
	example.com/json-patch-5.5.0 v0.0.0
	github.com/RoaringBitmap/roaring v0.4.23
	github.com/armon/go-radix v1.0.0
	github.com/bits-and-blooms/bitset v1.14.3
	github.com/buger/jsonparser v1.1.1
	github.com/cockroachdb/apd/v3 v3.2.0
	github.com/compono-go/compono v0.0.0
	github.com/dustin/go-humanize v1.0.0
	github.com/eclipse/paho.mqtt.golang v1.4.3
	github.com/emirpasic/gods v1.12.0
	github.com/evanphx/json-patch/v5 v5.9.11
	github.com/hashicorp/go-immutable-radix v1.3.0
	github.com/joho/godotenv v1.5.1
	github.com/sergi/go-diff v1.2.0
	github.com/shopspring/decimal v1.4.0
	github.com/sosodev/duration v1.3.1
	pgregory.net/rapid v1.3.0
)

require (
	github.com/glycerine/go-unsnap-stream v0.0.0-20181221182339-f9677308dec2 // indirect
	github.com/golang/snappy v0.0.1 // indirect
	github.com/hashicorp/golang-lru v0.5.0 // indirect
	github.com/mschoch/smat v0.0.0-20160514031455-90eadee771ae // indirect
	github.com/philhofer/fwd v1.0.0 // indirect
	github.com/pkg/errors v0.8.1 // indirect
	github.com/tinylib/msgp v1.1.0 // indirect
	github.com/willf/bitset v1.1.10 // indirect
)
