// Driver gives libFuzzer the C function that it calls. OSS-Fuzz and ClusterFuzzLite
// generate such a file themselves.
package main

// #include <stddef.h>
// #include <stdint.h>
import "C"

import (
	"unsafe"

	"github.com/compono-go/compono/examples/libfuzzer/property"
)

// LLVMFuzzerTestOneInput runs one input. C.GoBytes copies it, so the unsafe pointer
// does not outlive the call.
//
//export LLVMFuzzerTestOneInput
func LLVMFuzzerTestOneInput(data *C.uint8_t, size C.size_t) C.int {
	return C.int(property.Fuzz(C.GoBytes(unsafe.Pointer(data), C.int(size))))
}

func main() {}
