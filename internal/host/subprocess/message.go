package subprocess

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"strings"
)

// marker starts each message. What an init function printed may come before it.
const marker = "\x00compono"

// Encode returns a message as one line. Both ends run the same binary, so they agree
// on its type. It is gob and not JSON, because a test's text need not be UTF-8.
func Encode(message any) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(message); err != nil {
		panic(err) // only a type that gob cannot take gets here
	}
	return append(base64.StdEncoding.AppendEncode([]byte(marker), data.Bytes()), '\n')
}

// Decode is the inverse of [Encode]. It reports false for any other line.
func Decode[M any](line string) (message M, ok bool) {
	_, text, ok := strings.Cut(line, marker)
	ok = ok && gob.NewDecoder(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))).Decode(&message) == nil
	return message, ok
}
