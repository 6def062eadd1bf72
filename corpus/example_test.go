package corpus_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/compono-go/compono/corpus"
)

func ExampleMarshal() {
	data, err := corpus.Marshal([]byte("GET /\r\n"), uint16(8080), true)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", data)
	// Output:
	// go test fuzz v1
	// []byte("GET /\r\n")
	// uint16(8080)
	// bool(true)
}

func ExampleUnmarshal() {
	args, err := corpus.Unmarshal([]byte("go test fuzz v1\nstring(\"DE\")\nint64(-5)\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, arg := range args {
		fmt.Printf("%T %v\n", arg, arg)
	}
	// Output:
	// string DE
	// int64 -5
}

// Write turns an input from a bug report into a case that go test runs. In a real
// package, dir is testdata/fuzz/FuzzParse.
func ExampleWrite() {
	dir, err := os.MkdirTemp("", "FuzzParse")
	if err != nil {
		log.Fatal(err)
	}
	if _, err := corpus.Write(dir, "1/0", 10); err != nil {
		log.Fatal(err)
	}

	entries, err := corpus.ReadDir(dir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Base(entries[0].Path), entries[0].Args)
	_ = os.RemoveAll(dir)
	// Output: ea757b9d3eca31ae [1/0 10]
}
