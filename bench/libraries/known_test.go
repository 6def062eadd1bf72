//go:build known

package libraries

const withKnownTrouble = true
