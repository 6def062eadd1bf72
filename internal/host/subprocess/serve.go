package subprocess

import (
	"bufio"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"
)

// Serve is the child's side of [Process.Ask]. It answers requests until the parent
// closes the pipe or dies.
func Serve(answer func(request []string) []string) {
	// Ctrl-C reaches the whole process group, and must not pass for a death.
	signal.Ignore(os.Interrupt)

	// The code under test must neither read the requests nor print among the answers.
	in, out := os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(os.DevNull)
	os.Stdout = os.Stderr

	requests := make(chan []string)
	go func() {
		for lines := bufio.NewReader(in); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				close(requests)
				// No one is left to kill a child that hangs.
				time.AfterFunc(exitGrace, func() { os.Exit(1) })
				return
			}
			request, _ := Decode(line)
			requests <- request
		}
	}()

	// A write fails only if the parent is gone, and then the requests end too.
	_, _ = out.Write(Encode(nil))
	for request := range requests {
		_, _ = out.Write(Encode(answer(request)))
	}
}

// marker starts each message. What an init function printed may come before it.
const marker = "\x00compono"

// Encode returns a message as one line.
func Encode(fields []string) []byte {
	line := []byte(marker)
	for _, field := range fields {
		line = strconv.AppendQuote(line, field)
	}
	return append(line, '\n')
}

// Decode is the inverse of [Encode]. It reports false for any other line.
func Decode(line string) (fields []string, ok bool) {
	_, line, ok = strings.Cut(line, marker)
	for ok && line != "\n" {
		quoted, err := strconv.QuotedPrefix(line)
		if err != nil {
			return nil, false
		}
		field, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		fields, line = append(fields, field), line[len(quoted):]
	}
	return fields, ok
}
