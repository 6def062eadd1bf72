package runner

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
)

// server is the inside of a [Sandbox].
type server struct {
	*Session
	progress *os.File
}

// Serve answers the requests of the process that started this one, until it has no more.
func (s *Session) Serve() {
	progress, err := os.Create(filepath.Join(subprocess.OwnRole().Dir, progressFile))
	if err != nil {
		panic(err) // the parent shows this output; s.T may be an F, whose methods panic here
	}
	defer func() { _ = progress.Close() }()
	subprocess.Serve(server{s, progress}.answer)
}

func (srv server) answer(q request) answer {
	srv.Local.Drew = nil
	switch {
	case q.Search != nil:
		return answer{Outcome: srv.search(*q.Search)}
	case q.Encode:
		input, err := srv.Local.Encode(q.Case.Recipe, q.Limits)
		if err != nil {
			return answer{Outcome: Outcome{Errors: []string{err.Error()}}}
		}
		return answer{Input: input}
	}
	r := srv.run(q)
	if q.Case.Show && q.Case.Origin == report.Recipe && r.Tree != nil && r.Draws > 0 { // its recipe has the marks
		shown := r.Describe(q.Case.Recipe)
		r.Shown = &shown
	}
	r.Case = executor.Case{} // the parent has it
	return answer{Result: r.Portable()}
}

// leaveWord writes one of the numbers of [progressFile]. A failed write costs only the
// name of a case that kills the process.
func (srv server) leaveWord(offset int64, n int) {
	_, _ = srv.progress.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(n)), offset)
}

func (srv server) run(q request) *executor.Result {
	if q.Limits.Stack > 0 {
		before := debug.SetMaxStack(q.Limits.Stack)
		debug.SetMaxStack(min(before, q.Limits.Stack))
		defer debug.SetMaxStack(before)
	}
	results := make(chan *executor.Result, 2)
	srv.leaveWord(8, 0)
	srv.Local.Drew = func(r *executor.Result) {
		snapshot := r.Snapshot(q.StopAfter)
		if srv.leaveWord(8, snapshot.Draws); snapshot.Tree != nil {
			results <- snapshot
			select {} // the parent kills this process
		}
	}
	go func() {
		r, _ := srv.Local.Run(q.Case, q.Limits)
		results <- r
	}()
	return <-results
}

func (srv server) search(search Search) Outcome {
	l := srv.newLoop(search)
	l.starting = func(index int) { srv.leaveWord(0, index) }
	l.run()
	if f := l.Failure; f != nil {
		if f.Result = f.Result.Portable(); f.Control != nil {
			control := f.Control.Portable()
			f.Control = &control
		}
		return l.Outcome
	}
	var starts []*recipe.Recipe
	for _, c := range search.Listed {
		if c.Recipe != nil {
			starts = append(starts, c.Recipe)
		}
	}
	for _, r := range append(starts, l.source.Kept()...) {
		// A case that cannot be encoded has still run.
		if input, err := srv.Local.Encode(r, executor.Within(search.Each)); err == nil {
			l.Starts = append(l.Starts, input)
		}
	}
	return l.Outcome
}
