package keep

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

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

// measure runs each input in a process of its own, as Go's coverage counters are
// written only at exit and an input may kill the process.
func (j *job) measure(ctx context.Context, inputs []*input) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(inputs)) {
		workers.Go(func() {
			sandbox, err := j.binary.NewSandbox(j.target)
			for err == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(inputs) {
					return
				}
				err = j.measureOne(ctx, sandbox, inputs[i])
			}
			stop(err)
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (j *job) measureOne(ctx context.Context, sandbox *testbin.Sandbox, in *input) error {
	profile, err := sandbox.Cover(ctx, in.Args)
	if errors.As(err, &in.failure) {
		return nil
	}
	if err == nil {
		in.covers, err = j.blocks.parse(profile)
	}
	return err
}
