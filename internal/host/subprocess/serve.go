package subprocess

import (
	"bufio"
	"os"
	"os/signal"
	"time"
)

// Serve is the child's side of [Process.Ask]. It answers requests until the parent
// closes the pipe or dies.
func Serve[Q, A any](answer func(Q) A) {
	// Ctrl-C reaches the whole process group, and must not pass for a death. It is
	// caught and not ignored, since the body's own subprocesses would inherit that.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)

	// The code under test must neither read the requests nor print among the answers.
	in, out := os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(os.DevNull)
	os.Stdout = os.Stderr

	requests := make(chan Q)
	go func() {
		for lines, reader := bufio.NewReader(in), newCodec(); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				close(requests)
				time.AfterFunc(exitGrace, func() { os.Exit(1) }) // no one is left to kill a child that hangs
				return
			}
			request, _ := decode[Q](reader, line)
			requests <- request
		}
	}()

	// The first answer says that the child is ready. A write fails only if the parent
	// is gone, and then the requests end too.
	writer := newCodec()
	_, _ = out.Write(writer.encode(new(A)))
	for request := range requests {
		_, _ = out.Write(writer.encode(answer(request)))
	}
}
