package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/compono-go/compono/cmd/compono/internal/testbin"
)

var errInterrupted = errors.New("interrupted")

// untilInterrupt returns a context that ends at the first Ctrl-C, or when a CI job is
// canceled, so that children can save their work. A second Ctrl-C kills them.
func untilInterrupt(stderr io.Writer) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	// Without SIGPIPE here, a closed output would end us and orphan the fuzzer.
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		var first time.Time
		for sig := range signals {
			switch {
			case first.IsZero():
				first = time.Now()
				cancel(errInterrupted)
				if sig == os.Interrupt {
					fmt.Fprintln(stderr, "\ncompono: stopping; interrupt again to stop at once")
				}
			case sig != syscall.SIGPIPE && time.Since(first) > time.Second/4: // timeout(1) sends one signal twice
				testbin.KillAll()
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel(nil)
	}
}
