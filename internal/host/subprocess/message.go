package subprocess

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"strings"
)

// marker starts each message. What an init function printed may come before it.
const marker = "\x00compono"

// A codec turns the messages that go one way into lines, or those lines back. Both ends
// run the same binary, so they agree on the type. It is gob and not JSON, because a
// test's text need not be UTF-8. Only the first line describes the type, which costs
// more than a quick body does.
type codec struct {
	data    bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func newCodec() *codec {
	c := new(codec)
	c.encoder, c.decoder = gob.NewEncoder(&c.data), gob.NewDecoder(&c.data)
	return c
}

func (c *codec) encode(message any) []byte {
	c.data.Reset()
	if err := c.encoder.Encode(message); err != nil {
		panic(err) // only a type that gob cannot take gets here
	}
	return append(base64.StdEncoding.AppendEncode([]byte(marker), c.data.Bytes()), '\n')
}

// decode reports false for a line that is no message.
func decode[M any](c *codec, line string) (message M, ok bool) {
	_, text, ok := strings.Cut(line, marker)
	data, err := base64.StdEncoding.DecodeString(text)
	c.data = *bytes.NewBuffer(data)
	ok = ok && err == nil && c.decoder.Decode(&message) == nil
	return message, ok
}

// Encode returns a message as one line that stands alone.
func Encode(message any) []byte { return newCodec().encode(message) }

// Decode is the inverse of [Encode]. It reports false for any other line.
func Decode[M any](line string) (message M, ok bool) { return decode[M](newCodec(), line) }
