// Package corpusname names corpus files as Go's fuzzer does.
package corpusname

import (
	"crypto/sha256"
	"fmt"
)

// Of returns the name of the corpus file with the given content.
func Of(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:8])
}
