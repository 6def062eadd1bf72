package keep

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/compono-go/compono/cmd/compono/internal/testbin"
	"github.com/compono-go/compono/corpus"
)

// input is a corpus file, with what running it showed.
type input struct {
	corpus.Entry
	// file is the entry as it would be saved.
	file    []byte
	covers  []block
	failure *testbin.Failure
}

// skipped reports whether the body of a fuzz.Run target skipped the input. That fails
// a saved case, which would test nothing, but it is no finding.
func (in *input) skipped() bool {
	return in.failure != nil && strings.Contains(in.failure.Output, "the body skips this saved case")
}

// measure runs each input in a process of its own, as Go's coverage counters are
// written only at exit and an input may kill the process.
func (j *job) measure(ctx context.Context, inputs []*input) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, in := range inputs {
		group.Go(func() error {
			profile, err := j.sandbox.Cover(ctx, in.Args)
			if err == nil {
				in.covers, err = j.blocks.parse(profile)
			} else if errors.As(err, &in.failure) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}
